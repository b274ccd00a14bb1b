import type { Value, ValueObject, ValueType } from '../../hcl/evaluator/value.ts'
import { getNodeAttribute } from '../../matrix/schema/history.ts'
import { hasObjectType, type SchemaAttribute, type SchemaNode } from '../../matrix/schema/model.ts'
import { memoizeResult } from '../../memoize.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import { loadProviderMetadata } from './provider-metadata.ts'

export const PLACEHOLDER_TEXT = 'placeholder'

const getNamePatterns = memoizeResult(() =>
  Object.entries(loadProviderMetadata().placeholders).map(([pattern, value]) => ({
    pattern: new RegExp(pattern, 'i'),
    value,
  })),
)

/** The placeholder for the first of `names` that matches a known name pattern. */
export function getPlaceholderString(...names: string[]): string {
  const matches = names.map((name) => getNamePatterns().find(({ pattern }) => pattern.test(name)))
  return matches.find(Boolean)?.value ?? PLACEHOLDER_TEXT
}

/** A collection gets one element, so that the blocks repeated over it are planned too. */
export function createTypePlaceholder(type: ValueType, names: string[]): Value {
  switch (type.kind) {
    case 'any':
    case 'string':
      return getPlaceholderString(...names)
    case 'number':
      return Number(getPlaceholderString(...names)) || 1
    case 'bool':
      return true
    case 'list':
    case 'set':
      return [createTypePlaceholder(type.element, names)]
    case 'map':
      return { [PLACEHOLDER_TEXT]: createTypePlaceholder(type.element, names) }
    case 'tuple':
      return type.elements.map((element) => createTypePlaceholder(element, names))
    case 'object': {
      const requiredAttributes = [...type.attributes].filter(([, { fallback }]) => fallback === undefined)
      return Object.fromEntries(
        requiredAttributes.map(([name, { type }]) => [name, createTypePlaceholder(type, [name])]),
      )
    }
  }
}

const ZERO_VALUES: Record<string, Value> = { string: '', number: 0, bool: false, list: [], set: [], map: {} }

/** The value that the provider stores for an attribute of type `kind` that Azure does not report. */
export function createZeroValue(kind: string): Value {
  return structuredClone(ZERO_VALUES[kind.replace(/\(.*/, '')] ?? null)
}

/** The attributes and nested blocks of `node` in `release`. */
export function listSchemaMembers(node: SchemaNode, release: ReleaseOrdinal): [string, SchemaNode, SchemaAttribute][] {
  return [...node.children].flatMap(([name, child]) => {
    const attribute = getNodeAttribute(child, release)
    return attribute ? [[name, child, attribute] as [string, SchemaNode, SchemaAttribute]] : []
  })
}

/** Undefined if the release is not known to have the attribute. */
export function createAttributePlaceholder(node: SchemaNode, release: ReleaseOrdinal): Value | undefined {
  const attribute = getNodeAttribute(node, release)
  if (!attribute) return undefined
  const text = getPlaceholderString(node.path.replace(/.*\./, ''))
  if (attribute.type === 'string') return text
  if (/^(list|set)\(string/.test(attribute.type)) return [text]
  if (!hasObjectType(attribute) || attribute.type.startsWith('map')) return createZeroValue(attribute.type)
  const members: ValueObject = {}
  for (const [name, child] of listSchemaMembers(node, release))
    members[name] = createAttributePlaceholder(child, release) ?? null
  return attribute.type === 'object' ? members : [members]
}
