import type { SchemaAttribute } from '../../src/matrix/schema/model.ts'
import { isSourceOfProvider, PRIMARY_PROVIDER } from '../../src/providers.ts'

/** The declaration of one schema path in one release, normalised across schema sources. */
interface SchemaDeclaration {
  attribute: SchemaAttribute
  members: SchemaSnapshot
}

/** Declarations by member name, or at the top level by subject. */
export type SchemaSnapshot = Map<string, SchemaDeclaration>

function createSnapshot<T>(
  record: Record<string, T> | undefined,
  toDeclaration: (item: T) => SchemaDeclaration,
  prefix = '',
): SchemaSnapshot {
  return new Map(Object.entries(record ?? {}).map(([name, item]) => [prefix + name, toDeclaration(item)]))
}

function createSubjectSnapshot<T>(
  blockSubject: string,
  provider: T,
  resources: Record<string, T> | undefined,
  dataSources: Record<string, T> | undefined,
  toDeclaration: (item: T) => SchemaDeclaration,
): SchemaSnapshot {
  const subjects = new Map([
    ...createSnapshot({ [blockSubject]: provider }, toDeclaration),
    ...createSnapshot(resources, toDeclaration),
    ...createSnapshot(dataSources, toDeclaration, 'data.'),
  ])
  // Every type has an `id`, which only builds list.
  for (const { members } of subjects.values()) if (!members.get('id')?.attribute.required) members.delete('id')
  // An environment variable can supply any argument of the provider block, so none is required.
  for (const { attribute } of subjects.get(blockSubject)!.members.values()) {
    if (!attribute.block) Object.assign(attribute, { required: false, optional: true })
  }
  return subjects
}

type BuildType = string | [collection: string, element: BuildType] | ['object', Record<string, BuildType>]

interface BuildAttribute extends Omit<SchemaAttribute, 'type'> {
  type?: BuildType
  nested_type?: BuildBlock & { nesting_mode: string }
}

interface BuildBlock {
  attributes?: Record<string, BuildAttribute>
  block_types?: Record<string, { nesting_mode: string; block: BuildBlock; min_items?: number; max_items?: number }>
  deprecated?: boolean
}

function convertBuildType(type: BuildType): SchemaDeclaration {
  if (typeof type === 'string') return { attribute: { type }, members: new Map() }
  const [kind, elementType] = type
  if (kind === 'object') {
    return {
      attribute: { type: kind },
      members: createSnapshot(elementType as Record<string, BuildType>, convertBuildType),
    }
  }
  const element = convertBuildType(elementType as BuildType)
  return { attribute: { type: `${kind}(${element.attribute.type})` }, members: element.members }
}

function formatNestedType(nestingMode: string): string {
  return nestingMode === 'single' ? 'object' : `${nestingMode}(object)`
}

function convertBuildBlock(block: BuildBlock, fields: Partial<SchemaAttribute> = {}): SchemaDeclaration {
  const attributes = createSnapshot(
    block.attributes,
    ({ type, nested_type: nestedType, required, optional, computed, sensitive, deprecated }) => {
      const { attribute, members } = nestedType
        ? convertBuildBlock(nestedType, { type: formatNestedType(nestedType.nesting_mode), nested: true })
        : convertBuildType(type!)
      return { attribute: { ...attribute, required, optional, computed, sensitive, deprecated }, members }
    },
  )
  const blocks = createSnapshot(block.block_types, (nested) =>
    convertBuildBlock(nested.block, {
      type: formatNestedType(nested.nesting_mode),
      block: true,
      required: Boolean(nested.min_items),
      optional: !nested.min_items,
      minItems: nested.min_items,
      maxItems: nested.max_items,
    }),
  )
  return {
    attribute: { type: 'object', deprecated: block.deprecated, ...fields },
    members: new Map([...attributes, ...blocks]),
  }
}

interface BuildProvider {
  provider: { block: BuildBlock }
  resource_schemas?: Record<string, { block: BuildBlock }>
  data_source_schemas?: Record<string, { block: BuildBlock }>
}

/** Parses the output of `terraform providers schema -json`. Returns undefined if `text` has no schema of `catalogProvider`. */
export function parseBuildSchema(text: string, catalogProvider = PRIMARY_PROVIDER): SchemaSnapshot | undefined {
  const providers: Record<string, BuildProvider> = JSON.parse(text).provider_schemas ?? {}
  const build = Object.entries(providers).find(([address]) => isSourceOfProvider(catalogProvider, address))?.[1]
  if (!build) return undefined
  const { provider, resource_schemas: resources, data_source_schemas: dataSources } = build
  return createSubjectSnapshot(catalogProvider.blockSubject, provider, resources, dataSources, ({ block }) =>
    convertBuildBlock(block),
  )
}

interface FileResource {
  schema?: Record<string, FileField>
  timeouts?: Record<string, number>
}

interface FileField extends SchemaAttribute {
  configMode?: string
  elem?: FileField | FileResource
}

const FILE_TYPES: Record<string, string> = {
  TypeString: 'string',
  TypeBool: 'bool',
  TypeInt: 'number',
  TypeFloat: 'number',
  TypeList: 'list',
  TypeSet: 'set',
  TypeMap: 'map',
}

/** The `configMode` that the provider's exporter writes for the SDK's attribute mode. */
const ATTRIBUTE_MODE = 'Auto'

function convertFileField(field: FileField, isInValue: boolean): SchemaDeclaration {
  const { required, optional, computed, forceNew, minItems, maxItems, elem } = field
  const kind = FILE_TYPES[field.type] ?? field.type
  const fields = { required, optional, computed, forceNew, minItems, maxItems, default: field.default }
  if (!['list', 'set', 'map'].includes(kind)) return { attribute: { ...fields, type: kind }, members: new Map() }
  if (!elem || 'type' in elem || kind === 'map') {
    const element = convertFileField(elem && 'type' in elem ? elem : { type: 'string' }, true)
    return { attribute: { ...fields, type: `${kind}(${element.attribute.type})` }, members: element.members }
  }
  const block = !isInValue && field.configMode !== ATTRIBUTE_MODE && Boolean(required || optional)
  if (block) fields.minItems = required ? Math.max(minItems ?? 0, 1) : undefined
  return {
    attribute: { ...fields, type: `${kind}(object)`, block },
    members: createSnapshot(elem.schema, (member) => convertFileField(member, !block)),
  }
}

function convertFileResource({ schema, timeouts }: FileResource): SchemaDeclaration {
  const members = createSnapshot(schema, (field) => convertFileField(field, false))
  if (timeouts) {
    members.set('timeouts', {
      attribute: { type: 'object', block: true, optional: true },
      members: createSnapshot(timeouts, () => convertFileField({ type: 'string', optional: true }, false)),
    })
  }
  return { attribute: { type: 'object' }, members }
}

/** Parses the provider's `.release/provider-schema.json`. Returns undefined if `text` is other JSON. */
export function parseProviderSchemaFile(text: string): SchemaSnapshot | undefined {
  const provider = JSON.parse(text).providerSchema
  return (
    provider &&
    createSubjectSnapshot<FileResource>(
      PRIMARY_PROVIDER.blockSubject,
      provider,
      provider.resources,
      provider.dataSources,
      convertFileResource,
    )
  )
}
