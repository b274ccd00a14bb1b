import { Unknown, type Value, type ValueObject } from '../hcl/evaluator/value.ts'
import { type AccessControlSetting, loadPlanRules } from '../matrix/plan-rules.ts'
import { getStateValueAtPath, isEmptyValue } from '../rewrite/draft/state-values.ts'

interface SettingChange {
  path: readonly string[]
  before: Value
  after: Value
}

function isRestricting({ restrictedValue }: AccessControlSetting, value: Value): boolean {
  if (value instanceof Unknown) return false
  if (restrictedValue !== undefined) return String(value).toLowerCase() === String(restrictedValue).toLowerCase()
  return !isEmptyValue(value) && !loadPlanRules().unrestrictedRanges.some((range) => [value].flat().includes(range))
}

function findLiftedPaths(setting: AccessControlSetting, before: ValueObject, after: ValueObject): SettingChange[] {
  const values = setting.paths.map((dottedPath) => {
    const path = dottedPath.split('.')
    return { path, before: getStateValueAtPath(before, path), after: getStateValueAtPath(after, path) }
  })
  const transitions = values.filter(
    (value) => isRestricting(setting, value.before) !== isRestricting(setting, value.after),
  )
  // The restriction moves to another spelling of the setting.
  if (transitions.some((value) => isRestricting(setting, value.after))) return []
  // The provider SDK does not distinguish null from false.
  return transitions.filter((value) => (value.after ?? false) !== setting.restrictedValue)
}

/** Lists the access control settings of `type` that restrict in `before`, and in `after` do not or are `Unknown`. */
export function listLiftedSettings(type: string, before: ValueObject, after: ValueObject): SettingChange[] {
  const { accessControl } = loadPlanRules()
  const settings = Object.hasOwn(accessControl, type) ? accessControl[type]! : []
  return settings.flatMap((setting) => findLiftedPaths(setting, before, after))
}

function buildAttributes(changes: SettingChange[], side: 'before' | 'after'): ValueObject {
  const entries = Map.groupBy(changes, ({ path }) => path[0]!)
    .entries()
    .map(([name, group]): [string, Value] => {
      const value = group.find(({ path }) => path.length === 1)?.[side]
      const members = group.flatMap(({ path, ...change }) =>
        path.length > 1 ? { ...change, path: path.slice(1) } : [],
      )
      if (members.length === 0) return [name, value!]
      // The value of a nested block is its count.
      return [name, value === 0 ? [] : [buildAttributes(members, side)]]
    })
  return Object.fromEntries(entries)
}

/** Returns the dotted paths of the settings that `changes`, the changed arguments of one resource, certainly lift. */
export function listCertainlyLiftedPaths(type: string, changes: SettingChange[]): string[] {
  return listLiftedSettings(type, buildAttributes(changes, 'before'), buildAttributes(changes, 'after'))
    .filter(({ after }) => !(after instanceof Unknown))
    .map(({ path }) => path.join('.'))
}
