import type { ValueObject } from '../../hcl/evaluator/value.ts'
import type { EntryEffect } from '../../matrix/entries/model.ts'

/**
 * The attributes of one resource instance before and after a change, in the shape of state and of a plan's JSON: a
 * nested block is a list of objects. A value that is not known is an `Unknown`, and is unchanged if both sides hold
 * the same `Unknown` object.
 */
export interface AttributeChange {
  address: string
  /** Undefined if the change creates the instance. */
  before?: ValueObject
  after: ValueObject
  /** Whether the change deletes the instance and creates it again. */
  isReplaced?: boolean
}

export interface ClusterChange {
  /** Undefined if the cluster of `pools` is managed elsewhere. */
  cluster?: AttributeChange
  /** The node pool resources that exist after the change, including unchanged ones. */
  pools: AttributeChange[]
}

/** An upgrade rule or a retirement that a change violates. */
export interface CalendarViolation {
  /** One of `CALENDAR_RULE_IDS`, or `retirement/` and the id of a retirement. */
  id: string
  address: string
  /** The dotted path of the argument that causes the violation. */
  path: string
  /** Contains no attribute value other than Kubernetes versions and values that the calendar names. */
  title: string
  manual: string
  effect: Extract<EntryEffect, 'apply-fails' | 'replace' | 'silent-change'>
  /** False if the violation is inferred or depends on an unknown value, so that it needs review. */
  isCertain: boolean
  sources: string[]
}
