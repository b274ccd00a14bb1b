import type { UnknownCause } from '../hcl/evaluator/value.ts'
import type { SourceFile, Span } from '../hcl/syntax.ts'
import type { MatrixEntry, MatrixRule } from '../matrix/entries/model.ts'
import type { BlockInstance, DeployedInstance } from '../rewrite/draft/block-instances.ts'
import type { DraftBlock } from '../rewrite/draft/items.ts'
import type { ReferenceChange } from '../rewrite/references/change.ts'
import type { DraftReference } from '../rewrite/references/draft.ts'
import type { EnumMapping } from '../rewrite/steps/context.ts'
import type { Impact } from '../verdict/impact.ts'
import type { ReleaseOrdinal, ReleaseRange } from '../versions/ordinal.ts'
import type { Module, Resource } from '../workspace/model.ts'

/** A resource block, with the state and references that edits to it must keep consistent. */
export interface ResourceDraft {
  resource: Resource
  module: Module
  subject: string
  body: DraftBlock
  deployedInstances: DeployedInstance[]
  references: DraftReference[]
  /** The changes applied to `references`, in order. */
  referenceChanges: ReferenceChange[]
}

export interface UpgradeOptions {
  current: ReleaseOrdinal
  /** The oldest release that may be in use. Lower than `current` if the release in use is inferred. */
  oldest: ReleaseOrdinal
  /** The target releases to assess. */
  range: ReleaseRange
  /** Whether the configuration is already written for the target, so that only what the target rejects is rewritten. */
  isMigrated?: boolean
  /** Whether to skip advice and offered edits. */
  skipsAdvice?: boolean
  leaveOut?: readonly string[]
  accept?: readonly string[]
}

export interface SourceRange {
  file: SourceFile
  span: Span
}

/** A matrix entry that matches one resource block. */
export interface RuleMatch {
  entry: MatrixEntry
  rule?: MatrixRule
  draft: ResourceDraft
  /** The releases on which `entry` matches. */
  range: ReleaseRange
  impact: Impact
  isCertain: boolean
  /** The unknown inputs that make the match uncertain. */
  causes: readonly (UnknownCause | { kind: 'from'; name: string })[]
  blockInstances: BlockInstance[]
  /** The dotted argument paths that `entry` concerns. */
  paths: readonly string[]
  /** Absent if `paths` determine the location. */
  location?: SourceRange
  manual?: string
  followUp?: string
  enumMappings?: EnumMapping[]
}
