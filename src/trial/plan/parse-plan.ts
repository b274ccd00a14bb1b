import { isValueObject, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import type { InstanceKey } from '../../workspace/instances/address.ts'
import { diffValues, type StateValuePath, type ValueDifference } from './differences.ts'
import {
  extractShowJsonLines,
  listModuleResources,
  type PlanJsonDocument,
  type PlanJsonResourceChange,
} from './plan-json.ts'

export interface ResourceInstanceChange {
  address: string
  /** The address in state, which differs from `address` after a `moved` block. */
  stateAddress: string
  module?: string
  type: string
  name: string
  key: InstanceKey
  provider: string
  schemaVersion: number
  action: 'create' | 'delete' | 'replace' | 'update' | 'none'
  before: ValueObject
  /** Holds Unknown for what is known only after apply. */
  after: ValueObject
  differences: ValueDifference[]
  /** The paths that force a replacement. */
  replacePaths: StateValuePath[]
}

/** Contains only managed resources. An unchanged resource may be absent. */
export interface ParsedPlan {
  changes: ResourceInstanceChange[]
}

const KNOWN_AFTER_APPLY = new Unknown([])

function withUnknowns(value: Value | undefined, unknownMarks: Value | undefined): Value {
  if (unknownMarks === true) return KNOWN_AFTER_APPLY
  if (Array.isArray(value) && Array.isArray(unknownMarks))
    return value.map((item, index) => withUnknowns(item, unknownMarks[index]))
  if (!isValueObject(value) || !isValueObject(unknownMarks)) return value ?? null
  return Object.fromEntries(
    Object.keys({ ...value, ...unknownMarks }).map((key) => [key, withUnknowns(value[key], unknownMarks[key])]),
  )
}

function parseAction([first, second]: string[]): ResourceInstanceChange['action'] {
  if (second) return 'replace'
  return first === 'create' || first === 'delete' || first === 'update' ? first : 'none'
}

/** Before 0.15, only the text of a plan says which arguments force a replacement. */
function parseReplacePaths(text: string, address: string, differences: ValueDifference[]): StateValuePath[] {
  const section = text.split(/^ {2}# /m).find((candidate) => candidate.startsWith(`${address} `)) ?? ''
  const names = [...section.matchAll(/^\s*[-+~]? *(\w+) .*# forces replacement$/gm)].map(([, name]) => name)
  return differences.flatMap(({ path }) => {
    const endIndex = path.findLastIndex((step) => names.includes(String(step)))
    return endIndex < 0 ? [] : [path.slice(0, endIndex + 1)]
  })
}

/** `text` is the output of `plan`, which only a plan from before Terraform 0.15 needs. */
export function parseResourceChange(
  { address, change, ...resource }: PlanJsonResourceChange,
  schemaVersion = 0,
  text = '',
): ResourceInstanceChange {
  const action = parseAction(change.actions)
  const before = (change.before ?? {}) as ValueObject
  const after = withUnknowns(change.after ?? {}, action === 'none' ? undefined : change.after_unknown) as ValueObject
  const isCompared = action === 'update' || action === 'replace'
  const differences = isCompared ? diffValues(before, after, [change.before_sensitive, change.after_sensitive]) : []
  return {
    ...{ address, action, before, after, differences, schemaVersion },
    stateAddress: resource.previous_address ?? address,
    module: resource.module_address,
    type: resource.type,
    name: resource.name,
    key: resource.index,
    provider: resource.provider_name,
    replacePaths: change.replace_paths ?? (action === 'replace' ? parseReplacePaths(text, address, differences) : []),
  }
}

/** Parses `json` from `show -json` and `text` from `plan`. Undefined if `json` contains no complete plan. */
export function parsePlanOutput(json: string, text: string): ParsedPlan | undefined {
  const [line] = extractShowJsonLines(json)
  const document: PlanJsonDocument | undefined = line && JSON.parse(line)
  if (!document || document.errored) return undefined
  const plannedResources = listModuleResources(document.planned_values?.root_module)
  const schemaVersions = new Map(plannedResources.map((resource) => [resource.address, resource.schema_version]))
  const managedChanges = (document.resource_changes ?? []).filter(({ mode }) => mode === 'managed')
  return {
    changes: managedChanges.map((change) => parseResourceChange(change, schemaVersions.get(change.address), text)),
  }
}
