import { UserError } from '../../errors.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import type { Root, Workspace } from '../../workspace/model.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import { diffEnvironments } from '../base/compare-root.ts'
import { createRootBaseline } from '../root-assessment.ts'
import { listModuleMoves } from './moved-calls.ts'

/** Whether `texts`, the module edits of other roots, may change what `root` deploys. True if `root` cannot be read. */
export function isRootChangedByModuleEdits(
  matrix: Matrix,
  { root, workspace }: { root: Root; workspace: Workspace },
  texts: ReadonlyMap<string, string>,
): boolean {
  const isChanged = catchUserError(() => {
    const editedRoot = workspace.reload(root, texts)
    const { release } = createRootBaseline(matrix, root, undefined).current
    return (
      editedRoot.gaps.some(({ kind }) => kind === 'unread-configuration') ||
      listModuleMoves(root, editedRoot, root, workspace.directory).length > 0 ||
      diffEnvironments(root, editedRoot, release).length > 0
    )
  })
  return isChanged instanceof UserError || isChanged
}
