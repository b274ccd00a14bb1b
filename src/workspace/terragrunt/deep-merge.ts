import { isValueObject, Unknown, type Value } from '../../hcl/evaluator/value.ts'

/** The `deep` merge strategy: lists are concatenated and maps are merged by key. */
export function mergeDeeply(parent: Value | undefined, child: Value): Value {
  if (Array.isArray(parent) && Array.isArray(child)) return [...parent, ...child]
  if (!isValueObject(parent) || !isValueObject(child))
    return parent instanceof Unknown && typeof child === 'object' ? parent : child
  const merged = Object.entries(child).map(([key, value]) => [key, mergeDeeply(parent[key], value)])
  return { ...parent, ...Object.fromEntries(merged) }
}
