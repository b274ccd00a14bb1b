// A refresh by the target release would rewrite the state. An offline trial emulates that refresh without Azure.
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { getNodeAttribute, getSchemaAttribute, getSchemaHistory } from '../../matrix/schema/history.ts'
import { hasObjectType, type SchemaNode } from '../../matrix/schema/model.ts'
import { isEmptyValue } from '../../rewrite/draft/state-values.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { parseState } from '../../workspace/state/parse-state.ts'
import { listInstanceArguments } from '../configuration/instance-arguments.ts'
import type { AttributeMigrator } from '../model.ts'
import {
  createAttributePlaceholder,
  createZeroValue,
  getPlaceholderString,
  listSchemaMembers,
  PLACEHOLDER_TEXT,
} from '../placeholders/values.ts'
import {
  formatAttributeName,
  getChildValue,
  getValueAtPath,
  setValueAtPath,
  type StateValuePath,
  type ValueDifference,
  withoutUnknowns,
} from '../plan/differences.ts'
import type { ResourceInstanceChange } from '../plan/parse-plan.ts'
import { serializeTerraformStateFile, type StateResource } from './state-resources.ts'

export interface MigratedResource extends StateResource {
  /**
   * The attributes that state really contains, under the target release's names. The rest of `attributes` is assumed.
   */
  knownAttributes: ValueObject
}

export interface StateMigrationRequest extends AttributeMigrator {
  root: Root
  environment: Environment
  release: ReleaseOrdinal
  /** Terraform 0.13 cannot show a plan whose state has an attribute that `release` lacks. */
  isLegacy: boolean
  /** Attributes that the configuration references, which get a placeholder instead of an empty value. */
  referencedNames?: ReadonlySet<string>
}

/**
 * The provider drops removed attributes after its state upgraders run. Removed primitives are retained, since an
 * upgrader may need them. Removed blocks are dropped, since some upgraders index them without a length check.
 */
function dropRemovedAttributes(
  attributes: ValueObject,
  node: SchemaNode,
  { release, isLegacy }: StateMigrationRequest,
): ValueObject {
  const isRemoved = (name: string): boolean =>
    node.children.has(name) && !getNodeAttribute(node.children.get(name)!, release)
  const retainedEntries = Object.entries(attributes).filter(
    ([name, value]) => !isRemoved(name) || !(isLegacy || Array.isArray(value)),
  )
  return Object.fromEntries(retainedEntries)
}

/** Adds the attributes of `request.release` that `attributes` lacks, with their default or zero value. */
function fillMissingAttributes(attributes: ValueObject, node: SchemaNode, request: StateMigrationRequest): ValueObject {
  const { release, referencedNames } = request
  const result = dropRemovedAttributes(attributes, node, request)
  for (const [name, child, attribute] of listSchemaMembers(node, release)) {
    const value = getChildValue(attributes, name)
    if (Array.isArray(value) && hasObjectType(attribute)) {
      result[name] = value.map((block) => (isValueObject(block) ? fillMissingAttributes(block, child, request) : block))
    } else if (value === undefined && attribute.computed && referencedNames?.has(name))
      result[name] = createAttributePlaceholder(child, release)!
    else if (value === undefined && attribute.default !== undefined) result[name] = attribute.default
    else if ((value ?? null) === null && attribute.computed) result[name] = createZeroValue(attribute.type)
  }
  return result
}

/** Whether state has no value at `path`: the release that wrote it lacked the attribute, or was never applied. */
export function isMissingFromState(knownAttributes: ValueObject, path: StateValuePath): boolean {
  let value: Value | undefined = knownAttributes
  let isBlock = true
  for (const step of path) {
    const child: Value | undefined =
      getChildValue(value, step) ?? (Array.isArray(value) ? value[0] : getChildValue(value, step))
    if (child === undefined) return isBlock && isValueObject(value)
    isBlock = Array.isArray(value)
    value = child
  }
  return false
}

/** Azure does not preserve the case of an enum value, and each release normalizes it to the case that it accepts. */
function isCaseOnlyDifference({ path, before, after }: ValueDifference): boolean {
  const isEnumValue = typeof before === 'string' && /^\w+$/.test(before) && !/name|prefix|tags/.test(path.join())
  return isEnumValue && typeof after === 'string' && before.toLowerCase() === after.toLowerCase()
}

/** Whether `difference` results only from planning with `-refresh=false`, and so must be ignored. */
export function isCausedBySkippedRefresh(difference: ValueDifference, knownAttributes: ValueObject): boolean {
  const { path, before, after } = difference
  return (
    isMissingFromState(knownAttributes, path) ||
    isCaseOnlyDifference(difference) ||
    (isEmptyValue(before) && isEmptyValue(after))
  )
}

/** Fills values that state lacks from the configuration, which is the best estimate and saves a second plan. */
function fillFromConfiguration(
  migratedResources: MigratedResource[],
  { root, environment, release }: StateMigrationRequest,
): void {
  const state = parseState(serializeTerraformStateFile(migratedResources, ''), 'state')
  const byAddress = new Map(migratedResources.map((resource) => [resource.address, resource]))
  for (const { instance, path, expression, scope } of listInstanceArguments(root, { ...environment, state })) {
    const resource = byAddress.get(instance.address)
    if (!resource || !isMissingFromState(resource.knownAttributes, path)) continue
    const value = evaluateExpression(expression, scope)
    const isPrimitive = [value].flat().every((item) => typeof item !== 'object')
    const type = getSchemaAttribute(resource.type, formatAttributeName(path), release)?.type ?? 'string'
    if (isPrimitive && Array.isArray(value) === /^(list|set)/.test(type))
      setValueAtPath(resource.attributes, path, value)
  }
}

/**
 * Drops blank attributes for which `release` has a default. A blank does not prove that Azure has no value: it may have
 * been migrated from an argument with a narrower meaning, or never have been read.
 */
function dropBlankAttributes(
  migratedAttributes: ValueObject,
  original: Value | undefined,
  node: SchemaNode,
  release: ReleaseOrdinal,
): ValueObject {
  const result = { ...migratedAttributes }
  for (const [name, child, attribute] of listSchemaMembers(node, release)) {
    const [value, before] = [getChildValue(migratedAttributes, name), getChildValue(original, name)]
    if (Array.isArray(value) && hasObjectType(attribute)) {
      result[name] = value.map((block, index) =>
        isValueObject(block) ? dropBlankAttributes(block, getChildValue(before, index), child, release) : block,
      )
    } else if (
      typeof attribute.default === 'string' &&
      !value &&
      (before === undefined || (before === null && !attribute.forceNew))
    ) {
      delete result[name]
    }
  }
  return result
}

/**
 * The id ends in the resource's `name`, because some resources validate a subnet's name, which they parse from its id.
 */
function createPlaceholderId({ type, attributes: { name } }: StateResource): string {
  const id = getPlaceholderString(`${type}_id`)
  return typeof name === 'string' && /^[\w.-]+$/.test(name) ? id.replace(new RegExp(`${PLACEHOLDER_TEXT}$`), name) : id
}

export function migrateState(stateResources: StateResource[], request: StateMigrationRequest): MigratedResource[] {
  const migratedResources = stateResources.map((resource): MigratedResource => {
    const history = getSchemaHistory(resource.type)
    const renamedAttributes = request.migrateAttributes(resource.type, resource.attributes)
    const knownAttributes = dropBlankAttributes(renamedAttributes, resource.attributes, history, request.release)
    return {
      ...resource,
      knownAttributes,
      attributes: structuredClone({
        id: createPlaceholderId(resource),
        ...fillMissingAttributes(knownAttributes, history, request),
      }),
    }
  })
  fillFromConfiguration(migratedResources, request)
  return migratedResources
}

/**
 * Returns the state with the planned values wherever only the skipped refresh forces a replacement, or undefined if
 * there is no such value. Otherwise that replacement would propagate to dependent resources.
 */
export function reconcileStateWithPlan(
  migratedResources: MigratedResource[],
  changes: ResourceInstanceChange[],
): MigratedResource[] | undefined {
  const byAddress = new Map(changes.map((change) => [change.stateAddress, change]))
  let isChanged = false
  const result = migratedResources.map((resource) => {
    const change = byAddress.get(resource.address)
    const spuriousDifferences = change?.differences.filter(
      (difference) =>
        change.replacePaths.some((path) => hasArrayPrefix(difference.path, path)) &&
        isCausedBySkippedRefresh(difference, resource.knownAttributes),
    )
    const attributes = structuredClone(change?.before ?? {})
    for (const { path, after } of spuriousDifferences ?? []) {
      if (!(after instanceof Unknown)) setValueAtPath(attributes, path, withoutUnknowns(after) ?? [])
    }
    if (
      !change ||
      !spuriousDifferences?.some(
        ({ path, before }) => JSON.stringify(getValueAtPath(attributes, path)) !== JSON.stringify(before),
      )
    )
      return resource
    isChanged = true
    return { ...resource, attributes, fields: { ...resource.fields, schema_version: change.schemaVersion } }
  })
  return isChanged ? result : undefined
}
