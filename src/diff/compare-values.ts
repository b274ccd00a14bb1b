import { isWhollyKnown } from '../hcl/evaluator/value-operations.ts'
import { isValueObject, type Value } from '../hcl/evaluator/value.ts'
import type { SchemaAttribute } from '../matrix/schema/model.ts'
import { isEmptyValue, isEqualIgnoringCaseAndOrder } from '../rewrite/draft/state-values.ts'
import { SYMBOLIC_ID_PREFIX } from './match-instances.ts'

/** `similar` values differ only in case or order, which some arguments ignore. */
export type ValueSimilarity = 'equal' | 'similar' | 'different' | 'unknown'

/** Providers convert primitives to the argument's type, and store every empty value as unset. */
function serializeValue(value: Value, isSet = false): string {
  if (isEmptyValue(value) || value === 'false' || value === '0') return ''
  if (isValueObject(value)) {
    const entries = Object.entries(value).filter(([, item]) => item !== null)
    return JSON.stringify(entries.map(([key, item]) => [key, serializeValue(item)]).sort())
  }
  if (!Array.isArray(value)) return String(value)
  const items = value.map((item) => serializeValue(item))
  return JSON.stringify(isSet ? [...new Set(items)].sort() : items)
}

/** Compares the deployed and the planned value of the argument `name`. */
export function compareValues(
  deployed: Value,
  planned: Value,
  name: string,
  attribute?: SchemaAttribute,
): ValueSimilarity {
  if (!isWhollyKnown([deployed, planned])) return 'unknown'
  const [first, second] = [deployed, planned].map((value) => {
    const text = serializeValue(value, attribute?.type.startsWith('set'))
    // "West Europe" is "westeurope".
    return name === 'location' ? text.replaceAll(' ', '').toLowerCase() : text
  }) as [string, string]
  if (first === second) return 'equal'
  // A literal id may identify the same resource as the symbolic id that it is compared with.
  if (first && second && first.includes(SYMBOLIC_ID_PREFIX) !== second.includes(SYMBOLIC_ID_PREFIX)) return 'unknown'
  return isEqualIgnoringCaseAndOrder(deployed, planned) ? 'similar' : 'different'
}
