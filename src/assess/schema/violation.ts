import type { Unknown } from '../../hcl/evaluator/value.ts'
import type { BlockInstance } from '../../rewrite/draft/block-instances.ts'
import type { UndeletedDraftItem } from '../../rewrite/draft/items.ts'

/** A resource instance that one period of a constraint rejects. */
export interface Violation {
  blockInstance: BlockInstance
  /** The argument or block at fault. Undefined if one is missing. */
  item?: UndeletedDraftItem
  /** Set if the violation depends on an unknown value. */
  unknown?: Unknown
  manual: string
}
