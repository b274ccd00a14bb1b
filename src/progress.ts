import { setImmediate } from 'node:timers/promises'

export type ProgressPhase =
  'discovering' | 'reading' | 'judging' | 'trying' | 'previewing' | 'patching' | 'checking' | 'formatting' | 'writing'

/** The counts are of directories while `discovering`, of files while `formatting` or `writing`, and else of roots. */
export interface PhaseProgress {
  phase: ProgressPhase
  doneCount: number
  totalCount: number
}

export interface ProgressOptions {
  signal?: AbortSignal
  onPhaseProgress?: (progress: PhaseProgress) => void
}

const TIME_SLICE_MILLISECONDS = 5

let sliceStartTime = 0
let lastYield: Promise<unknown> = Promise.resolve()

/**
 * Lets the event loop handle input and signals if the time slice has ended, and rejects if `signal` is aborted.
 * Concurrent callers resume one at a time, so that their work does not add up to one long block.
 */
export function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  const resumption = lastYield.then(async () => {
    if (performance.now() - sliceStartTime > TIME_SLICE_MILLISECONDS) {
      await setImmediate()
      sliceStartTime = performance.now()
    }
    signal?.throwIfAborted()
  })
  lastYield = resumption.catch(() => undefined)
  return resumption
}

/** Resolves once every caller of `yieldToEventLoop` has resumed and none has called it again. */
export async function waitForYieldedWork(): Promise<void> {
  for (let awaitedYield; awaitedYield !== lastYield;) {
    await (awaitedYield = lastYield)
    await setImmediate()
  }
}

/** Like `Array.prototype.map`, but yields to the event loop between `items`. */
export function mapInterruptibly<Item, Result>(
  items: Iterable<Item>,
  { signal }: ProgressOptions,
  mapItem: (item: Item, index: number) => Result,
): Promise<Awaited<Result>[]> {
  return Array.fromAsync(items, async (item, index) => {
    await yieldToEventLoop(signal)
    return mapItem(item as Item, index)
  })
}

export async function flatMapInterruptibly<Item, Result>(
  items: Iterable<Item>,
  options: ProgressOptions,
  mapItem: (item: Item) => Result[],
): Promise<Result[]> {
  return (await mapInterruptibly(items, options, mapItem)).flat()
}

/** Reports the start of `phase`, and returns a function that adds to its `doneCount`. */
export function startProgressPhase(
  phase: ProgressPhase,
  totalCount: number,
  { onPhaseProgress }: ProgressOptions,
): (count: number) => void {
  let doneCount = 0
  const addDoneCount = (count: number): void => {
    doneCount += count
    onPhaseProgress?.({ phase, doneCount, totalCount })
  }
  addDoneCount(0)
  return addDoneCount
}

/** Yields to the event loop before each of `items`, and counts it as done when the next one is requested. */
export async function* iterateWithProgress<Item>(
  phase: ProgressPhase,
  items: readonly Item[],
  options: ProgressOptions,
): AsyncGenerator<Item> {
  const addDoneCount = startProgressPhase(phase, items.length, options)
  for (const item of items) {
    await yieldToEventLoop(options.signal)
    yield item
    addDoneCount(1)
  }
}
