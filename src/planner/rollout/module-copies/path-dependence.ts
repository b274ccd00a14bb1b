import { walkBody, walkExpression } from '../../../hcl/walk.ts'
import { removeDuplicates } from '../../../lists.ts'
import { createReplacementEdit, escapeForFile, type FileEdit, getSpanText } from '../../../rewrite/file-edit.ts'
import type { ReleaseOrdinal } from '../../../versions/ordinal.ts'
import { diffEnvironments } from '../../base/compare-root.ts'
import type { WorkspaceOverlay } from '../../patches/workspace-overlay.ts'
import { findEnclosingCopy, type ModuleCopy } from './copy-names.ts'
import { listLocalNodes } from './retarget-sources.ts'

/** A different string for the same directory. As in a copy, the path changes and the files that it reaches do not. */
const EQUIVALENT_MODULE_PATH = '"${path.module}/."'

/** Lists the arguments, as `address.path`, whose values change because `path.module` differs in `copies`. */
export function listPathDependentArguments(
  overlay: WorkspaceOverlay,
  copies: ModuleCopy[],
  release: ReleaseOrdinal,
): string[] {
  const edits: FileEdit[] = []
  for (const { module } of overlay.roots.flatMap(listLocalNodes)) {
    for (const file of findEnclosingCopy(copies, module.directory) ? module.files : []) {
      walkBody(file.body, ({ value }) =>
        walkExpression(value, (expression) => {
          if (expression.kind === 'traversal' && getSpanText(file, expression) === 'path.module')
            edits.push(createReplacementEdit(file, expression, escapeForFile(file, EQUIVALENT_MODULE_PATH)))
        }),
      )
    }
  }
  if (edits.length === 0) return []
  const moved = overlay.clone()
  moved.apply(edits)
  const changes = overlay.roots.flatMap((root, index) => diffEnvironments(root, moved.getRoot(index), release))
  return removeDuplicates(changes.map(({ address, path }) => (path ? `${address}.${path}` : address)))
}
