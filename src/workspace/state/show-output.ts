import { isValueObject, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'

function filterObjects(list: Value | undefined): ValueObject[] {
  return Array.isArray(list) ? list.filter(isValueObject) : []
}

/** Converts `marks`, a `sensitive_values` tree that mirrors the attributes with `true` at each secret, into paths. */
function listSensitivePaths(marks: Value | undefined, path: ValueObject[] = [], isMap = false): Value[] {
  if (marks === true) return [path]
  const createIndexStep = (value: string | number): ValueObject => ({
    type: 'index',
    value: { value, type: typeof value },
  })
  if (Array.isArray(marks))
    return marks.flatMap((item, key) => listSensitivePaths(item, [...path, createIndexStep(key)]))
  if (!isValueObject(marks)) return []
  // In azurerm an object directly under an attribute is a map, since nested blocks are lists.
  return Object.entries(marks).flatMap(([key, item]) =>
    listSensitivePaths(item, [...path, isMap ? createIndexStep(key) : { type: 'get_attr', value: key }], true),
  )
}

/** Terraform 0.12 shows `azurerm` or `azurerm.alias`; later releases show the full source address. */
function formatProviderAddress(name: Value | undefined): string {
  const text = String(name)
  return text.includes('/') ? `provider[${JSON.stringify(text)}]` : `provider.${text}`
}

function convertInstance(shownResource: ValueObject): ValueObject {
  return {
    ...(shownResource.index !== undefined && { index_key: shownResource.index }),
    ...(shownResource.tainted === true && { status: 'tainted' }),
    ...(shownResource.deposed_key !== undefined && { deposed: shownResource.deposed_key }),
    schema_version: shownResource.schema_version ?? 0,
    attributes: shownResource.values ?? {},
    sensitive_attributes: listSensitivePaths(shownResource.sensitive_values),
  }
}

function convertModuleResources(module: ValueObject): ValueObject[] {
  const resources = new Map<string, ValueObject & { instances: Value[] }>()
  for (const shownResource of filterObjects(module.resources)) {
    const { mode = 'managed', type = null, name = null } = shownResource
    const resource = resources.getOrInsertComputed(JSON.stringify([mode, type, name]), () => ({
      ...(module.address !== undefined && { module: module.address }),
      ...{ mode, type, name, provider: formatProviderAddress(shownResource.provider_name) },
      instances: [] as Value[],
    }))
    resource.instances.push(convertInstance(shownResource))
  }
  return [...resources.values(), ...filterObjects(module.child_modules).flatMap(convertModuleResources)]
}

/** Outputs are shown with their types only from Terraform 1.2 on, and a state file needs the type. */
function selectTypedOutputs(outputs: Value | undefined): ValueObject {
  const entries = Object.entries(isValueObject(outputs) ? outputs : {})
  return Object.fromEntries(
    entries.filter(([, output]) => isValueObject(output) && 'type' in output && 'value' in output),
  )
}

/** Converts `terraform show -json` output to the equivalent state file document. */
export function convertShowOutputToState({ values, terraform_version = '0.13.0' }: ValueObject): ValueObject {
  const { root_module: root, outputs } = isValueObject(values) ? values : ({} as ValueObject)
  return {
    version: 4,
    terraform_version,
    serial: 1,
    lineage: '00000000-0000-0000-0000-000000000000',
    outputs: selectTypedOutputs(outputs),
    resources: isValueObject(root) ? convertModuleResources(root) : [],
  }
}
