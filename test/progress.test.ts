import { expect, test } from 'vitest'
import { iterateWithProgress, type PhaseProgress, yieldToEventLoop } from '../src/progress.ts'

function blockEventLoop(milliseconds: number) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}

test('an item counts as done once it is processed, and an abort stops before the next one', async () => {
  const controller = new AbortController()
  const events: PhaseProgress[] = []
  const processedItems: string[] = []
  const options = { signal: controller.signal, onPhaseProgress: (event: PhaseProgress) => events.push(event) }
  const processItems = async () => {
    for await (const item of iterateWithProgress('reading', ['a', 'b', 'c'], options)) {
      processedItems.push(`${item} after ${events.at(-1)!.doneCount}`)
      if (item === 'b') controller.abort(new Error('stopped'))
    }
  }
  await expect(processItems()).rejects.toThrow('stopped')
  expect(processedItems).toEqual(['a after 0', 'b after 1'])
  expect(events.at(-1)).toEqual({ phase: 'reading', doneCount: 2, totalCount: 3 })
})

test('the event loop runs between concurrent tasks that each exceed the time slice', async () => {
  const log: string[] = []
  await Promise.all(
    ['a', 'b', 'c'].map(async (name) => {
      await yieldToEventLoop()
      log.push(name)
      setImmediate(() => log.push('event'))
      blockEventLoop(10)
    }),
  )
  expect(log).toEqual(['a', 'event', 'b', 'event', 'c'])
})

test('an aborted caller does not affect the next one', async () => {
  const results = await Promise.allSettled([yieldToEventLoop(AbortSignal.abort()), yieldToEventLoop()])
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled'])
})
