import { formatTruncatedList } from '../../format-text.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import type { OutlineItem } from '../sections/outline.ts'

const MAX_LISTED_ROOTS = 20

/** An item of one root's report. */
export interface RootItem {
  path: string
  item: OutlineItem
}

export function formatAllRoots(rootCount: number): string {
  return rootCount === 2 ? 'both roots' : `all ${rootCount} roots`
}

/** Returns a sentence that names `paths`, unless the report has only one root. */
export function describeAffectedRoots(paths: string[], rootCount: number): string[] {
  const uniquePaths = removeDuplicates(paths)
  if (rootCount === 1) return []
  if (uniquePaths.length === rootCount) return [`In ${formatAllRoots(rootCount)}.`]
  return [`In ${formatTruncatedList(uniquePaths, MAX_LISTED_ROOTS)}.`]
}

/** Merges the `rootItems` that have the same status and text into one item that names their roots. */
export function mergeRootItems(rootItems: RootItem[], rootCount: number): OutlineItem[] {
  return groupByKey(rootItems, ({ item }) => item.status + item.text).map((group) => {
    const collect = (select: (item: OutlineItem) => string | string[] | undefined): string[] =>
      removeDuplicates(group.flatMap(({ item }) => select(item) ?? []))
    const paths = group.map(({ path }) => path)
    return {
      ...group[0].item,
      tags: collect(({ tags }) => tags).slice(0, MAX_LISTED_ROOTS),
      details: [...describeAffectedRoots(paths, rootCount), ...collect(({ details }) => details)],
      manualStep: collect(({ manualStep }) => manualStep).join('\n\n') || undefined,
      commands: collect(({ commands }) => commands).slice(0, MAX_LISTED_ROOTS),
    }
  })
}
