import type { IsoDate } from '../iso-date.ts'
import type { ProgressOptions } from '../progress.ts'
import type { CatalogProvider } from '../providers.ts'
import type { TrialMode, TrialProgress } from '../trial/model.ts'
import type { ModuleFetchResult, WorkspaceOptions } from '../workspace/model.ts'

export interface ProjectOptions extends Omit<WorkspaceOptions, 'isNestedBlock' | 'getAttributeType'> {
  directory: string
  matrixFiles?: string[]
  /** Selects shard `index` of `count`; `index` starts at 1. */
  shard?: { index: number; count: number }
  /** A git ref that holds the deployed configuration. The working tree is then assessed without edits. */
  base?: string
  /** The date for calendar rules. By default, the current date. */
  today?: IsoDate
  /** The cache of fetched modules. Projects that share the map fetch each module once. */
  fetches?: Map<string, ModuleFetchResult>
}

export interface EditChoices {
  /** Assess a change of the pins alone, without edits. */
  noEdits?: boolean
  /** Ids of the entries whose edits are skipped. */
  leaveOut?: string[]
  /** Ids of the entries whose optional edits are applied. */
  accept?: string[]
  /** Skip the advice rules, since no output will show their findings. */
  skipsAdvice?: boolean
  /** Whether no patch follows the report, so that what only edits need can be freed. */
  isReportOnly?: boolean
}

export interface PlanOptions extends EditChoices, ProgressOptions {
  from?: string
  /** The git ref that holds the release in use. By default, the merge base with the default branch. */
  fromRef?: string
  to?: string
  /** With `--base`: `--from` and `--to`, if `--provider` names a companion provider. */
  companionFlags?: Pick<PlanOptions, 'from' | 'to'> & { provider: CatalogProvider }
  stepwise?: boolean
  /** Give the patched roots their own copy of each edited module that other roots use. */
  copySharedModules?: boolean
  /** Undefined means offline if Terraform is installed, and otherwise none. */
  trial?: TrialMode | 'none'
  /** `--pull-state`: read the state of each environment that has none from its backend. */
  pullsState?: boolean
  /** `--require-state`: an environment without state needs review. */
  requiresState?: boolean
  executable?: string
  timeoutSeconds?: number
  cacheDirectory: string
  onProgress?: (progress: TrialProgress) => void
}

/** A flag's name, without dashes, and its value if it takes one. */
export type CommandFlag = [name: string, value?: string]
