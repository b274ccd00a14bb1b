import { isProviderBlockSubject } from '../../providers.ts'
import { formatVersion, getMajorVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { JsonLiteral, MatrixRule, RuleEdit } from '../entries/model.ts'
import { parseFormula } from '../entries/parse-formula.ts'
import { isSameOrDescendantPath } from '../entries/rule-paths.ts'
import { deriveCaseRules } from './constraints/case-rules.ts'
import { deriveIdFormatRules } from './constraints/id-formats.ts'
import { getSchemaHistory } from './history.ts'
import { flattenSchemaTree, hasObjectType, isReadOnlyAttribute, type SchemaNode } from './model.ts'
import {
  createSchemaTransitionEntry,
  removesDefaultValue,
  getEffectiveDefault,
  listSchemaTransitions,
  type SchemaTransition,
  changesDefaultValue,
} from './transitions.ts'

type RuleBody = Pick<MatrixRule, 'edits'> & Partial<MatrixRule>

function editsPath(edit: RuleEdit, path: string): boolean {
  if ('from' in edit) return isSameOrDescendantPath(path, edit.from) || path === edit.to
  return edit.kind === 'remove' || edit.kind === 'fromState'
    ? isSameOrDescendantPath(path, edit.path)
    : edit.path === path
}

/** Returns whether one of `yamlRules` handles `path` at `step`: it starts in the same major, or ends at `step.from`. */
function isCovered({ node: { path }, step }: SchemaTransition, yamlRules: readonly MatrixRule[]): boolean {
  return yamlRules.some(({ range, edits, when }) => {
    const isNear = getMajorVersion(range.from) === getMajorVersion(step.from) || range.until === step.from
    if (edits.some((edit) => editsPath(edit, path))) return isNear
    return range.from === step.from && Boolean(when?.text.includes(`.${path}`))
  })
}

/** Returns the releases that remove the node or an ancestor, or make it read-only. */
function listRemovalReleases({ parent, steps }: SchemaNode): ReleaseOrdinal[] {
  const removals = steps.filter(({ attribute }) => !attribute || isReadOnlyAttribute(attribute)).map(({ from }) => from)
  return parent ? [...removals, ...listRemovalReleases(parent)] : removals
}

/** Ends `range` at the removal of `node`, so that no edit writes a removed path, unless one of `yamlRules` moves it. */
function computeRangeEnd({ node, step, range }: SchemaTransition, yamlRules: readonly MatrixRule[]): ReleaseOrdinal {
  const isMoved = yamlRules.some(({ edits }) =>
    edits.some((edit) => edit.kind === 'move' && isSameOrDescendantPath(node.path, edit.from)),
  )
  return isMoved
    ? range.until
    : Math.min(range.until, ...listRemovalReleases(node).filter((removal) => removal > step.from))
}

/** If `step` reverts an earlier default change, limits the rule to current releases that have that default. */
function getCurrentReleaseConstraint({ node, step }: SchemaTransition): string | undefined {
  const revertedTransition = listSchemaTransitions(node).find(
    ({ kind, range }) => kind === 'default' && range.until === step.from,
  )
  return revertedTransition && `>= ${formatVersion(revertedTransition.step.from)}`
}

function createOldDefaultRule({ node: { path }, before, after }: SchemaTransition): RuleBody {
  return {
    edits: [{ kind: 'default', path, value: getEffectiveDefault(before)!, newDefault: getEffectiveDefault(after) }],
  }
}

/**
 * An omitted primitive is just no longer sent. With `forceNew`, a default or a collection type, the deployed value
 * changes.
 */
function altersDeployedValue({ after }: SchemaTransition): boolean {
  return Boolean(after.forceNew) || after.default !== undefined || after.type.includes('(')
}

function getParentPath({ parent }: SchemaNode): string | undefined {
  return parent?.path || undefined
}

function createDeployedValueRule({ node, after }: SchemaTransition): RuleBody {
  const { path } = node
  if (hasObjectType(after) || after.sensitive) {
    return {
      edits: [],
      each: getParentPath(node),
      when: parseFormula(`config.${path} == null && !ignored.${path} && filled(state.${path})`),
      manual: `Write the deployed ${path} into {address}; terraform state show prints it.`,
    }
  }
  const zeroValues = { string: [''], number: [0] }[after.type] ?? []
  const unless: JsonLiteral[] | undefined = after.default ? [after.default, ...zeroValues] : undefined
  return { edits: [{ kind: 'fromState', path, unless }] }
}

function createDroppedDefaultRule({ node, before }: SchemaTransition): RuleBody {
  return {
    edits: [],
    each: getParentPath(node),
    when: parseFormula(`config.${node.path} == null && !ignored.${node.path}`),
    manual: `Set ${node.path} in {address} to ${JSON.stringify(before.default)} if it relies on that value.`,
  }
}

function createRuleBody(transition: SchemaTransition): RuleBody | undefined {
  const { kind, node, before, after } = transition
  if (!isResource(node.subject)) {
    // Providers and data sources deploy nothing, and their code supplies a default where the schema has none.
    const isDeclared = before.default !== undefined && after.default !== undefined
    return isDeclared && changesDefaultValue(transition) ? createOldDefaultRule(transition) : undefined
  }
  if (kind === 'retyped') return undefined
  if (kind === 'forces-replacement') return { edits: [], when: parseFormula(`written.${node.path}`) }
  if (changesDefaultValue(transition)) return createOldDefaultRule(transition)
  if (removesDefaultValue(transition)) return createDroppedDefaultRule(transition)
  return altersDeployedValue(transition) ? createDeployedValueRule(transition) : undefined
}

function isResource(subject: string): boolean {
  return !isProviderBlockSubject(subject) && !subject.startsWith('data.')
}

/**
 * Derives rules for the schema changes of `subject` that `yamlRules` do not cover, oldest first. Needs `loadHclParser()`.
 */
export function deriveSchemaRules(subject: string, yamlRules: readonly MatrixRule[]): MatrixRule[] {
  const transitions = flattenSchemaTree(getSchemaHistory(subject)).flatMap(listSchemaTransitions)
  const rules = transitions.flatMap((transition) => {
    const body = isCovered(transition, yamlRules) ? undefined : createRuleBody(transition)
    if (!body) return []
    const range = { from: transition.step.from, until: computeRangeEnd(transition, yamlRules) }
    return {
      ...body,
      entry: createSchemaTransitionEntry(transition),
      subject,
      range,
      from: getCurrentReleaseConstraint(transition),
    }
  })
  return [...rules, ...deriveCaseRules(subject, yamlRules), ...deriveIdFormatRules(subject, yamlRules)].sort(
    (a, b) => a.range.from - b.range.from,
  )
}
