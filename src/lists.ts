export function removeDuplicates<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)]
}

/** Keeps the last of `items` for each key, at the index of the first. `getKey` may return any JSON value. */
export function removeDuplicatesByKey<Item>(items: readonly Item[], getKey: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(getKey(item)), item])).values()]
}

/** Groups `items` by `getKey`. Groups are in order of first appearance. */
export function groupByKey<Item>(items: readonly Item[], getKey: (item: Item) => unknown): [Item, ...Item[]][] {
  return [...Map.groupBy(items, getKey).values()] as [Item, ...Item[]][]
}

/**
 * Returns `items` followed by `item`, and may modify `items`. For the many lists that end with one item: the first
 * `push` to an empty array reserves memory for 17.
 */
export function appendItem<Item>(items: Item[], item: Item): Item[] {
  if (items.length === 0) return [item]
  items.push(item)
  return items
}

export function hasArrayPrefix<Item>(items: readonly Item[], prefix: readonly Item[]): boolean {
  for (let index = 0; index < prefix.length; index++) if (prefix[index] !== items[index]) return false
  return true
}

/** Compares by UTF-16 code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}

export function sortByPath<Item extends { path: string }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => compareText(a.path, b.path))
}
