import type { EntryClass, EntryEffect } from '../matrix/entries/model.ts'
import type { PlannedChange } from '../trial/model.ts'
import type { EvidenceLevel } from '../verdict/evidence.ts'
import type { Impact } from '../verdict/impact.ts'
import type { Verdict } from '../verdict/verdict.ts'
import type { CalendarDates, RootCalendar } from './calendar/model.ts'

// The JSON report. Paths are relative to the workspace directory, with forward slashes.

export interface Finding {
  /** Unique within its root, and the same from run to run. */
  key: string
  id: string
  title: string
  certainty: 'certain' | 'possible'
  class: EntryClass
  effect: EntryEffect
  impact: Impact
  file: string
  line: number
  column: number
  endLine: number
  endColumn: number
  /** The affected instances and their environments. */
  addresses: string[]
  environments: string[]
  /** The inclusive ranges of assessed releases that the finding affects. */
  releases: { first: string; last: string }[]
  affectsCurrent: boolean
  /** The first release after the fault, if there is one. */
  fixedIn?: string
  /** The inputs that would confirm or refute a possible finding. */
  settledBy: { kind: 'variable' | 'state' | 'from' | 'other'; name: string }[]
  /** The consequence is inferred from the provider's code; nobody has reported it. */
  isInferred: boolean
  detail?: string
  workaround?: string
  /** The manual step. It may have several lines and contain HCL. */
  manual?: string
  followUp?: string
  /** The finding blocks only because no edit is assumed: `patch` has an edit for it. */
  isFixedByPatch?: boolean
  /** With `--base`: the release of the companion provider that the finding concerns. */
  companion?: { provider: string; version: string }
  /** With `--base`: a risk at the ref that the working tree no longer has. */
  isFixedByChange?: boolean
  /** The `reason` of the matching waiver. */
  waiver?: string
  /** The source of the installed module that contains the finding. */
  module?: string
  /** The file and line within that module's package. `file` and `line` locate the call. */
  moduleLocation?: string
  /** The inputs of the call that feed the arguments in question. */
  moduleInputs?: string[]
  sources: string[]
}

/** Consecutive releases with the same verdict for the same reasons. */
interface ReportedVerdictRange {
  versions: string[]
  verdict: Verdict
  /** Keys of the findings that set the verdict or need an edit. */
  findings: string[]
}

export interface ReportedDiagnostic {
  message: string
  address?: string
  addresses?: string[]
  count?: number
  file?: string
  line?: number
  /** As in `Finding`. */
  moduleLocation?: string
}

export type ReportedChange = Omit<PlannedChange, 'location'> &
  Pick<ReportedDiagnostic, 'file' | 'line' | 'moduleLocation'>

export interface TrialReport {
  environment: string
  outcome: 'passed' | 'failed' | 'inconclusive' | 'unavailable'
  evidence: EvidenceLevel
  tool: string
  errors: ReportedDiagnostic[]
  changes: ReportedChange[]
  existingErrors: ReportedDiagnostic[]
  pendingChanges: ReportedChange[]
  madeUp: string[]
  notes: string[]
}

/** A new version of a registry or git module, and the location of its call. */
export interface ReportedModuleMove {
  /** Such as `module.aks`; empty for the source of a Terragrunt unit. */
  address: string
  source: string
  /** Registry versions or git refs. */
  from: string
  to: string
  file: string
  line: number
}

/** A release that was recommended, tried or requested, or else the one with the best verdict. */
export interface CandidateRelease {
  version: string
  verdict: Verdict
  evidence: EvidenceLevel
  /** Addresses that a trial or the static diff finds replaced or deleted. */
  replaces: string[]
  /** Keys of every finding that affects this release. */
  findings: string[]
  trials: TrialReport[]
  /** The limits of the evidence, one sentence each. */
  notChecked: string[]
  /** The module versions that the verdict assumes, or with `--base` those that the change moves. */
  moduleMoves?: ReportedModuleMove[]
  providerMoves?: ReportedProviderMove[]
}

export interface Recommendation {
  version: string
  verdict: Verdict
  evidence: EvidenceLevel
  /** The releases to apply in turn, ending with `version`. */
  path: string[]
  reason: string
  /** Keys of the findings that block the later releases in range. */
  heldBackBy: string[]
}

/** An `ignore_changes` member that a patch added, for one resource instance. */
export interface ReportedFollowUp {
  /** The matrix entry whose edit added it. */
  id: string
  address: string
  environment: string
  /** The dotted path of the ignored argument. */
  argument: string
  file: string
  line: number
  /** The comment above it. */
  reason: string
  /** A shell command that prints the deployed value. Absent if the member has to stay. */
  command?: string
  /** Whether state shows the value, so that `patch` can write it and remove the member. */
  isResolvable: boolean
}

/** A provider besides the assessed one that a change moves. `from` and `to` are releases or constraints. */
export interface ReportedProviderMove {
  name: string
  from: string
  to: string
}

/** One deployment of a root, and how a command selects it. */
export interface RolloutEnvironment {
  name: string
  /** The value of `TF_WORKSPACE`, if one is needed. */
  workspace?: string
  /** What the user must supply to reach this environment's state, if no file of the repository shows it. */
  unknownSelector?: 'backend-config' | 'workspace'
  /** The values of `-var-file`, relative to the root. */
  variableFiles: string[]
  /** The variables whose values are in no variable file. */
  variableNames: string[]
}

/** What the runbook needs beyond the verdict. */
export interface RootRollout {
  /** Equal for the roots that one `patch` run upgrades together. */
  group: string
  /** `committed`: the working tree already holds the step. Every other step is one patch file. */
  steps: { version: string; kind: 'upgrade' | 'migration' | 'committed' }[]
  /** The further arguments of `patch`, quoted for the shell. */
  patchArguments: string[]
  copiesModules: boolean
  program: string
  isTerragrunt: boolean
  /** The provider's address in the lock file, if it has an entry. */
  lockedAddress?: string
  needsPlatformChecksums: boolean
  hasOtherProviders: boolean
  environments: RolloutEnvironment[]
  /** The `ignore_changes` members that the patches add. */
  followUps: ReportedFollowUp[]
}

export interface RootReport {
  path: string
  /** As in `Report.matrix`. */
  provider?: string
  current: {
    version: string
    source: 'flag' | 'lock' | 'inferred'
    /** The git ref that `source` was read at, if the working tree has moved to another release or module version. */
    ref?: string
    /** With `ref`, the release that the working tree selects. `isAtRisk` then refers to it. */
    workingTreeVersion?: string
    evidence: EvidenceLevel
    /** Whether a certain blocking finding affects the current release. */
    isAtRisk: boolean
    /** The oldest compatible release, if `version` was inferred from several. */
    oldestPossible?: string
  }
  /** A pin of a registry or git module is located at the call, and has a `moduleLocation`. */
  pins: { file: string; line: number; constraint: string; moduleLocation?: string }[]
  /** The registry and git modules that were read, each with the location of its outermost call in the repository. */
  remoteModules?: { source: string; directory: string; file: string; line: number }[]
  environments: { name: string; hasState: boolean }[]
  findings: Finding[]
  /** Every release in range, oldest first. */
  releases: ReportedVerdictRange[]
  candidates: CandidateRelease[]
  recommendation: Recommendation | null
  /** The first release whose trial fails, if bisection found one. */
  firstFailing?: string
  /** Absent if there is none. */
  followUps?: ReportedFollowUp[]
  /** Kubernetes support and retirements, which set no verdict. Absent if nothing in the root has either. */
  calendar?: RootCalendar
  /** Computed only for the formats `json` and `runbook`. */
  rollout?: RootRollout
  /** Other roots that call one of its local modules. */
  sharesModulesWith: string[]
  /** One sentence each: releases that could not be installed, and the like. */
  notes: string[]
}

export interface UnreadableRoot {
  path: string
  message: string
  nextStep: string
  file?: string
  line?: number
}

/** The saved plan that `check` judged. Its harmful changes are the findings of the report's only root. */
export interface CheckedPlan {
  file: string
  /** If false, the azurerm release in the report has no meaning. */
  usesAzurerm: boolean
  /** The number of managed resource instances, unchanged ones included. */
  instanceCount: number
  otherChanges: ReportedChange[]
  // The addresses of state operations, and of the objects that the refresh changed.
  moved: string[]
  imported: string[]
  forgotten: string[]
  drifted: string[]
}

export interface Report {
  schemaVersion: 1
  /** `provider` is the name of the provider that the report's releases belong to. Absent for the primary provider. */
  matrix: { date: string; newestRelease: string; provider?: string }
  calendar?: CalendarDates
  /** The workspace directory relative to the repository root; `.` if they are the same. */
  directory: string
  /** The value of `--to`, or null. */
  to: string | null
  /** Whether verdicts assume the edits. False with `--no-edits` and `--base`. */
  assumesEdits: boolean
  /** The value of `--base`. */
  base?: string
  /** `--shard`; `index` starts at 1. */
  shard?: { index: number; count: number }
  plan?: CheckedPlan
  roots: RootReport[]
  unreadable: UnreadableRoot[]
  notes: string[]
}
