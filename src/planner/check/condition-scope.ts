import { PURE_CONDITION_FUNCTIONS } from '../../assess/rules/condition/scope.ts'
import { isValueObject, type Scope, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { getSchemaNode, isNestedBlock } from '../../matrix/schema/history.ts'
import { isEmptyValue } from '../../rewrite/draft/state-values.ts'
import { getChildValue, isRelatedToPath } from '../../trial/plan/differences.ts'
import type { PlannedInstance } from './model.ts'

type ArgumentPath = readonly string[]

/** One nested block: its path, and for each name in that path the index among the blocks of that name. */
export interface BlockSelection {
  path: ArgumentPath
  indexes: number[]
}

const TOP_LEVEL: BlockSelection = { path: [], indexes: [] }
const NOT_IN_PLAN = new Unknown([{ kind: 'outside', name: 'the configuration' }])

/** Returns the value at `path`. Of several blocks, the one in `selection` or else the first is read. */
function getSelectedValue(attributes: Value | undefined, path: ArgumentPath, selection: BlockSelection): Value {
  return path.reduce<Value>((value, name, depth) => {
    const index = hasArrayPrefix(selection.path, path.slice(0, depth)) ? selection.indexes[depth - 1] : 0
    const container = Array.isArray(value) ? value[index ?? 0] : value
    return container instanceof Unknown ? container : (getChildValue(container, name) ?? null)
  }, attributes ?? null)
}

/** Lists every planned block of `instance` at `dottedPath`; without a path, the resource itself. */
export function listBlockSelections({ change }: PlannedInstance, dottedPath: string | undefined): BlockSelection[] {
  const expandSelection = (parent: BlockSelection, name: string): BlockSelection[] => {
    const path = [...parent.path, name]
    const blocks = getSelectedValue(change.after, path, parent)
    return Array.isArray(blocks) ? blocks.map((_, index) => ({ path, indexes: [...parent.indexes, index] })) : []
  }
  return (dottedPath?.split('.') ?? []).reduce(
    (selections, name) => selections.flatMap((selection) => expandSelection(selection, name)),
    [TOP_LEVEL],
  )
}

/** Resolves the names and functions of docs/matrix-format.md for one instance in a saved plan. */
export class PlanConditionScope implements Scope {
  private readonly instance: PlannedInstance
  private readonly plannedTypes: ReadonlySet<string>
  private readonly selection: BlockSelection
  readonly comparesByContent = true

  constructor(instance: PlannedInstance, plannedTypes: ReadonlySet<string>, selection: BlockSelection) {
    this.instance = instance
    this.plannedTypes = plannedTypes
    this.selection = selection
  }

  resolve(root: string, path: ArgumentPath): { value: Value; used: number } {
    return { value: this.resolveValue(root, path), used: path.length }
  }

  call(name: string, args: Value[]): Value | undefined {
    if (name === 'declares') return this.plannedTypes.has(String(args[0]))
    if (name === 'refersTo' || name === 'argumentOf' || name === 'azapi') return NOT_IN_PLAN
    return Object.hasOwn(PURE_CONDITION_FUNCTIONS, name) ? PURE_CONDITION_FUNCTIONS[name]!(args) : undefined
  }

  /**
   * Whether the configuration sets `path`. Undefined if the plan cannot show that, since it omits `dynamic` blocks and
   * does not keep the order of a set of blocks.
   */
  isWritten(path: ArgumentPath): boolean | undefined {
    const { expressions, change } = this.instance
    const parent = path.length > 1 ? getSelectedValue(expressions, path.slice(0, -1), TOP_LEVEL) : [expressions ?? null]
    const [block, ...otherBlocks] = Array.isArray(parent) ? parent : []
    if (!isValueObject(block) || otherBlocks.length > 0) return undefined
    const expression = getChildValue(block, path.at(-1)!)
    if (expression === undefined) return isNestedBlock(change.type, path) ? undefined : false
    return getChildValue(expression, 'constant_value') !== null
  }

  private readAttribute(attributes: Value | undefined, path: ArgumentPath): Value {
    const value = getSelectedValue(attributes, path, this.selection)
    return Array.isArray(value) && isNestedBlock(this.instance.change.type, path) ? value.length > 0 || null : value
  }

  /** Returns the planned value at `path`, or null if the provider supplied it. */
  private readConfiguredValue(path: ArgumentPath): Value {
    const { type, after } = this.instance.change
    // A list of objects that is assigned as an argument has one expression, and conditions read its items.
    const isArgument = isValueObject(getSelectedValue(this.instance.expressions, path, this.selection))
    const value = isArgument ? getSelectedValue(after, path, this.selection) : this.readAttribute(after, path)
    const { steps } = getSchemaNode(type, path)
    // `path` leads into a map.
    if (steps.length === 0) return value
    // Everything in a block that the provider computes is unknown.
    if (value instanceof Unknown && path.length > 1 && this.readConfiguredValue(path.slice(0, -1)) === null) return null
    const isWritten = this.isWritten(path)
    // The provider SDK plans a null string or number as its zero value.
    if (isWritten !== undefined) return isWritten && value !== '' && value !== 0 ? value : null
    const isSupplied = steps.some(({ attribute }) =>
      value instanceof Unknown ? attribute?.computed : attribute?.default === value,
    )
    return isSupplied || isEmptyValue(value) ? null : value
  }

  private resolveValue(root: string, path: ArgumentPath): Value {
    const { action, before, differences } = this.instance.change
    if (root === 'config') return this.readConfiguredValue(path)
    if (root === 'state') return this.readAttribute(action === 'replace' ? null : before, path)
    if (root === 'written') return this.isWritten(path) ?? this.readConfiguredValue(path) !== null
    // An argument that the plan leaves as it is behaves like an ignored one.
    if (root === 'ignored')
      return action === 'update' && !differences.some((other) => isRelatedToPath(other, path.join('.')))
    if (root === 'position') return this.selection.indexes.at(-1) ?? 0
    return root === 'unused' ? false : NOT_IN_PLAN
  }
}
