import type { Expression } from '../../hcl/syntax.ts'
import { getLiteralString, walkExpression } from '../../hcl/walk.ts'
import { findSubjectProvider } from '../../providers.ts'
import type { MatrixFormula, MatrixRule, RuleEdit } from './model.ts'
import type { YamlKeyPath } from './yaml-file.ts'

/** A provider type or path that a rule refers to. */
export interface SchemaNameUse {
  /**
   * `subject`: a type. `reference`: `TYPE.attribute`. The others are paths in the rule's subject: `tested` is read from
   * configuration by a condition, `block` is that of `each`, and `destination` is written by an edit.
   */
  kind: 'subject' | 'reference' | 'tested' | 'block' | 'destination' | 'path'
  name: string
  /** The YAML key path of the rule field that contains `name`. */
  keys: YamlKeyPath
}

type UnlocatedNameUse = Omit<SchemaNameUse, 'keys'>

const KIND_BY_ROOT = new Map<string, SchemaNameUse['kind']>([
  ['config', 'tested'],
  ['stateless', 'tested'],
  ['written', 'tested'],
  ['source', 'tested'],
  ['origin', 'tested'],
  ['text', 'tested'],
  ['state', 'path'],
  ['ignored', 'path'],
  ['read', 'path'],
  ['readers', 'path'],
  ['replacesReaders', 'path'],
])

export function listSchemaNameUses({ subject, each, when, editIf, edits, successor }: MatrixRule): SchemaNameUse[] {
  const attachKeys = (keys: YamlKeyPath, names: UnlocatedNameUse[]): SchemaNameUse[] =>
    names.map((name) => ({ ...name, keys }))
  return [
    ...attachKeys(['resource'], [{ kind: 'subject', name: subject }]),
    ...attachKeys(
      ['successor'],
      successor ? [{ kind: 'subject', name: successor.to }, ...listFormulaNames(successor.id)] : [],
    ),
    ...attachKeys(['each'], each ? [{ kind: 'block', name: each }] : []),
    ...attachKeys(['when'], listFormulaNames(when)),
    ...attachKeys(['editIf'], listFormulaNames(editIf)),
    ...edits.flatMap((edit, index) => attachKeys(['edit', index], listEditNames(edit, edits[index + 1]))),
  ]
}

function listEditNames(edit: RuleEdit, nextEdit: RuleEdit | undefined): UnlocatedNameUse[] {
  const paths = ['path' in edit ? edit.path : edit.from]
  // An argument that is added to a block just before the block moves needs to exist only where it ends up.
  if (edit.kind === 'set' && nextEdit?.kind === 'move' && edit.path.startsWith(`${nextEdit.from}.`))
    paths[0] = nextEdit.to + edit.path.slice(nextEdit.from.length)
  const formula = edit.kind === 'set' ? edit.to : edit.kind === 'keepIf' ? edit.condition : undefined
  paths.push(...listFormulaNames(formula).map(({ name }) => name))
  if (edit.kind === 'fromState') paths.push(...(edit.arguments ?? []).map((name) => `${edit.path}.${name}`))
  const destination = edit.kind === 'toBlocks' ? `${edit.to}.${edit.argument}` : 'to' in edit ? edit.to : undefined
  const names = paths.map((name): UnlocatedNameUse => ({ kind: 'path', name }))
  return typeof destination === 'string' ? [...names, { kind: 'destination', name: destination }] : names
}

function listFormulaNames(formula: MatrixFormula | undefined): UnlocatedNameUse[] {
  const names: UnlocatedNameUse[] = []
  if (formula) walkExpression(formula.expression, (expression) => void names.push(...listExpressionNames(expression)))
  return names
}

function listExpressionNames(expression: Expression): UnlocatedNameUse[] {
  if (expression.kind === 'call' && expression.name === 'refersTo') {
    const reference = expression.args[1] && getLiteralString(expression.args[1])
    return reference === undefined ? [] : [{ kind: 'subject', name: reference.replace(/\.\w+$/, '') }]
  }
  if (expression.kind === 'call' && expression.name === 'argumentOf') {
    const name = expression.args[1] && getLiteralString(expression.args[1])
    return name === undefined ? [] : [{ kind: 'reference', name }]
  }
  if (expression.kind === 'call' && expression.name === 'declares') {
    const name = expression.args[0] && getLiteralString(expression.args[0])
    return name === undefined ? [] : [{ kind: 'subject', name }]
  }
  if (expression.kind === 'binary' && (expression.operator === '==' || expression.operator === '!=')) {
    const operands = [expression.left, expression.right]
    const name = operands
      .map(getLiteralString)
      .find((text) => text !== undefined && findSubjectProvider(text.replace(/\.\w+$/, '')))
    return name && operands.some((operand) => getRootName(operand) === 'source') ? [{ kind: 'reference', name }] : []
  }
  const kind = KIND_BY_ROOT.get(getRootName(expression) ?? '')
  if (!kind || expression.kind !== 'traversal') return []
  const path: string[] = []
  for (const step of expression.steps) {
    if (step.kind !== 'attribute') break
    path.push(step.name)
  }
  return path.length > 0 ? [{ kind, name: path.join('.') }] : []
}

function getRootName(expression: Expression): string | undefined {
  return expression.kind === 'traversal' && expression.source.kind === 'variable' ? expression.source.name : undefined
}
