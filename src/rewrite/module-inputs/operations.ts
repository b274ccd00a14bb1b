import { EMPTY_SCOPE, evaluateExpression, withBindings } from '../../hcl/evaluator/evaluate.ts'
import { getOwnProperty } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { parseExpression } from '../../hcl/parser/parse.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { getCommonParentPath } from '../draft/tree.ts'

/** The name of a module input, then attribute names, or `ANY_ELEMENT` for every element of a list or map. */
export type InputPath = readonly string[]

export const ANY_ELEMENT = '*'

/** Prints an expression over a value, given that value's `text` and the same text as an operator's `operand`. */
export type ValueConversion = (text: string, operand: string) => string

export interface MoveOperation {
  kind: 'move'
  /** Each `ANY_ELEMENT` in it is part of the prefix that it shares with `to`. */
  from: InputPath
  to: InputPath
  conversion?: ValueConversion
  keepsSource?: boolean
}

/** One change to the inputs of a module call. `set` writes only where `path` is absent or null. */
export type InputOperation =
  MoveOperation | { kind: 'set'; path: InputPath; value: Value } | { kind: 'remove'; path: InputPath }

const expressionsByConversion = new WeakMap<ValueConversion, Expression>()

export function applyConversion(conversion: ValueConversion | undefined, value: Value): Value {
  if (!conversion) return value
  const expression = expressionsByConversion.getOrInsertComputed(conversion, () =>
    parseExpression(conversion('value', 'value')),
  )
  return evaluateExpression(expression, withBindings(EMPTY_SCOPE, { value }))
}

/** Lists the values at `path`, with undefined for each object that lacks the next attribute. */
export function listValuesAtPath(value: Value | undefined, [name, ...rest]: InputPath): (Value | undefined)[] {
  if (name === undefined) return [value]
  if (name !== ANY_ELEMENT)
    return listValuesAtPath(isValueObject(value) ? getOwnProperty(value, name) : undefined, rest)
  const elements = Array.isArray(value) || isValueObject(value) ? Object.values(value) : []
  return elements.flatMap((element) => listValuesAtPath(element, rest))
}

/** Replaces each value at `path`. Undefined stands for an absent attribute. A null parent stays null. */
export function updateAtPath(
  value: Value | undefined,
  [name, ...rest]: InputPath,
  update: (value: Value | undefined) => Value | undefined,
): Value | undefined {
  if (name === undefined) return update(value)
  if (name === ANY_ELEMENT) {
    const updateElement = (element: Value): Value => updateAtPath(element, rest, update) ?? null
    if (Array.isArray(value)) return value.map(updateElement)
    if (!isValueObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, element]) => [key, updateElement(element)]))
  }
  if (value !== undefined && !isValueObject(value)) return value
  const { [name]: attribute, ...otherAttributes } = value ?? {}
  const updated = updateAtPath(value && Object.hasOwn(value, name) ? attribute : undefined, rest, update)
  return updated === undefined ? value && otherAttributes : { ...otherAttributes, [name]: updated }
}

function applyMove(inputs: ValueObject, { from, to, conversion, keepsSource }: MoveOperation): Value | undefined {
  const parentPath = getCommonParentPath(from, to)
  const [source, target] = [from.slice(parentPath.length), to.slice(parentPath.length)]
  return updateAtPath(inputs, parentPath, (parent) => {
    const [value] = listValuesAtPath(parent, source)
    if (value === undefined) return parent
    const converted = applyConversion(conversion, value)
    const remainder = keepsSource ? parent : updateAtPath(parent, source, () => undefined)
    return updateAtPath(remainder, target, (existing) =>
      hasArrayPrefix(source, target) ? converted : (existing ?? converted),
    )
  })
}

export function applyOperationToValues(inputs: ValueObject, operation: InputOperation): ValueObject {
  if (operation.kind === 'move') return applyMove(inputs, operation) as ValueObject
  return updateAtPath(inputs, operation.path, (existing) =>
    operation.kind === 'remove' ? undefined : (existing ?? operation.value),
  ) as ValueObject
}

/** Returns where `operations` leave the value that was at `path`. */
export function resolveMovedPath(path: InputPath, operations: readonly InputOperation[]): InputPath {
  return operations.reduce(
    (current, operation) =>
      operation.kind === 'move' && !operation.keepsSource && hasArrayPrefix(current, operation.from)
        ? [...operation.to, ...current.slice(operation.from.length)]
        : current,
    path,
  )
}

/** Lists the top-level inputs that `operation` reads or writes. */
export function listOperationInputs(operation: InputOperation): string[] {
  return operation.kind === 'move' ? [operation.from[0]!, operation.to[0]!] : [operation.path[0]!]
}

export function formatInputPath(path: InputPath): string {
  return path.join('.').replaceAll(`.${ANY_ELEMENT}`, '[*]')
}

/** Returns the name of the input in `pathText`, a result of `formatInputPath`. */
export function parseInputName(pathText: string): string {
  return pathText.split(/[.[]/, 1)[0]!
}
