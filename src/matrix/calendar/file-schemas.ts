import { z } from 'zod'
import { CALENDAR_RULE_IDS } from '../../verdict/finding-ids.ts'

// The files under matrices/calendar/. docs/kubernetes.md describes their fields.

const date = z.iso.date()
const minor = z.string().regex(/^1\.\d+$/)
const minorRange = z.strictObject({ from: minor.optional(), to: minor.optional() })
const release = z.string().regex(/^\d+\.\d+\.\d+$/)
const sources = z.array(z.url()).min(1)

function isRegularExpression(pattern: string): boolean {
  try {
    new RegExp(pattern)
    return true
  } catch {
    return false
  }
}

const patternsByPath = z.record(z.string(), z.string().refine(isRegularExpression, 'not a regular expression'))

const condition = z.strictObject({
  cluster: patternsByPath.optional(),
  pool: patternsByPath.optional(),
  resource: patternsByPath.optional(),
  minors: minorRange.optional(),
  beforeRelease: release.optional(),
  isPossible: z.boolean().optional(),
})

const conflict = z.strictObject({
  before: condition,
  after: condition,
  addsFirstPool: z.boolean().optional(),
  isPossible: z.boolean().optional(),
  path: z.string(),
  effect: z.enum(['replace', 'apply-fails']),
  reason: z.string(),
  step: z.string(),
})

const remediation = z.strictObject({
  step: z.string(),
  firstRelease: z.union([release, z.literal('any')]).optional(),
  firstReleaseForDefaultPool: release.optional(),
})

const retirement = z.strictObject({
  id: z.string(),
  title: z.string(),
  dates: z
    .partialRecord(z.enum(['supportEnds', 'retires', 'imagesRemoved', 'convertedFrom']), date)
    .refine((dates) => Object.keys(dates).length > 0, 'needs at least one date'),
  refuses: z.strictObject({ creation: date.optional(), scaling: date.optional() }).optional(),
  allowsAdoption: z.boolean().optional(),
  detail: z.string().optional(),
  resourceType: z.string().optional(),
  when: z.array(condition).min(1),
  remediations: z.array(remediation).min(1),
  conflicts: z.array(conflict).optional(),
  sources,
})

export const kubernetesFileSchema = z.strictObject({
  date,
  sources,
  minors: z.array(
    z.strictObject({
      minor,
      released: date,
      standardEnd: date,
      ltsEnd: date.optional(),
      isEstimate: z.boolean().optional(),
    }),
  ),
  poolSkews: z.array(z.strictObject({ minors: minorRange, limit: z.int().positive() })),
  osMinors: z.record(z.string(), minorRange),
  ruleSources: z.record(z.enum(CALENDAR_RULE_IDS), sources),
})

export const retirementsFileSchema = z.strictObject({ retirements: z.array(retirement) })
