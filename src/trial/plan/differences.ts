import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { isSameOrDescendantPath } from '../../matrix/entries/rule-paths.ts'
import { isEmptyValue } from '../../rewrite/draft/state-values.ts'

export type StateValuePath = (string | number)[]

export interface ValueDifference {
  /** List indexes refer to the old value. */
  path: StateValuePath
  before: Value
  after: Value
  isSensitive: boolean
}

/** Case-sensitive deep equality, except that all empty values (null, `""`, 0, false, `[]`, `{}`) are equal. */
export function isEqualIgnoringEmptyValues(a: Value | undefined, b: Value | undefined): boolean {
  return diffValues(a ?? null, b ?? null).every(({ before, after }) => isEmptyValue(before) && isEmptyValue(after))
}

export function getChildValue(value: Value | undefined, step: string | number): Value | undefined {
  const hasChild = (isValueObject(value) || Array.isArray(value)) && Object.hasOwn(value, step)
  return hasChild ? (value as ValueObject)[step] : undefined
}

export function getValueAtPath(value: Value | undefined, path: StateValuePath): Value | undefined {
  return path.reduce(getChildValue, value)
}

/** Does nothing if the parent of `path` is missing. */
export function setValueAtPath(object: ValueObject, path: StateValuePath, value: Value): void {
  const parent = getValueAtPath(object, path.slice(0, -1))
  if (isValueObject(parent) || Array.isArray(parent)) (parent as ValueObject)[path.at(-1)!] = value
}

/** Joins the names in `path` with dots, omitting list indexes. */
export function formatAttributeName(path: StateValuePath): string {
  return path.filter((step) => typeof step === 'string').join('.')
}

/** Whether `path` is at, above or below `dottedPath`. */
export function isRelatedToPath({ path }: Pick<ValueDifference, 'path'>, dottedPath: string): boolean {
  const name = formatAttributeName(path)
  return isSameOrDescendantPath(name, dottedPath) || isSameOrDescendantPath(dottedPath, name)
}

/** Drops unknown attributes, and any list that has an unknown element. */
export function withoutUnknowns(value: Value): Value | undefined {
  if (value instanceof Unknown) return undefined
  if (Array.isArray(value)) {
    const items = value.map(withoutUnknowns)
    return items.includes(undefined) ? undefined : (items as Value[])
  }
  if (!isValueObject(value)) return value
  const entries = Object.entries(value).map(([key, element]) => [key, withoutUnknowns(element)])
  return Object.fromEntries(entries.filter(([, element]) => element !== undefined))
}

/** The index in `after` of each block in `before`. Named blocks pair by name, since any change may reorder a set. */
function pairBlockIndexes(before: ValueObject[], after: ValueObject[]): number[] {
  const indexesByName = before.map(({ name }) =>
    after.findIndex((block) => typeof name === 'string' && block.name === name),
  )
  return indexesByName.includes(-1) || new Set(indexesByName).size < indexesByName.length
    ? before.map((_, index) => index)
    : indexesByName
}

const hasSensitiveMark = (sensitiveMarks: Value | undefined): boolean =>
  sensitiveMarks === true ||
  (typeof sensitiveMarks === 'object' &&
    sensitiveMarks !== null &&
    Object.values(sensitiveMarks).some(hasSensitiveMark))

/** `sensitiveMarks` are Terraform's marks for `before` and `after`. A list of primitives is compared as one value. */
export function diffValues(
  before: Value,
  after: Value,
  sensitiveMarks: (Value | undefined)[] = [],
  path: StateValuePath = [],
): ValueDifference[] {
  const diffChildren = (beforeStep: string | number, afterStep = beforeStep): ValueDifference[] => {
    const childMarks = [beforeStep, afterStep].map(
      (step, index) => sensitiveMarks[index] === true || getChildValue(sensitiveMarks[index], step),
    )
    return diffValues(getChildValue(before, beforeStep) ?? null, getChildValue(after, afterStep) ?? null, childMarks, [
      ...path,
      beforeStep,
    ])
  }
  if (isValueObject(before) && isValueObject(after))
    return Object.keys({ ...before, ...after }).flatMap((key) => diffChildren(key))
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    if (before.every(isValueObject) && after.every(isValueObject))
      return pairBlockIndexes(before, after).flatMap((afterStep, beforeStep) => diffChildren(beforeStep, afterStep))
    if (before.every((_, index) => diffChildren(index).length === 0)) return []
  }
  return before === after ? [] : [{ path, before, after, isSensitive: sensitiveMarks.some(hasSensitiveMark) }]
}
