import type { RequiredEvidence } from '../diff/instance-change.ts'
import type { InstanceMigration } from '../trial/model.ts'
import type { VerdictScope } from '../verdict/scope.ts'
import type { RangedFinding } from './findings/ranged-findings.ts'
import type { ReportedModuleMove, ReportedProviderMove } from './result.ts'

/** A root, provider or resource instance that differs between two versions of a root. */
export interface ChangedScope {
  scope: VerdictScope
  /** Undefined if no evidence can show the effect of the change. */
  requiredEvidence?: RequiredEvidence
}

/** The differences between a root and its version at `--base` or before a module upgrade, other than azurerm's. */
export interface BaseComparison {
  changedScopes: ChangedScope[]
  findings: RangedFinding[]
  /** The instances that the working tree adds. */
  createdAddresses: string[]
  /** The instances that the working tree replaces or deletes. */
  destroyedAddresses: string[]
  /** The environments that the change adds. They are not compared with the ref. */
  newEnvironments: string[]
  moduleMoves?: ReportedModuleMove[]
  /** The other providers whose release or constraints change. */
  providerMoves?: ReportedProviderMove[]
  notes: string[]
  /** Present if the working tree imports resources as the successors of their types. */
  migrateInstance?: InstanceMigration
}
