import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { decideVerdict, EMPTY_VERDICT_INPUT } from '../../src/verdict/decide-verdict.ts'
import { EVIDENCE_LEVELS_WEAKEST_FIRST } from '../../src/verdict/evidence.ts'
import { GAP_KINDS, isBlockingGap } from '../../src/verdict/gap.ts'
import { IMPACTS } from '../../src/verdict/impact.ts'
import { ROOT_SCOPE } from '../../src/verdict/scope.ts'
import {
  getVerdictSeverity,
  isSafeVerdict,
  selectWorstVerdict,
  VERDICTS_BEST_FIRST,
} from '../../src/verdict/verdict.ts'

const CLUSTER_SCOPE = { kind: 'resource', name: 'azurerm_kubernetes_cluster.main' } as const
const EXAMINED_ROOT = { ...EMPTY_VERDICT_INPUT, evidence: [{ scope: ROOT_SCOPE, source: 'matrix' as const }] }

test.each([
  ['no evidence', EMPTY_VERDICT_INPUT, 'needs-review'],
  ['evidence and no finding', EXAMINED_ROOT, 'safe'],
  ['advice', { ...EXAMINED_ROOT, findings: [{ impact: 'advice' }] }, 'safe'],
  ['an edit', { ...EXAMINED_ROOT, findings: [{ impact: 'edit' }] }, 'safe-with-edits'],
  ['a non-blocking gap', { ...EXAMINED_ROOT, gaps: [{ kind: 'unread-state' }] }, 'safe'],
  ['a blocking gap', { ...EXAMINED_ROOT, gaps: [{ kind: 'missing-plan' }] }, 'needs-review'],
  ['a changed resource with no evidence', { ...EXAMINED_ROOT, changedScopes: [CLUSTER_SCOPE] }, 'needs-review'],
  ['an unsafe finding and no evidence', { ...EMPTY_VERDICT_INPUT, findings: [{ impact: 'unsafe' }] }, 'unsafe'],
] as const)('%s', (_title, input, expectedVerdict) => {
  expect(decideVerdict(input)).toBe(expectedVerdict)
})

test('selectWorstVerdict throws for an empty list', () => {
  expect(() => selectWorstVerdict([])).toThrow()
})

describe('for any input', () => {
  const settings = { seed: 20270108, numRuns: 3000 }
  const scope = fc.constantFrom(ROOT_SCOPE, CLUSTER_SCOPE, { kind: 'provider', name: 'hashicorp/helm' } as const)
  const gap = fc.record({ kind: fc.constantFrom(...GAP_KINDS) })
  const finding = fc.record({ impact: fc.constantFrom(...IMPACTS) })
  const input = fc.record({
    changedScopes: fc.array(scope, { maxLength: 2 }),
    evidence: fc.array(fc.record({ scope, source: fc.constantFrom(...EVIDENCE_LEVELS_WEAKEST_FIRST) }), {
      maxLength: 6,
    }),
    findings: fc.array(finding, { maxLength: 2 }),
    gaps: fc.array(gap, { maxLength: 1 }),
  })
  const expectNoImprovement = (original, weakened) =>
    expect(getVerdictSeverity(decideVerdict(weakened))).toBeGreaterThanOrEqual(
      getVerdictSeverity(decideVerdict(original)),
    )

  test('the generator reaches every verdict', async () => {
    expect(new Set((await fc.sample(input, settings)).map(decideVerdict))).toEqual(new Set(VERDICTS_BEST_FIRST))
  })

  test('adding a gap never improves the verdict, and a blocking gap is never safe', () => {
    const property = fc.property(input, gap, (original, addedGap) => {
      const weakened = { ...original, gaps: [...original.gaps, addedGap] }
      expectNoImprovement(original, weakened)
      expect(isBlockingGap(addedGap) && isSafeVerdict(decideVerdict(weakened))).toBe(false)
    })
    return fc.assert(property, settings)
  })

  test('removing evidence never improves the verdict', () => {
    const property = fc.property(input, fc.nat(5), (original, index) => {
      expectNoImprovement(original, { ...original, evidence: original.evidence.toSpliced(index, 1) })
    })
    return fc.assert(property, settings)
  })

  test('adding a finding or a changed scope never improves the verdict', () => {
    const property = fc.property(input, finding, scope, (original, addedFinding, addedScope) => {
      expectNoImprovement(original, { ...original, findings: [...original.findings, addedFinding] })
      expectNoImprovement(original, { ...original, changedScopes: [...original.changedScopes, addedScope] })
    })
    return fc.assert(property, settings)
  })
})
