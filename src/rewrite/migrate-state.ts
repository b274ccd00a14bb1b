import { EMPTY_SCOPE, evaluateExpression, withBindings } from '../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../hcl/evaluator/value-operations.ts'
import { isValueObject, Unknown, type Value, type ValueObject } from '../hcl/evaluator/value.ts'
import { hasArrayPrefix } from '../lists.ts'
import type { MatrixFormula, RuleEdit, RuleEditOfKind } from '../matrix/entries/model.ts'
import { getStateValueAtPath, isEmptyValue } from './draft/state-values.ts'
import { type ArgumentPath, getCommonParentPath, parseArgumentPath, splitParentAndName } from './draft/tree.ts'
import { mapEnumValue } from './steps/map.ts'

// Computes the state that a refresh by the new release would store. Old attributes are kept beside the new ones: the
// provider's state upgraders read some of them, and the provider drops the rest.

function updateStateBlocks(
  block: ValueObject,
  [name, ...rest]: ArgumentPath,
  updateBlock: (block: ValueObject) => ValueObject,
): ValueObject {
  if (name === undefined) return updateBlock(block)
  const children = block[name]
  if (!Array.isArray(children)) return block
  const updatedChildren = children.map((child) =>
    isValueObject(child) ? updateStateBlocks(child, rest, updateBlock) : child,
  )
  return updatedChildren.some((child, index) => child !== children[index])
    ? { ...block, [name]: updatedChildren }
    : block
}

function withValueAtPath(block: ValueObject, [name, ...rest]: ArgumentPath, value: Value): ValueObject {
  if (rest.length === 0) return { ...block, [name!]: value }
  const [firstBlock, ...otherBlocks] = Array.isArray(block[name!]) ? (block[name!] as Value[]) : []
  if (!isValueObject(firstBlock) && isEmptyValue(value)) return { ...block, [name!]: [] }
  return {
    ...block,
    [name!]: [withValueAtPath(isValueObject(firstBlock) ? firstBlock : {}, rest, value), ...otherBlocks],
  }
}

/** Evaluates a formula with `config.PATH` resolved in `state`. `block` is the state block at `path`. */
function evaluateOnState(
  { expression }: MatrixFormula,
  state: ValueObject,
  path: ArgumentPath,
  block: ValueObject,
): Value {
  return evaluateExpression(expression, {
    resolve(root, names) {
      if (root !== 'config') return EMPTY_SCOPE.resolve(root, names)
      const value = hasArrayPrefix(names, path)
        ? getStateValueAtPath(block, names.slice(path.length))
        : getStateValueAtPath(state, names)
      return { value, used: names.length }
    },
  })
}

function migrateMovedValue(
  state: ValueObject,
  { from, to, as, asNullable }: Omit<RuleEditOfKind<'move'>, 'kind'>,
  convertValue?: (value: Value) => Value,
): ValueObject {
  const parent = getCommonParentPath(parseArgumentPath(from), parseArgumentPath(to))
  const [source, target] = [parseArgumentPath(from).slice(parent.length), parseArgumentPath(to).slice(parent.length)]
  return updateStateBlocks(state, parent, (block) => {
    const [oldValue, targetValue] = [getStateValueAtPath(block, source), getStateValueAtPath(block, target)]
    const isKept =
      from !== to && !(targetValue instanceof Unknown) && (!isEmptyValue(targetValue) || isEmptyValue(oldValue))
    if (oldValue instanceof Unknown || isKept) return block
    const template =
      (oldValue === null || oldValue === '' ? asNullable : undefined) ?? (oldValue === null ? undefined : as)
    const value =
      convertValue?.(oldValue) ??
      (template ? evaluateExpression(template.expression, withBindings(EMPTY_SCOPE, { value: oldValue })) : oldValue)
    return isWhollyKnown(value) ? withValueAtPath(block, target, value) : block
  })
}

function mapEnumValues(edit: RuleEditOfKind<'map'>, value: Value): Value {
  if (Array.isArray(value)) return value.map((member) => mapEnumValues(edit, member))
  return typeof value === 'string' ? mapEnumValue(edit, value) : value
}

export function applyEditToState(state: ValueObject, edit: RuleEdit): ValueObject {
  if (edit.kind === 'move') return migrateMovedValue(state, edit)
  if (edit.kind === 'toBlocks')
    return migrateMovedValue(state, edit, (members) =>
      [members ?? []].flat().map((member) => ({ [edit.argument]: member })),
    )
  const [parent, name] = splitParentAndName(edit.path)
  return updateStateBlocks(state, parent, (block) => {
    const oldValue = block[name]
    let value = oldValue
    if (edit.kind === 'map' && oldValue) value = mapEnumValues(edit, oldValue)
    if (edit.kind === 'set' && oldValue === undefined && !edit.ifAbsent)
      value = evaluateOnState(edit.to, state, parent, block)
    if (edit.kind === 'keepIf' && Array.isArray(oldValue))
      value = oldValue.filter(
        (child) =>
          !isValueObject(child) ||
          evaluateOnState(edit.condition, state, parseArgumentPath(edit.path), child) !== false,
      )
    const isChanged = value !== oldValue && isWhollyKnown(value!) && JSON.stringify(value) !== JSON.stringify(oldValue)
    return isChanged ? { ...block, [name]: value! } : block
  })
}
