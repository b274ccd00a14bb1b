import { Unknown, type Value } from '../../hcl/evaluator/value.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import {
  type BlockInstance,
  type DeployedInstance,
  listBlockInstances,
  selectRelevantInstances,
} from '../draft/block-instances.ts'
import type { DraftArgument, DraftBlock } from '../draft/items.ts'
import { type ArgumentPath, updateBlocksAtPath } from '../draft/tree.ts'

/**
 * An unknown value that an edit step needed. `covered`: the edit is correct for any value. `unchecked`: no edit was
 * made.
 */
export interface UnresolvedInput {
  unknown: Unknown
  kind: 'covered' | 'unchecked' | 'review'
}

/** An argument whose enum value was mapped at the point of use, and could be mapped at its source literal instead. */
export interface EnumMapping {
  argument: DraftArgument
  mapValue: (text: string) => string
}

export interface StepContext {
  subject: string
  /** The release that makes the edit necessary. */
  release: ReleaseOrdinal
  deployedInstances: DeployedInstance[]
  /** The keys of the blocks that must not be edited. */
  skippedBlockKeys: ReadonlySet<number>
  isJson: boolean
  /** Whether `release` rejects the unedited configuration, which `ignore_changes` does not prevent. */
  isRejected: boolean
  unresolvedInputs: UnresolvedInput[]
  enumMappings: EnumMapping[]
  /** Set by a step that requires a manual action afterwards. */
  followUp?: string
  /** Set by a step that finds no behaviour-preserving edit. */
  failureReason?: string
}

/** Calls `updateBlock` for each block at `path`, with a lazy getter for the block's relevant instances. */
export function updateBlocksWithInstances(
  body: DraftBlock,
  path: ArgumentPath,
  context: StepContext,
  updateBlock: (block: DraftBlock, getBlockInstances: () => BlockInstance[], ancestors: DraftBlock[]) => DraftBlock,
): DraftBlock {
  let allInstances: BlockInstance[] | undefined
  return updateBlocksAtPath(body, path, context.skippedBlockKeys, (block, ancestors) => {
    const getBlockInstances = (): BlockInstance[] =>
      selectRelevantInstances(
        (allInstances ??= listBlockInstances(body, context.deployedInstances, path)).filter(
          (blockInstance) => blockInstance.block === block,
        ),
      )
    return updateBlock(block, getBlockInstances, ancestors)
  })
}

export function mayBeNull(value: Value): boolean {
  if (!(value instanceof Unknown)) return value === null
  return value.facts.oneOf ? value.facts.oneOf.includes(null) : !value.facts.isNotNull
}
