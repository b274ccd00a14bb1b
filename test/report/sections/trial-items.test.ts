import { expect, test } from 'vitest'
import { createTrialItems } from '../../../src/report/sections/trial-items.ts'

test('a repeated error is printed once, with its instances and locations', () => {
  const [first, ...rest] = createTrialItems('4.74.0', {
    ...{ environment: 'default', outcome: 'failed', evidence: 'offline-plan', changes: [], pendingChanges: [] },
    errors: [{ message: 'Refused.', address: 'a.b[0]', addresses: ['a.b[0]', 'a.b[1]'], file: 'a.tf', line: 2 }],
    existingErrors: [
      { message: 'Null value.', file: 'a.tf', line: 3, count: 2 },
      { message: 'Null value.', file: 'b.tf', line: 4 },
    ],
  })
  expect(first.details).toEqual(['Fails already: Null value. (3 times) (a.tf:3, b.tf:4)'])
  expect(rest).toMatchObject([{ text: 'a.b[0], a.b[1]: Refused.', tags: ['a.tf:2'] }])
})
