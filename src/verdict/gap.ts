import type { FileLocation } from '../errors.ts'
import type { VerdictScope } from './scope.ts'

/** Whether each kind of gap prevents a safe verdict. A blocking kind is also the finding id that a waiver names. */
const IS_BLOCKING_BY_KIND = {
  /** A module, file or state of the root could not be read, or belongs to something else. */
  'unread-configuration': true,
  /** A variable file, Terraform workspace or Terragrunt file may supply values to the root and was not evaluated. */
  'unevaluated-values': true,
  /** State differs from the evaluated configuration, so the deployment has input values that were not supplied. */
  'state-contradicts-values': true,
  /** A trial was requested, and produced no plan of the cluster for the baseline or for the target. */
  'missing-plan': true,
  /** The release is newer than every release in the matrix, and no plan completed on it. */
  'newer-than-matrix': true,
  'older-than-matrix': true,
  'earlier-major': true,
  /** Every release in range is earlier than the current release, which has no blocking finding. */
  'unnecessary-downgrade': true,
  /** A trial would create a resource that the change does not add. */
  'unexpected-creation': true,
  /** With `--base`, something changes and neither the static diff nor a plan shows the effect. */
  'unjudged-change': true,
  /** A provider that has no catalog changes its major version. */
  'uncatalogued-provider': true,
  /** A release needs another version of a module, and that could not be listed, fetched or run. */
  'unavailable-module-version': true,
  /** A new version of a module updates or creates a resource, and no input of the call asks for that. */
  'module-changes-deployment': true,
  /** The patch edits a shared file that another root needs unchanged. */
  'shared-file-conflict': true,
  /** `--pull-state` or `--require-state` is set, and an environment has no state. */
  'missing-state': true,
  /** A saved plan does not cover every resource, as after `-target`. */
  'incomplete-plan': true,
  /** A state exists and could not be used, such as an encrypted one. */
  'unread-state': false,
} as const satisfies Record<string, boolean>

export type GapKind = keyof typeof IS_BLOCKING_BY_KIND

export const GAP_KINDS = Object.keys(IS_BLOCKING_BY_KIND) as GapKind[]

/** An input or check that a verdict depends on and that was not examined. */
export interface Gap {
  kind: GapKind
  scope: VerdictScope
  /** One sentence that states what was not examined, and why. Never contains a secret. */
  reason: string
  /** The action that closes the gap. */
  nextStep: string
  location?: FileLocation
}

export function isBlockingGap({ kind }: Pick<Gap, 'kind'>): boolean {
  return IS_BLOCKING_BY_KIND[kind]
}
