import { expect, test } from 'vitest'
import { failsGate, FAILURE_GATES } from '../../src/report/gate.ts'
import { createReportFixture, createRootFixture } from './fixtures.ts'

const TARGET_OPTIONS = { nothing: { to: null }, to: {}, base: { to: null, base: 'main' } }

test.each([
  ['nothing', 'safe', false, []],
  ['nothing', 'safe', true, ['risk', 'unsafe', 'needs-review', 'edits']],
  ['nothing', 'needs-review', false, ['needs-review', 'edits']],
  ['to', 'safe', false, []],
  ['to', 'safe', true, ['risk']],
  ['to', 'safe-with-edits', false, ['edits']],
  ['to', 'needs-review', false, ['risk', 'needs-review', 'edits']],
  ['to', 'unsafe', false, ['risk', 'unsafe', 'needs-review', 'edits']],
  ['base', 'safe', true, ['risk']],
  ['base', 'unsafe', false, ['risk', 'unsafe', 'needs-review', 'edits']],
] as const)('requested %s, target %s, at risk %s: fails %j', (targetOption, verdict, isAtRisk, expectedGates) => {
  const rootReport = createRootFixture(verdict)
  rootReport.current.isAtRisk = isAtRisk
  expect(
    FAILURE_GATES.filter((gate) =>
      failsGate(createReportFixture([rootReport], TARGET_OPTIONS[targetOption]), rootReport, gate),
    ),
  ).toEqual(expectedGates)
})
