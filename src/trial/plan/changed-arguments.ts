import { Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { SECRET_NAME_PATTERN } from '../../secret-names.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { PlannedChange } from '../model.ts'
import { PLACEHOLDER_TEXT } from '../placeholders/values.ts'
import type { SecretRedactor } from '../secrets/redactor.ts'
import { formatAttributeName, type StateValuePath, type ValueDifference } from './differences.ts'

const MAX_VALUE_LENGTH = 80

/** Plans from before Terraform 0.15 mark nothing as sensitive, so the schema of `release` is consulted too. */
export function isSensitiveInSchema(type: string, path: StateValuePath, release: ReleaseOrdinal): boolean {
  return path.some(
    (_, index) => getSchemaAttribute(type, formatAttributeName(path.slice(0, index + 1)), release)?.sensitive,
  )
}

/** Names the argument at `path`, with its values if both are short and free of secrets. */
export function createChangedArgument(
  { path, before, after, isSensitive }: ValueDifference,
  redactor: SecretRedactor,
): PlannedChange['arguments'][number] {
  const name = formatAttributeName(path)
  const formatValue = (value: Value): string | undefined => {
    if (value instanceof Unknown) return '(known after apply)'
    const items = [value].flat()
    const isSafe = (item: Value): boolean =>
      item === null ||
      (typeof item !== 'object' && redactor.isSafeToShow(String(item)) && !String(item).includes(PLACEHOLDER_TEXT))
    const text = items.every(isSafe) ? printValue(value) : undefined
    return text && text.length <= MAX_VALUE_LENGTH ? text : undefined
  }
  const values = isSensitive || SECRET_NAME_PATTERN.test(name) ? [] : [formatValue(before), formatValue(after)]
  return values[0] && values[1] ? { path: name, before: values[0], after: values[1] } : { path: name }
}
