import { setTimeout } from 'node:timers/promises'
import { useEffect, useMemo, useState } from 'react'
import { memoizeResult } from '../memoize.ts'
import { yieldToEventLoop } from '../progress.ts'
import { createLazyLines, type LineSource } from './lazy-lines.ts'

/** Summarizing the findings of this many roots takes longer than a frame. */
const MIN_DEFERRED_ROOT_COUNT = 300
const DEFERRAL_MILLISECONDS = 15
/** More than a screen reads before it is scrolled. */
const PRELOADED_LINE_COUNT = 200

type DataLoader = (signal: AbortSignal) => Promise<unknown>

async function preloadLines(getLines: () => LineSource, signal: AbortSignal, loadData?: DataLoader): Promise<void> {
  await setTimeout(DEFERRAL_MILLISECONDS, undefined, { signal })
  await loadData?.(signal)
  for (let count = 1; count <= PRELOADED_LINE_COUNT; count++) {
    await yieldToEventLoop(signal)
    getLines().slice(count - 1, count)
  }
}

/**
 * Returns the lines of `generateLines`, which summarize `rootCount` roots, memoized on `dependencies`. For many roots
 * they are made in the background, after `loadData`, and follow the frame that answers the key.
 */
export function useDetailLines(
  rootCount: number,
  generateLines: () => Iterable<string>,
  dependencies: unknown[],
  loadData?: DataLoader,
): LineSource {
  const getLines = useMemo(() => memoizeResult(() => createLazyLines(generateLines())), dependencies)
  const [loaded, setLoaded] = useState<{ getLines: typeof getLines }>()
  const isDeferred = rootCount >= MIN_DEFERRED_ROOT_COUNT && loaded?.getLines !== getLines
  useEffect(() => {
    if (!isDeferred) return
    const controller = new AbortController()
    preloadLines(getLines, controller.signal, loadData).then(
      () => setLoaded({ getLines }),
      (error: unknown) => {
        if (!controller.signal.aborted) throw error
      },
    )
    return () => controller.abort()
  }, [isDeferred, getLines])
  return isDeferred ? [] : getLines()
}
