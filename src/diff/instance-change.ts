import type { FileLocation } from '../errors.ts'
import type { Value } from '../hcl/evaluator/value.ts'

/** The weakest evidence that confirms or refutes the `action` of a change. */
export type RequiredEvidence = 'static-diff' | 'offline-plan' | 'live-plan'

/** What one changed argument, or the presence of an instance, does to that instance. */
export interface InstanceChange {
  /** In the new configuration, or in the old one for a deletion. */
  address: string
  action: 'create' | 'update' | 'expose' | 'rotate' | 'replace' | 'delete'
  /** The dotted path of the argument. Empty for a creation or a deletion. */
  path: string
  /** Undefined if the resource's provider has no catalog, so that no evidence is sufficient. */
  requiredEvidence?: RequiredEvidence
  /** For a changed argument: whether both of its values are known and differ. */
  isCertain?: boolean
  /** True if the argument is unchanged, but reads a data source that another change defers until the apply. */
  isFromDeferredRead?: boolean
  /** True for a deletion that has no effect outside the state. A module upgrade still writes a `moved` block for it. */
  isInert?: boolean
  location?: FileLocation
  /** True if `location` is in the old configuration, since the new one lacks the instance. */
  isInOldRoot?: boolean
  /** Set if a `moved` block gives the instance another resource type. */
  previousType?: string
  /** The deployed and the planned value of the argument. They may be secrets. */
  values?: { before: Value; after: Value; isFromState?: boolean }
}
