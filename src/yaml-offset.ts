import { isMap, isNode, isScalar, isSeq } from 'yaml'

/** Returns the source offset of a key path in the YAML `node`, or that of its nearest existing ancestor. */
export function findYamlKeyOffset(node: unknown, [key, ...remainingKeys]: readonly PropertyKey[], offset = 0): number {
  if (isMap(node)) {
    const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
    if (isScalar(pair?.key)) return findYamlKeyOffset(pair.value, remainingKeys, pair.key.range?.[0])
  }
  const item = isSeq(node) && typeof key === 'number' ? node.items[key] : undefined
  return isNode(item) ? findYamlKeyOffset(item, remainingKeys, item.range?.[0]) : offset
}
