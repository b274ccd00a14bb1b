import type { GoInterpreter } from '../go/interpreter.ts'
import { GO_ERROR } from '../go/standard-library.ts'
import { findStructMember } from '../go/types.ts'
import {
  applyOperator,
  DeferredValue,
  type GoFunction,
  GoStruct,
  GoTuple,
  type GoValue,
  OPAQUE,
  NON_EMPTY_NAME,
} from '../go/values.ts'

const SCHEMA_TYPES = {
  Bool: 'bool',
  Int: 'number',
  Float: 'number',
  String: 'string',
  List: 'list',
  Set: 'set',
  Map: 'map',
}

export function getMember(interpreter: GoInterpreter, value: GoValue | undefined, name: string): GoValue {
  return value instanceof GoStruct ? (findStructMember(interpreter, value, name) ?? null) : OPAQUE
}

export function callMethod(interpreter: GoInterpreter, value: GoValue, name: string): GoValue {
  const method = getMember(interpreter, value, name)
  return typeof method === 'function' ? method() : method
}

/** Returns the id template for `segments`, the result of the `Segments` method of an id. */
export function formatIdTemplate(interpreter: GoInterpreter, segments: GoValue): GoValue {
  if (!Array.isArray(segments)) return OPAQUE
  const parts = segments.map((segment) => {
    const [type, fixedValue, options] = ['Type', 'FixedValue', 'PossibleValues'].map((name) =>
      getMember(interpreter, segment, name),
    )
    if (Array.isArray(options)) return options.join('|')
    if (typeof fixedValue === 'string') return fixedValue
    if (type === 'Scope') return '**'
    return typeof type === 'string' && !type.startsWith('DataPlane') ? '*' : undefined
  })
  return parts.includes(undefined) ? OPAQUE : `/${parts.join('/')}`
}

function createIdLibrary(interpreter: GoInterpreter): Record<string, GoValue> {
  const parseSegmentPairs: GoFunction = (id) => {
    if (!interpreter.decide(applyOperator('isAnyId', id))) return new GoTuple(null, GO_ERROR)
    const poppedKeys: GoValue[] = []
    const hasKey = (key: GoValue): boolean => interpreter.decide(applyOperator('hasIdKeys', id, key))
    const fields: Record<string, GoValue> = {
      SubscriptionID: NON_EMPTY_NAME,
      ResourceGroup: hasKey('resourceGroups') ? NON_EMPTY_NAME : '',
      PopSegment: (key) => {
        poppedKeys.push(key)
        return hasKey(key) ? new GoTuple(NON_EMPTY_NAME, null) : new GoTuple('', GO_ERROR)
      },
      ValidateNoEmptySegments: () =>
        interpreter.decide(applyOperator('hasOnlyIdKeys', id, ...poppedKeys)) ? null : GO_ERROR,
    }
    return new GoTuple(new GoStruct(fields), null)
  }
  return {
    'azure.ParseAzureResourceID': parseSegmentPairs,
    'resourceids.ParseAzureResourceID': parseSegmentPairs,
    'resourceids.Parser.Parse': (parser, id, ignoresCase) => {
      const segments = getMember(interpreter, parser, 'segments')
      const operator = interpreter.decide(ignoresCase) ? 'isIdAnyCase' : 'isId'
      if (!interpreter.decide(applyOperator(operator, id, formatIdTemplate(interpreter, segments))))
        return new GoTuple(null, GO_ERROR)
      const names = Array.isArray(segments) ? segments.map((segment) => getMember(interpreter, segment, 'Name')) : []
      return new GoTuple(new GoStruct({ Parsed: new Map(names.map((name) => [name, OPAQUE])) }), null)
    },
  }
}

/** Returns the `schema.Resource` for `resource`, a typed resource or data source, with the fields that are read. */
function wrapTypedResource(interpreter: GoInterpreter, resource: GoValue): GoValue {
  const call = (name: string): GoValue => callMethod(interpreter, resource, name)
  const [args, attributes] = [call('Arguments'), call('Attributes')].map((schema) => schema ?? new Map())
  if (!(args instanceof Map) || !(attributes instanceof Map)) return OPAQUE
  for (const schema of attributes.values()) if (schema instanceof GoStruct) schema.fields.set('Computed', true)
  const customizeDiff = call('CustomizeDiff')
  const diffFunction = customizeDiff && getMember(interpreter, customizeDiff, 'Func')
  const validateId = call('IDValidationFunc')
  return new GoStruct({
    Schema: new Map([...args, ...attributes]),
    CustomizeDiff:
      typeof diffFunction === 'function'
        ? (context, diff) => diffFunction(context, new GoStruct({ ResourceDiff: diff }))
        : null,
    Importer: validateId,
    SchemaVersion: getMember(interpreter, call('StateUpgraders'), 'SchemaVersion'),
  })
}

/** Returns models of the functions of the provider and its libraries that are not interpreted. */
export function createProviderLibrary(interpreter: GoInterpreter): Record<string, GoValue> {
  const toValidationResult = (isValid: GoValue): GoValue =>
    new GoTuple(null, interpreter.decide(isValid) ? null : [GO_ERROR])
  const createWrapper: GoFunction = (resource) => {
    const type = resource instanceof GoStruct ? resource.type : undefined
    const key = `${type?.scope.file.directory} ${type?.name}`
    const wrap = (): GoValue =>
      new GoTuple(new DeferredValue(key, () => wrapTypedResource(interpreter, resource)), null)
    return new GoStruct({ Resource: wrap, DataSource: wrap })
  }
  const createListValidator: GoFunction = (options, ignoresCase) => (value) =>
    toValidationResult(
      Array.isArray(options)
        ? applyOperator(ignoresCase === false ? 'oneOf' : 'oneOfAnyCase', value, ...options)
        : OPAQUE,
    )
  const returnFirstArgument: GoFunction = (first) => first
  const listArguments: GoFunction = (...functions) => functions

  return {
    ...createIdLibrary(interpreter),
    ...Object.fromEntries(Object.entries(SCHEMA_TYPES).map(([name, type]) => [`schema.Type${name}`, type])),
    'sdk.NewResourceWrapper': createWrapper,
    'sdk.NewDataSourceWrapper': createWrapper,
    'validation.StringInSlice': createListValidator,
    'validation.IntInSlice': (options) => createListValidator(options, false),
    'validation.NoZeroValues': (value) =>
      toValidationResult(applyOperator('not', applyOperator('oneOf', value, '', 0))),
    'validation.ToDiagFunc': returnFirstArgument,
    // An importer is represented by the function that validates its id, or by the id's struct.
    'schema.ValidateResourceIDPriorToImport': returnFirstArgument,
    'schema.ValidateResourceIDPriorToImportThen': returnFirstArgument,
    'pluginsdk.ImporterValidatingResourceId': returnFirstArgument,
    'pluginsdk.ImporterValidatingResourceIdThen': returnFirstArgument,
    'pluginsdk.ImporterValidatingIdentity': returnFirstArgument,
    'pluginsdk.ImporterValidatingIdentityThen': returnFirstArgument,
    // A combined CustomizeDiff is represented by the list of its parts, which are explored one by one.
    'pluginsdk.CustomizeDiffShim': returnFirstArgument,
    'pluginsdk.CustomDiffWithAll': listArguments,
    'pluginsdk.CustomDiffInSequence': listArguments,
    'customdiff.All': listArguments,
    'customdiff.Sequence': listArguments,
  }
}
