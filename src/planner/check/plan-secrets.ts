import type { Value, ValueObject } from '../../hcl/evaluator/value.ts'
import { removeDuplicates } from '../../lists.ts'
import { SECRET_NAME_PATTERN, STRICT_SECRET_NAME_PATTERN } from '../../secret-names.ts'
import { getChildValue } from '../../trial/plan/differences.ts'
import type { PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { listSecretEncodings, redactOccurrences } from '../../trial/secrets/redaction.ts'
import { SecretRedactor } from '../../trial/secrets/redactor.ts'
import { collectSecrets } from '../../trial/secrets/sources.ts'
import { parseResourceAddress } from '../../workspace/instances/address.ts'
import type { PlannedInstance } from './model.ts'

/** Lists the parts of `value` at which `marks`, a tree of the same shape, is true. */
function listMarkedValues(value: Value | undefined, marks: Value | undefined): Value[] {
  if (marks === true) return [value ?? null]
  return Object.entries((marks || {}) as ValueObject).flatMap(([step, childMarks]) =>
    listMarkedValues(getChildValue(value, step), childMarks),
  )
}

function listVariableSecrets({ variables, configuration }: PlanJsonDocument, namePattern: RegExp): string[] {
  const declarations = configuration?.root_module?.variables ?? {}
  return Object.entries(variables ?? {}).flatMap(([name, { value }]) =>
    collectSecrets(value, declarations[name]?.sensitive || namePattern.test(name)),
  )
}

/** Returns a redactor for the secret variables of `plan`, and for the marked values of instances that have differences. */
export function createPlanRedactor(plan: PlanJsonDocument, instances: PlannedInstance[]): SecretRedactor {
  const redactor = new SecretRedactor()
  redactor.addSecrets(listVariableSecrets(plan, SECRET_NAME_PATTERN))
  for (const { json } of instances.filter(({ change }) => change.differences.length > 0)) {
    const { before, before_sensitive: beforeMarks, after, after_sensitive: afterMarks } = json.change
    redactor.addSecrets([listMarkedValues(before, beforeMarks), listMarkedValues(after, afterMarks)])
  }
  return redactor
}

/** Lists the instance keys in `addresses` that contain the value of a secret variable of `plan`. */
export function listSecretAddressKeys(plan: PlanJsonDocument, addresses: string[]): string[] {
  const encodings = listSecretEncodings(listVariableSecrets(plan, STRICT_SECRET_NAME_PATTERN))
  const keys = addresses.flatMap(parseResourceAddress).flatMap(({ key }) => (typeof key === 'string' ? key : []))
  return removeDuplicates(keys).filter((key) => redactOccurrences(key, encodings) !== key)
}

/** Whether the plan marks the value of `instance` at `dottedPath`, or a block around it, as sensitive. */
export function isPathSensitive({ json: { change } }: PlannedInstance, dottedPath: string): boolean {
  const getChildMarks = (marks: Value | undefined, name: string): Value | undefined =>
    marks === true || getChildValue(Array.isArray(marks) ? marks[0] : marks, name)
  return [change.before_sensitive, change.after_sensitive].some(
    (marks) => dottedPath.split('.').reduce(getChildMarks, marks) === true,
  )
}
