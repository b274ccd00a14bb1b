import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import type { TrialProgress } from '../../src/trial/model.ts'
import { formatTimeLeft } from '../../src/ui/progress/labels.ts'
import { ProgressLog } from '../../src/ui/progress/progress-log.ts'
import { TaskProgress } from '../../src/ui/progress/task-progress.ts'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

function startTrials(rootCount: number) {
  const progress = new TaskProgress()
  const loggedLines: string[] = []
  const log = new ProgressLog(progress, (line) => loggedLines.push(line))
  progress.listeners.onPhaseProgress({ phase: 'trying', doneCount: 0, totalCount: rootCount })
  /** Moves the trials of the roots from index `start` to `end`, exclusive, to `stage`. */
  const setStage = (stage: TrialProgress['stage'], start: number, end: number, overrides = {}) => {
    for (let index = start; index < end; index++) {
      const event = { root: `root-${index}`, environment: 'default', version: '4.74.0', stage, ...overrides }
      progress.listeners.onProgress(event)
      log.logTrialEvent(event)
    }
  }
  return { progress, log, loggedLines, setStage }
}

test('the time left comes from the overall throughput, and counts down between bursts', () => {
  const { progress, setStage } = startTrials(100)
  setStage('waiting', 0, 100)
  setStage('plan', 0, 50)
  vi.advanceTimersByTime(60_000)
  expect(progress.formatSummary()).toBe('Trying releases with Terraform: 0 of 100 roots done')
  setStage('done', 0, 25)
  expect(progress.formatSummary()).toBe('Trying releases with Terraform: 25 of 100 roots done, about 3 min left')
  vi.advanceTimersByTime(150_000)
  expect(progress.formatSummary()).toMatch(/25 of 100 roots done, about 30 s left$/)
  vi.advanceTimersByTime(60_000)
  expect(progress.formatSummary()).toMatch(/25 of 100 roots done$/)
})

test('cached results are not extrapolated, and roots that have not started are', () => {
  const { progress, setStage } = startTrials(100)
  setStage('waiting', 0, 90)
  setStage('done', 0, 89)
  setStage('plan', 89, 90)
  vi.advanceTimersByTime(60_000)
  setStage('done', 89, 90)
  expect(progress.formatSummary()).toMatch(/90 of 100 roots done, about 10 min left$/)
})

test('a root is done when all its environments are, and a single root counts its trials', () => {
  const [fleet, singleRoot] = [startTrials(2), startTrials(1)]
  for (const { setStage } of [fleet, singleRoot]) {
    for (const environment of ['dev', 'prod']) setStage('waiting', 0, 1, { environment })
    setStage('done', 0, 1, { environment: 'dev' })
  }
  expect(fleet.progress.formatSummary()).toContain('0 of 2 roots done')
  expect(singleRoot.progress.formatSummary()).toContain('1 of 2 trials done')
})

test('only the first running trials are listed, and a later phase replaces the summary', () => {
  const { progress, setStage } = startTrials(2000)
  setStage('plan', 0, 2000)
  const lines = progress.formatTrialLines((label, stage) => `${label}: ${stage}`)
  expect(lines).toHaveLength(7)
  expect([lines[0], lines[6]]).toEqual(['root-0 azurerm 4.74.0: terraform plan', 'and 1994 more running'])
  progress.listeners.onPhaseProgress({ phase: 'patching', doneCount: 0, totalCount: 2000 })
  expect(progress.formatSummary()).toBe('Making edits: 0 of 2000 roots done')
})

test('a log gets a line at the start, every 30 seconds and at the end, however many roots finish', () => {
  const { log, loggedLines, setStage } = startTrials(2000)
  setStage('plan', 0, 2000)
  vi.advanceTimersByTime(20_000)
  setStage('done', 0, 1000)
  vi.advanceTimersByTime(20_000)
  setStage('done', 1000, 2000)
  log[Symbol.dispose]()
  vi.advanceTimersByTime(60_000)
  expect(loggedLines.map((line) => line.split(': ')[1])).toEqual([
    '0 of 2000 roots done',
    '1000 of 2000 roots done, about 10 s left',
    '2000 of 2000 roots done',
  ])
})

test.each([
  [0.2, 'about 5 s left'],
  [58, 'about 1 min left'],
  [3700, 'about 1 h 2 min left'],
])('%d seconds are %s', (seconds, expected) => expect(formatTimeLeft(seconds)).toBe(expected))
