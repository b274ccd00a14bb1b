import { createUnsupportedUnknown } from '../../hcl/evaluator/failure.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import { LIMITS } from '../limits.ts'

/** Shared by all caches, because a chain of references passes through many of them. */
let referenceDepth = 0

/** Caches values that are computed on first use. A value that depends on itself is unknown. */
export class LazyValueCache {
  private readonly values = new Map<string, Value>()

  get(name: string, computeValue: () => Value): Value {
    const cachedValue = this.values.get(name)
    if (cachedValue !== undefined) return cachedValue
    if (referenceDepth >= LIMITS.referenceDepth) return createUnsupportedUnknown(name)
    this.values.set(name, createUnsupportedUnknown(name))
    referenceDepth++
    try {
      const value = computeValue()
      this.values.set(name, value)
      return value
    } finally {
      referenceDepth--
    }
  }
}
