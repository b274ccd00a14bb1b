import type { CalendarViolation } from '../assess/calendar/model.ts'
import type { FileLocation } from '../errors.ts'
import type { ValueObject } from '../hcl/evaluator/value.ts'
import type { IsoDate } from '../iso-date.ts'
import type { EvidenceLevel } from '../verdict/evidence.ts'
import type { Gap } from '../verdict/gap.ts'
import type {
  Environment,
  ModuleFetchResult,
  RemoteModuleCall,
  Root,
  State,
  StateInstance,
} from '../workspace/model.ts'
import type { ModuleVersion } from '../workspace/modules/remote-source.ts'

export type TrialMode = 'offline' | 'live'

/** Returns a resource's `attributes` as a refresh by the target release would store them. */
export type AttributeMigration = (subject: string, attributes: ValueObject) => ValueObject

/** Returns `instance` as state holds it once it is imported as the successor of its type, or else `instance` itself. */
export type InstanceMigration = (instance: StateInstance) => StateInstance

export interface AttributeMigrator {
  migrateAttributes: AttributeMigration
}

export interface TrialRequest extends AttributeMigrator {
  /** The configuration in use and its release. The trial overrides the pins and the lock file in its copies. */
  current: { root: Root; version: string }
  /** The configuration to try, with edits applied. The in-memory text of its files is used, not the files on disk. */
  target: { root: Root; version: string }
  /** A name among `environments` of both roots. */
  environment: Environment['name']
  /** Absent if no resource changes type. */
  migrateInstance?: InstanceMigration
  /** Changes whenever `migrateAttributes` would, as when a user's matrix changes. Part of the cache key. */
  migrationKey?: string
  /** The date on which a live plan is assessed against the AKS calendar. */
  today?: IsoDate
}

export interface TrialDiagnostic {
  /** Free of secrets and of sandbox paths. */
  message: string
  address?: string
  /** Every instance that has this error at this location, if there are several. `address` is the first. */
  addresses?: string[]
  /** How often Terraform reported it, if more than once. */
  count?: number
  /** The location in the workspace, not in the copy. */
  location?: FileLocation
}

export interface PlannedChange {
  address: string
  /** `rotate` is an in-place update that rebuilds a node pool. `expose` lifts an access control setting. */
  action: 'replace' | 'delete' | 'create' | 'rotate' | 'expose' | 'update'
  /** The arguments that force the action or differ. `before` and `after` are omitted unless they are safe to show. */
  arguments: { path: string; before?: string; after?: string }[]
  location?: FileLocation
}

export interface TrialResult {
  /**
   * `passed`: the target did as well as the current release; `changes` may still be harmful. `failed`: it has errors
   * that the current release does not. `inconclusive`: the two could not be compared. `unavailable`: the target cannot
   * be installed.
   */
  outcome: 'passed' | 'failed' | 'inconclusive' | 'unavailable'
  /**
   * The level that the comparison reached; `matrix` if it gave no evidence. Unless `outcome` is `failed`, a plan level
   * means that every cluster and node pool was planned, and any lower level comes with a `missing-plan` gap.
   */
  evidence: EvidenceLevel
  /** The level that the current release reached alone. */
  currentEvidence: EvidenceLevel
  /** Only the errors that the upgrade introduces. */
  errors: TrialDiagnostic[]
  changes: PlannedChange[]
  /** The errors that the current release already reports. */
  existingErrors: TrialDiagnostic[]
  pendingChanges: PlannedChange[]
  /** The names of the variables, data sources and files that were given placeholder values. */
  madeUp: string[]
  /** Blocks and modules that were not tried, because they fail already or cannot be read. `notes` lists them too. */
  leftOut?: string[]
  /** The reasons why this trial is not evidence, and the parts that it could not check. */
  gaps: Gap[]
  /** Why a plan was not reached, and what else the trial could not check; one sentence each. */
  notes: string[]
  /** Undefined unless a live plan without placeholder values was assessed against the AKS calendar. */
  calendarViolations?: CalendarViolation[]
  /** For a live plan, each deployed instance as the target read it from Azure, by address. Contains secrets. */
  refreshedAttributes?: Map<string, ValueObject>
  /** Such as `Terraform 1.15.5`. */
  tool: string
  isCached: boolean
}

export interface TrialProgress {
  root: string
  environment: string
  version: string
  stage: 'waiting' | 'init' | 'validate' | 'plan' | 'done'
}

export interface TrialOptions {
  mode: TrialMode
  /** `--terraform`: a name or path. Otherwise what Terragrunt runs for a unit, or `terraform`, then `tofu`, on PATH. */
  executable?: string
  cacheDirectory: string
  /** For each Terraform command. */
  timeoutSeconds: number
  signal?: AbortSignal
  onProgress?: (progress: TrialProgress) => void
}

export interface NewestRelease {
  /** Undefined if no release is known to meet the constraints. */
  version: string | undefined
  /** False if the registry or mirror did not list its releases, so that `version` is only the newest cached one. */
  isConfirmed: boolean
}

/** The release versions of a module, oldest first, or the reason why its host did not list them. */
export type ModuleVersionListing = { versions: ModuleVersion[] } | { failure: string }

export interface TrialRunner {
  /**
   * Safe to call concurrently. If `current` and `target` have the same root and release, only that release is tried.
   */
  run(request: TrialRequest): Promise<TrialResult>
  /** The checksums that a real `init` records for a release; undefined if it cannot be installed. */
  getReleaseHashes(root: Root, version: string): Promise<string[] | undefined>
  /** The first of `versions` that can be installed. Each descending run of versions costs about one `init`. */
  findFirstInstallable(root: Root, versions: string[]): Promise<string | undefined>
  /**
   * The newest azurerm release in the user's registry or mirror that meets all `constraints`, such as `['> 5.2.0']`.
   * It costs one `init`, which downloads only a release that the cache lacks.
   */
  findNewestRelease(root: Root, constraints: string[]): Promise<NewestRelease>
  /** Fetches a registry or git module and the modules that it calls. Their files remain until the process exits. */
  fetchModule(call: RemoteModuleCall): Promise<ModuleFetchResult>
  /** Empty for a source without versions: an archive, a branch or a commit. */
  listModuleVersions(call: RemoteModuleCall): Promise<ModuleVersionListing>
  /** The name and version of the program that runs the trials of `root`. */
  getToolVersion(root: Root): Promise<{ name: string; version: string }>
  /** Live only: the state in an initialised root's backend. Otherwise the `reason` why none can be read safely. */
  pullState(root: Root, environment: Environment): Promise<State | { reason: string }>
  /** Stops every process and removes every private directory. */
  close(): Promise<void>
}
