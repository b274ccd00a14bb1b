import { expect, test } from 'vitest'
import { selectBatch } from '../../../src/trial/batch/select-batch.ts'

function createJob({ command = 'plan', release = '4.74.0', provider = '', resourceCount = 0, isAlone = false } = {}) {
  return {
    command,
    build: { pluginsDirectory: release },
    files: new Map([['main.tf', 'locals {}']]),
    stateResources: Array(resourceCount).fill({}),
    childModule: isAlone ? undefined : { providerBodies: new Map([['azurerm', provider]]) },
  }
}

const createJobs = (count, getOptions = () => ({})) =>
  Array.from({ length: count }, (_, index) => createJob(getOptions(index)))

test('a batch has one command and one release, and no job that must run alone', () => {
  const jobs = [{}, { command: 'validate' }, { release: '3.62.1' }, { isAlone: true }, {}].map(createJob)
  expect(selectBatch(jobs, 10)).toEqual([0, 4])
  expect(selectBatch(jobs.slice(3), 10)).toEqual([0])
  expect(selectBatch([], 10)).toEqual([])
})

test('a batch is limited in jobs, provider configurations and size', () => {
  expect(selectBatch(createJobs(40), 3)).toEqual([0, 1, 2])
  expect(selectBatch(createJobs(40), 40)).toHaveLength(25)
  expect(
    selectBatch(
      createJobs(6, (index) => ({ provider: String(index % 5) })),
      6,
    ),
  ).toEqual([0, 1, 2, 3, 5])
  expect(
    selectBatch(
      createJobs(6, () => ({ resourceCount: 400 })),
      6,
    ),
  ).toEqual([0, 1])
  expect(
    selectBatch(
      createJobs(6, () => ({ resourceCount: 4000 })),
      6,
    ),
  ).toEqual([0])
})
