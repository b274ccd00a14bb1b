import type { Expression } from '../../hcl/syntax.ts'
import { hasArrayPrefix } from '../../lists.ts'
import type { MatrixRule, RuleEdit } from '../../matrix/entries/model.ts'
import { listConditionPaths, listEditedPaths, parsePathReference } from '../../matrix/entries/rule-paths.ts'
import { listIgnoreChangesMembers } from '../../rewrite/draft/ignore-changes.ts'
import { type ArgumentPath, isPathConfigured, parseArgumentPath } from '../../rewrite/draft/tree.ts'
import type { ResourceDraft } from '../model.ts'

// Most rules concern arguments that a block does not have. Checking for those is much cheaper than assessing the rule.

export interface RuleDependencies {
  /** The dotted paths that the rule edits or tests, the edited ones first. */
  paths: string[]
  /** The top-level argument and block names that the rule's result can depend on. */
  topLevelNames: Set<string>
  /** The rule can match only a block that has one of these paths. Undefined if it can match any block. */
  requiredPaths: ArgumentPath[] | undefined
  /** The edited paths that references and `ignore_changes` must be updated for. */
  movedOrChangedPaths: ArgumentPath[]
}

/** Represents references to the resource in `topLevelNames`. */
const REFERENCES_KEY = '(reads)'

const WRITING_EDIT_KINDS: RuleEdit['kind'][] = ['default', 'fromState', 'set', 'addBlock', 'ignore']

function parseConfigPath(node: Expression | undefined): ArgumentPath[] | undefined {
  const reference = parsePathReference(node)
  return reference?.isPlain && ['config', 'written', 'source'].includes(reference.root) ? [reference.path] : undefined
}

function isTruthyLiteral(node: Expression | undefined): boolean {
  return node?.kind === 'literal' && Boolean(node.value)
}

/** Returns paths of which at least one must be configured for `node` to evaluate to anything but false. */
function findRequiredPaths(node: Expression): ArgumentPath[] | undefined {
  if (node.kind === 'parentheses') return findRequiredPaths(node.inner)
  if (node.kind === 'call') {
    const needsValue =
      node.name === 'filled' || node.name === 'matches' || (node.name === 'same' && isTruthyLiteral(node.args[1]))
    return needsValue ? parseConfigPath(node.args[0]) : undefined
  }
  if (node.kind !== 'binary') return parseConfigPath(node)
  if (node.operator === '==') return isTruthyLiteral(node.right) ? parseConfigPath(node.left) : undefined
  if (node.operator === '!=')
    return node.right.kind === 'literal' && node.right.value === null ? parseConfigPath(node.left) : undefined
  const [left, right] = [findRequiredPaths(node.left), findRequiredPaths(node.right)]
  if (node.operator === '&&') return left ?? right
  return node.operator === '||' && left && right ? [...left, ...right] : undefined
}

/** A writing edit requires the parent block; any other edit requires the path that it changes. */
function getRequiredPath(edit: RuleEdit): ArgumentPath {
  if ('from' in edit) return parseArgumentPath(edit.from)
  if (edit.kind === 'default' && edit.createBlocks) return []
  return WRITING_EDIT_KINDS.includes(edit.kind)
    ? parseArgumentPath(edit.path).slice(0, -1)
    : parseArgumentPath(edit.path)
}

export function computeRuleDependencies(rule: MatrixRule): RuleDependencies {
  const { when, each, edits, editIf } = rule
  const paths = [...listEditedPaths(rule), ...listConditionPaths(rule), ...(each ? [each] : [])]
  const topLevelNames = new Set(paths.map((path) => parseArgumentPath(path)[0] ?? ''))
  if (when?.text.includes('ignored.')) topLevelNames.add('lifecycle')
  if (/\b(read|readers|replacesReaders)\./.test(when?.text ?? '')) topLevelNames.add(REFERENCES_KEY)
  const pathsRequiredByEdits = edits.length > 0 && !when && !editIf ? edits.map(getRequiredPath) : undefined
  const requiredPaths =
    (when && findRequiredPaths(when.expression)) ??
    pathsRequiredByEdits ??
    (each ? [parseArgumentPath(each)] : undefined)
  return {
    paths,
    topLevelNames,
    requiredPaths,
    movedOrChangedPaths: edits
      .filter(({ kind }) => !WRITING_EDIT_KINDS.includes(kind) || kind === 'set')
      .map((edit) => parseArgumentPath('from' in edit ? edit.from : edit.path)),
  }
}

function doPathsOverlap(a: ArgumentPath, b: ArgumentPath): boolean {
  return hasArrayPrefix(a, b) || hasArrayPrefix(b, a)
}

/** Returns false only if the rule can neither match `draft` nor change it. */
export function mayRuleAffectDraft(dependencies: RuleDependencies, draft: ResourceDraft): boolean {
  const { requiredPaths } = dependencies
  return (
    !requiredPaths ||
    requiredPaths.some((path) => isPathConfigured(draft.body, path)) ||
    mayRuleEditsNeedPropagation(dependencies, draft)
  )
}

/** Whether the rule's edits may have to be propagated to state, a reference or `ignore_changes`. */
export function mayRuleEditsNeedPropagation(
  { movedOrChangedPaths }: RuleDependencies,
  { body, references, deployedInstances }: ResourceDraft,
): boolean {
  if (movedOrChangedPaths.length === 0) return false
  if (deployedInstances.some(({ state }) => state)) return true
  const isAffected = ({ path }: { path: ArgumentPath }): boolean =>
    movedOrChangedPaths.some((changedPath) => doPathsOverlap(path, changedPath))
  return references.some(isAffected) || listIgnoreChangesMembers(body).some(isAffected)
}

/** Returns the top-level names under which `before` and `after` differ, or undefined if their states differ. */
export function findChangedTopLevelNames(before: ResourceDraft, after: ResourceDraft): Set<string> | undefined {
  if (before.deployedInstances !== after.deployedInstances) return undefined
  const names = new Set<string>()
  for (const { name } of new Set(before.body.items).symmetricDifference(new Set(after.body.items)))
    if (name) names.add(name)
  return before.references === after.references ? names : names.add(REFERENCES_KEY)
}
