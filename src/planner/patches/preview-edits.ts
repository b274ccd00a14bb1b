import { iterateWithProgress, type ProgressOptions, yieldToEventLoop } from '../../progress.ts'
import { formatDiffPreview } from '../../rewrite/patch/format-patch.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import type { Project } from '../project.ts'
import { listRootEdits, type RootEdit } from './root-edits.ts'

/** A diff costs as much as a patch, so each edit starts with those of only this many roots. */
const INITIAL_PREVIEW_ROOT_COUNT = 3

export interface EditPreview extends Pick<RootEdit, 'id' | 'title' | 'isOffered'> {
  /** One for each previewed root, relative to the preceding edits. Roots that share a module may have the same. */
  diffs: string[]
  /** The other roots in which the entry matches. */
  pendingRoots: Root[]
}

function formatEditDiff({ workspace }: Project, edit: RootEdit): string {
  return formatDiffPreview(edit.computeChanges(), workspace.repository)
}

/** Returns every edit that `version` needs in any of `roots`, with the diffs of its first few roots. */
export async function previewEdits(
  project: Project,
  roots: Root[],
  version: string,
  options: ProgressOptions = {},
): Promise<EditPreview[]> {
  const previews = new Map<string, EditPreview>()
  for await (const root of iterateWithProgress('previewing', roots, options)) {
    for (const edit of listRootEdits(project, root, parseOrdinal(version))) {
      const { id, title, isOffered } = edit
      const preview = previews.get(id) ?? { id, title, isOffered, diffs: [], pendingRoots: [] }
      if (preview.diffs.length === INITIAL_PREVIEW_ROOT_COUNT) {
        preview.pendingRoots.push(root)
        continue
      }
      await yieldToEventLoop(options.signal)
      const diff = formatEditDiff(project, edit)
      if (diff) previews.getOrInsert(id, preview).diffs.push(diff)
    }
  }
  return [...previews.values()]
}

/** Returns `preview` with the diffs of its `pendingRoots`. */
export async function completeEditPreview(
  project: Project,
  preview: EditPreview,
  version: string,
  options: ProgressOptions = {},
): Promise<EditPreview> {
  const diffs = [...preview.diffs]
  for await (const root of iterateWithProgress('previewing', preview.pendingRoots, options)) {
    const edits = listRootEdits(project, root, parseOrdinal(version)).filter(({ id }) => id === preview.id)
    diffs.push(...edits.map((edit) => formatEditDiff(project, edit)).filter(Boolean))
  }
  return { ...preview, diffs, pendingRoots: [] }
}
