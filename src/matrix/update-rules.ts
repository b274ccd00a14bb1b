import { readFileSync } from 'node:fs'
import type { Value } from '../hcl/evaluator/value.ts'
import { memoizeResult } from '../memoize.ts'
import { resolvePackagePath } from '../package-files.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../versions/ordinal.ts'
import { isSameOrDescendantPath } from './entries/rule-paths.ts'
import { getSchemaAttribute, getSchemaCoverage } from './schema/history.ts'

/** Update behavior that the provider schema does not describe. Paths are dotted, and include their descendants. */
interface UpdateRules {
  /** By resource type, the arguments whose update rebuilds a node pool. */
  rotations: Record<string, string[]>
  /** The data sources whose id has another format than the id of the resource of the same type. */
  dataSourcesWithOwnId: string[]
  /** By argument name, a pattern for the values between which a pool moves without being rebuilt. */
  inPlaceValues: Record<string, string>
  /** For a type whose source the schema history could not read: every argument that forces a replacement. */
  replacements: Record<string, string[]>
  /** By resource type, the `paths` whose change replaces the resource exactly if it is deployed with `flag` true. */
  immutableFlags: Record<string, { flag: string; paths: string[] }>
  /** The provider arguments that select where resources are deployed. */
  accountArguments: string[]
}

const loadUpdateRules = memoizeResult((): UpdateRules =>
  JSON.parse(readFileSync(resolvePackagePath('matrices/updates.json'), 'utf8')),
)

function isListed(pathsByType: Record<string, string[]>, type: string, path: string): boolean {
  return (
    Object.hasOwn(pathsByType, type) &&
    pathsByType[type]!.some((listedPath) => isSameOrDescendantPath(path, listedPath))
  )
}

export function isClusterOrNodePool(type: string): boolean {
  return Object.hasOwn(loadUpdateRules().rotations, type)
}

export function hasOwnDataSourceId(type: string): boolean {
  return loadUpdateRules().dataSourcesWithOwnId.includes(type)
}

export function rebuildsNodePool(type: string, path: string, before: Value, after: Value): boolean {
  const { rotations, inPlaceValues } = loadUpdateRules()
  if (!isListed(rotations, type, path)) return false
  const pattern = inPlaceValues[path.split('.').at(-1)!]
  return !pattern || ![before, after].every((value) => new RegExp(pattern).test(String(value)))
}

export function isListedAsReplacing(type: string, path: string): boolean {
  return isListed(loadUpdateRules().replacements, type, path)
}

/** Returns the argument of `type` that decides whether a change to `path` replaces the resource. */
export function findImmutableFlag(type: string, path: string): string | undefined {
  const rule = loadUpdateRules().immutableFlags[type]
  return rule?.paths?.includes(path) ? rule.flag : undefined
}

/** Whether it is known which arguments of `type` force a replacement on `release`. */
export function hasReplacementFacts(type: string, release: ReleaseOrdinal): boolean {
  const firstUnreadVersion = getSchemaCoverage(type).unread[type]
  const isRead = firstUnreadVersion === undefined || release < parseOrdinal(firstUnreadVersion)
  return Object.hasOwn(loadUpdateRules().replacements, type) || (isRead && !!getSchemaAttribute(type, '', release))
}

export function isAccountSelectingArgument(path: string): boolean {
  return loadUpdateRules().accountArguments.includes(path)
}
