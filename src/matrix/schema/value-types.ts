import { BOOL_TYPE, NUMBER_TYPE, STRING_TYPE } from '../../hcl/evaluator/types/value-type.ts'
import type { ValueType } from '../../hcl/evaluator/value.ts'
import { getSchemaNode } from './history.ts'

const PRIMITIVE_TYPES = new Map([STRING_TYPE, NUMBER_TYPE, BOOL_TYPE].map((type) => [type.kind as string, type]))

/** Returns the type of `path` if it is a primitive or a collection of primitives, and is the same in every release. */
export function getAttributeType(subject: string, path: readonly string[]): ValueType | undefined {
  const [name, ...otherNames] = new Set(
    getSchemaNode(subject, path).steps.flatMap(({ attribute }) => attribute?.type ?? []),
  )
  if (name === undefined || otherNames.length > 0) return undefined
  const [, kind, elementName = name] = /^(list|set|map)\((\w+)\)$/.exec(name) ?? []
  const element = PRIMITIVE_TYPES.get(elementName)
  return element && kind ? { kind: kind as 'list' | 'set' | 'map', element } : element
}
