import { sortByPath } from '../../lists.ts'
import {
  FILE_MODES,
  type FileChange,
  type FileContent,
  type FileMode,
  isSameContent,
  readFileEntry,
} from '../../rewrite/file-change.ts'

export interface FileEntry extends Pick<FileChange, 'copiedFrom'> {
  content: FileContent
  mode: FileMode
  /** For a file that is edited in place, its text when it was loaded. */
  originalText?: string
}

/** The paths at which a tree differs from the working tree. A deleted file maps to undefined. */
export type FileTree = Map<string, FileEntry | undefined>

export function createEditedEntry(path: string, originalText: string, content: string): FileEntry {
  return { content, originalText, mode: readFileEntry(path)?.mode ?? FILE_MODES.regular }
}

/** Lists the changes from `earlier` to `later`. A path that a tree lacks is read from disk. */
export function diffFileTrees(earlier: FileTree, later: FileTree): FileChange[] {
  const changes = [...new Set([...earlier.keys(), ...later.keys()])].map((path): FileChange => {
    const getEntry = (tree: FileTree): FileEntry | undefined => (tree.has(path) ? tree.get(path) : readFileEntry(path))
    const [before, after] = [getEntry(earlier), getEntry(later)]
    const isCreated = !before || before.mode === FILE_MODES.symlink
    return {
      path,
      before: (earlier.has(path) ? undefined : after?.originalText) ?? before?.content,
      after: after?.content,
      beforeMode: before?.mode,
      afterMode: after?.mode,
      copiedFrom: isCreated ? after?.copiedFrom : undefined,
    }
  })
  return sortByPath(changes.filter(({ before, after }) => !isSameContent(before, after)))
}
