import { z } from 'zod'
import { SUPPORT_STATUSES } from '../matrix/calendar/support.ts'
import { ENTRY_CLASSES, ENTRY_EFFECTS } from '../matrix/entries/model.ts'
import type { Report } from '../planner/result.ts'
import { EVIDENCE_LEVELS_WEAKEST_FIRST } from '../verdict/evidence.ts'
import { IMPACTS } from '../verdict/impact.ts'
import { VERDICTS_BEST_FIRST } from '../verdict/verdict.ts'

const stringArray = z.array(z.string())
const version = z
  .string()
  .regex(/^\d+\.\d+\.\d+/)
  .meta({ id: 'version', description: 'A release of the provider.' })
const provider = z.string().optional().describe('The value of --provider. Absent for azurerm.')
const position = z.int().min(1).meta({ id: 'position', description: 'Counted from 1.' })
const locationFields = { file: z.string().optional(), line: position.optional() }
const findingKeys = stringArray.describe("Keys of the root's findings.")
const verdict = z.enum(VERDICTS_BEST_FIRST).meta({ id: 'verdict' })
const evidence = z.enum(EVIDENCE_LEVELS_WEAKEST_FIRST).meta({ id: 'evidence' })

const finding = z.object({
  key: z.string().describe('Unique within its root, and the same from run to run.'),
  id: z.string().describe('The matrix entry, which aks-upgrade explain takes, or the kind of gap or change.'),
  title: z.string(),
  certainty: z.enum(['certain', 'possible']),
  class: z.enum(ENTRY_CLASSES),
  effect: z.enum(ENTRY_EFFECTS),
  impact: z
    .enum(IMPACTS)
    .describe('unsafe and needs-review set the verdict; edit is cured by the patch; the rest leave the verdict alone.'),
  file: z.string(),
  line: position,
  column: position,
  endLine: position,
  endColumn: position,
  addresses: stringArray,
  environments: stringArray,
  releases: z
    .array(z.object({ first: version, last: version }))
    .describe('Inclusive runs of releases on which it holds.'),
  affectsCurrent: z.boolean(),
  fixedIn: version.optional(),
  settledBy: z.array(z.object({ kind: z.enum(['variable', 'state', 'from', 'other']), name: z.string() })),
  isInferred: z.boolean().describe("The consequence is inferred from the provider's code."),
  detail: z.string().optional(),
  workaround: z.string().optional(),
  manual: z.string().optional().describe('The step that a person must take.'),
  followUp: z.string().optional(),
  isFixedByPatch: z
    .boolean()
    .optional()
    .describe('It blocks only because no edit is assumed: patch has an edit for it.'),
  companion: z
    .object({ provider: z.string(), version })
    .optional()
    .describe('With --base: the release of the other provider that it concerns.'),
  isFixedByChange: z
    .boolean()
    .optional()
    .describe('With --base: a risk at the ref that the working tree no longer has.'),
  waiver: z.string().optional(),
  module: z.string().optional().describe('The source of the installed module that holds it.'),
  moduleLocation: z
    .string()
    .optional()
    .describe('The file and line within that module; file and line locate its call.'),
  moduleInputs: stringArray.optional().describe('The inputs of the call that feed the arguments in question.'),
  sources: stringArray,
})

const message = z
  .object({
    message: z.string(),
    address: z.string().optional(),
    addresses: z.array(z.string()).optional(),
    count: z.number().optional(),
    ...locationFields,
    moduleLocation: z.string().optional(),
  })
  .meta({ id: 'message' })

const change = z
  .object({
    address: z.string(),
    action: z.enum(['replace', 'delete', 'create', 'rotate', 'expose', 'update']),
    arguments: z.array(z.object({ path: z.string(), before: z.string().optional(), after: z.string().optional() })),
    ...locationFields,
    moduleLocation: z.string().optional(),
  })
  .meta({ id: 'change' })

const trial = z.object({
  environment: z.string(),
  outcome: z.enum(['passed', 'failed', 'inconclusive', 'unavailable']),
  evidence,
  tool: z.string(),
  errors: z.array(message),
  changes: z.array(change),
  existingErrors: z.array(message),
  pendingChanges: z.array(change),
  madeUp: stringArray,
  notes: stringArray,
})

const candidate = z.object({
  version,
  verdict,
  evidence,
  replaces: stringArray.describe('Addresses that a trial or the static diff finds replaced or deleted.'),
  findings: findingKeys,
  trials: z.array(trial),
  notChecked: stringArray,
  providerMoves: z
    .array(z.object({ name: z.string(), from: z.string(), to: z.string() }))
    .optional()
    .describe('With --base: the other providers that move, each between two releases or constraints.'),
  moduleMoves: z
    .array(
      z.object({
        address: z.string(),
        source: z.string(),
        from: z.string(),
        to: z.string(),
        file: z.string(),
        line: position,
      }),
    )
    .optional()
    .describe('The module versions that the verdict assumes, or with --base those that the change moves.'),
})

const followUp = z
  .object({
    id: z.string().describe('The matrix entry whose edit added the ignore_changes item.'),
    address: z.string(),
    environment: z.string(),
    argument: z.string(),
    file: z.string(),
    line: position,
    reason: z.string(),
    command: z.string().optional().describe('Prints the deployed value. Absent if the item has to stay.'),
    isResolvable: z.boolean().describe('State shows the value, so that patch can write it and remove the item.'),
  })
  .meta({ id: 'followUp' })

const date = z
  .string()
  .regex(/^\d{4}-\d{2}-\d{2}$/)
  .meta({ id: 'date' })
const calendarSubjectFields = { address: z.string(), environments: stringArray, file: z.string(), line: position }

const rootCalendar = z.object({
  clusters: z.array(
    z.object({
      ...calendarSubjectFields,
      minor: z.string().optional().describe('The Kubernetes minor, if it is known.'),
      plan: z.enum(['standard', 'long-term', 'not-known']),
      status: z.enum(SUPPORT_STATUSES),
      endDate: date.optional().describe('The last day of support under that plan.'),
      isEstimate: z.boolean().optional(),
      upgradePath: stringArray.describe('The minors to upgrade to in turn, ending with a supported one.'),
      nextStep: z.string().optional(),
      notes: stringArray,
    }),
  ),
  retirements: z
    .array(
      z.object({
        id: z.string(),
        title: z.string(),
        ...calendarSubjectFields,
        cluster: z.string().optional(),
        certainty: z.enum(['certain', 'possible']),
        date: date.describe('The earliest of dates.'),
        dates: z.object({ supportEnds: date, retires: date, imagesRemoved: date, convertedFrom: date }).partial(),
        detail: z.string().optional(),
        remediations: z.array(
          z.object({
            step: z.string(),
            firstRelease: z
              .string()
              .nullable()
              .describe(
                'The first azurerm release on which the step keeps the cluster, any, or null if none is known.',
              ),
          }),
        ),
        sources: stringArray,
      }),
    )
    .describe('Soonest first.'),
  notes: stringArray,
})

const rollout = z.object({
  group: z.string().describe('Equal for the roots that one patch run upgrades together.'),
  steps: z.array(z.object({ version, kind: z.enum(['upgrade', 'migration', 'committed']) })),
  patchArguments: stringArray.describe('Quoted for the shell.'),
  copiesModules: z.boolean(),
  program: z.string(),
  isTerragrunt: z.boolean(),
  lockedAddress: z.string().optional(),
  needsPlatformChecksums: z.boolean(),
  hasOtherProviders: z.boolean(),
  environments: z.array(
    z.object({
      name: z.string(),
      workspace: z.string().optional(),
      unknownSelector: z.enum(['backend-config', 'workspace']).optional(),
      variableFiles: stringArray.describe('Relative to the root.'),
      variableNames: stringArray.describe('The variables whose values are in no variable file.'),
    }),
  ),
  followUps: z.array(followUp).describe('The ignore_changes items that the patches add.'),
})

const root = z.object({
  path: z.string(),
  current: z.object({
    version,
    source: z.enum(['flag', 'lock', 'inferred']),
    ref: z.string().optional().describe('The git ref that it was read at, if the working tree has moved on.'),
    workingTreeVersion: version.optional().describe('With ref: the release that isAtRisk refers to.'),
    evidence,
    isAtRisk: z.boolean().describe('It has a certain blocking finding as it stands.'),
    oldestPossible: version.optional(),
  }),
  provider,
  pins: z
    .array(
      z.object({ file: z.string(), line: position, constraint: z.string(), moduleLocation: z.string().optional() }),
    )
    .describe('A pin of a registry or git module is located at the call, and has a moduleLocation.'),
  remoteModules: z
    .array(z.object({ source: z.string(), directory: z.string(), file: z.string(), line: position }))
    .optional()
    .describe(
      'The registry and git modules that were read, each with the call in the repository that brings it in. directory is where init installs it.',
    ),
  environments: z.array(z.object({ name: z.string(), hasState: z.boolean() })),
  findings: z.array(finding),
  releases: z.array(z.object({ versions: z.array(version), verdict, findings: findingKeys })).describe('Oldest first.'),
  candidates: z
    .array(candidate)
    .describe('Releases that were recommended, tried or named, or that come closest to being safe.'),
  recommendation: z
    .object({ version, verdict, evidence, path: z.array(version), reason: z.string(), heldBackBy: findingKeys })
    .nullable(),
  firstFailing: version.optional(),
  followUps: z.array(followUp).optional().describe('The ignore_changes items that earlier patches added.'),
  calendar: rootCalendar.optional().describe('Kubernetes support and retirements, which set no verdict.'),
  rollout: rollout.optional().describe('What --format runbook needs beyond the verdict.'),
  sharesModulesWith: stringArray,
  notes: stringArray,
})

const checkedPlan = z
  .object({
    file: z.string(),
    usesAzurerm: z.boolean().describe('If false, the azurerm release in the report has no meaning.'),
    instanceCount: z.int(),
    otherChanges: z.array(change).describe('The changes that are not findings.'),
    moved: stringArray,
    imported: stringArray,
    forgotten: stringArray,
    drifted: stringArray,
  })
  .describe('The saved plan that aks-upgrade check judged.')

export const reportSchema = z
  .object({
    schemaVersion: z.literal(1),
    matrix: z.object({ date: z.string(), newestRelease: version, provider }),
    calendar: z.object({ date, today: date, isStale: z.boolean() }).optional(),
    directory: z.string().describe('The workspace, relative to the repository root. Other paths are relative to it.'),
    to: z.string().nullable(),
    assumesEdits: z.boolean(),
    base: z.string().optional(),
    shard: z.object({ index: position, count: position }).optional(),
    plan: checkedPlan.optional(),
    roots: z.array(root),
    unreadable: z.array(z.object({ path: z.string(), message: z.string(), nextStep: z.string(), ...locationFields })),
    notes: stringArray,
  })
  .meta({ title: 'aks-upgrade report' }) satisfies z.ZodType<Report>

/** Returns the published JSON Schema. It allows additional properties, since version 1 may gain fields. */
export function createReportJsonSchema(): object {
  return z.toJSONSchema(reportSchema, { io: 'input', target: 'draft-7' })
}
