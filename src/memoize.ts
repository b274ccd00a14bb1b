export function memoizeResult<Item>(compute: () => Item): () => Item {
  let result: { item: Item } | undefined
  return () => (result ??= { item: compute() }).item
}

/** Caches the result of `compute` under `key`. A recursive call for the same `key` returns `cycleItem`. */
export function memoizeRecursive<Key, Item>(
  cache: Map<Key, Item>,
  key: Key,
  cycleItem: Item,
  compute: () => Item,
): Item {
  return cache.getOrInsertComputed(key, () => {
    cache.set(key, cycleItem)
    return compute()
  })
}
