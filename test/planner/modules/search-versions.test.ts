import { expect, test } from 'vitest'
import { probeModuleVersions } from '../../../src/planner/modules/search-versions.ts'

/** `counts` gives the number of consecutive versions with each outcome, oldest first. */
async function listProbedIndexes(counts) {
  const outcomes = counts.flatMap(([outcome, count]) => Array(count).fill(outcome))
  const indexes = []
  await probeModuleVersions([...outcomes.keys()], async (index) => outcomes[indexes[indexes.push(index) - 1]])
  return indexes
}

test('a harmless newest version is the only one probed', async () => {
  expect(
    await listProbedIndexes([
      ['too-old', 50],
      ['harmless', 50],
    ]),
  ).toEqual([99])
})

test('bisection finds the newest harmless version wherever it is', async () => {
  for (let oldCount = 0; oldCount < 90; oldCount++) {
    const counts = [
      ['too-old', oldCount],
      ['harmless', 2],
      ['harmful', 5],
      ['too-new', 93 - oldCount],
    ]
    const indexes = await listProbedIndexes(counts)
    expect(indexes).toContain(oldCount + 1)
    expect(indexes.length).toBeLessThanOrEqual(8)
  }
})

test('a version before a capped newest one is found', async () => {
  expect(
    await listProbedIndexes([
      ['too-old', 20],
      ['harmless', 1],
      ['too-old', 2],
    ]),
  ).toEqual([22, 21, 20])
})

test('the search stops after three failed fetches', async () => {
  expect(await listProbedIndexes([['unavailable', 100]])).toHaveLength(3)
})
