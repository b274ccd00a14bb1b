import type { RuleEdit } from '../../matrix/entries/model.ts'
import type { DraftBlock } from '../draft/items.ts'
import {
  applyAddBlockEdit,
  applyIgnoreEdit,
  applyConditionalRemovalEdit,
  applyRemoveEdit,
  applySetEdit,
  applyToBlocksEdit,
} from './blocks.ts'
import type { StepContext } from './context.ts'
import { applyMapEdit } from './map.ts'
import { applyMoveEdit } from './move.ts'
import { applyToArgumentEdit } from './to-argument.ts'
import { applyToDynamicEdit } from './to-dynamic.ts'
import { applyDefaultEdit, applyFromStateEdit } from './write-value.ts'

/** Applies one edit step to a resource's `body`. References and state are updated separately. */
export function applyEditToBody(body: DraftBlock, edit: RuleEdit, context: StepContext): DraftBlock {
  switch (edit.kind) {
    case 'move':
      return applyMoveEdit(body, edit, context)
    case 'map':
      return applyMapEdit(body, edit, context)
    case 'default':
      return applyDefaultEdit(body, edit, context)
    case 'fromState':
      return applyFromStateEdit(body, edit, context)
    case 'set':
      return applySetEdit(body, edit, context)
    case 'remove':
      return applyRemoveEdit(body, edit, context)
    case 'keepIf':
      return applyConditionalRemovalEdit(body, edit, context)
    case 'addBlock':
      return applyAddBlockEdit(body, edit, context)
    case 'toBlocks':
      return applyToBlocksEdit(body, edit, context)
    case 'toDynamic':
      return applyToDynamicEdit(body, edit, context)
    case 'toArgument':
      return applyToArgumentEdit(body, edit, context)
    case 'ignore':
      return applyIgnoreEdit(body, edit, context)
    case 'reads':
    case 'nowObject':
    case 'nowSet':
    case 'nowSensitive':
      return body
  }
}
