import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { FILE_MODES, readFileEntry } from '../../../rewrite/file-change.ts'
import { getRelativePath, isWithinDirectory, resolveRealPath } from '../../../workspace/files/paths.ts'
import type { Module, Root } from '../../../workspace/model.ts'
import { createEditedEntry, type FileEntry, type FileTree } from '../../patches/file-tree.ts'
import type { WorkspaceOverlay } from '../../patches/workspace-overlay.ts'
import {
  findEnclosingCopy,
  mapPathToCopy,
  type ModuleCopy,
  selectNewCopies,
  selectOutermostDirectories,
} from './copy-names.ts'
import { listSourceFiles, listSymlinks } from './directory-files.ts'
import { listLocalModuleDirectories, type OtherUsers } from './module-users.ts'
import { createRetargetEdits, listLocalNodes } from './retarget-sources.ts'

export interface CopyContext {
  repository: string
  /** From `formatCopySuffix`. */
  suffix: string
  users: OtherUsers
}

export interface CreatedCopies {
  copies: ModuleCopy[]
  files: FileTree
  /** The edited paths that stay as they are on disk, since their edits went to a copy. */
  divertedPaths: Set<string>
  /** The links to shared files that became regular files. */
  replacedLinks: { path: string; target: string }[]
  /** The shared files that would have to call a copy. */
  sharedCallerPaths: string[]
}

/** Selects the shared modules that `overlay` edits, and the shared modules that call them. */
function selectCopiedDirectories(
  overlay: WorkspaceOverlay,
  reusedCopies: ModuleCopy[],
  context: CopyContext,
): string[] {
  const { roots, texts } = overlay
  const nodes = roots.flatMap(listLocalNodes)
  const directories = listLocalModuleDirectories(roots)
  const isCopyable = (directory: string): boolean =>
    isWithinDirectory(context.repository, dirname(directory)) &&
    !roots.some((root) => isWithinDirectory(directory, root.directory)) &&
    context.users.isDirectoryShared(directory)
  const findOwner = (path: string): string | undefined =>
    directories
      .filter((directory) => isWithinDirectory(directory, path))
      .sort()
      .at(-1)
  const editedDirectories = new Set(texts.keys().map(findOwner))
  const isEdited = ({ directory }: Module): boolean =>
    !reusedCopies.some(({ copy }) => isWithinDirectory(copy, directory)) &&
    (editedDirectories.has(directory) || listSymlinks(directory).some(({ target }) => texts.has(target)))
  const selected = new Set(nodes.flatMap(({ module }) => (isEdited(module) ? module.directory : [])).filter(isCopyable))
  for (const directory of selected) {
    for (const { module, caller } of nodes) {
      const callerDirectory = caller?.node.module.directory
      if (callerDirectory && isWithinDirectory(directory, module.directory) && isCopyable(callerDirectory))
        selected.add(callerDirectory)
    }
  }
  return selectOutermostDirectories(selected)
}

function createCopyEntry(path: string, { texts, originalTexts }: WorkspaceOverlay): FileEntry {
  const { content, mode } = readFileEntry(path)!
  return {
    mode,
    content: texts.get(path) ?? content,
    copiedFrom: { path, content: originalTexts.get(path) ?? content },
  }
}

/** Lists the files of `roots` in `copies` that git ignores. A patch must not copy them, since they may hold secrets. */
export async function listUncopiedFiles(paths: string[], copies: ModuleCopy[]): Promise<string[]> {
  const copiedPaths = new Set((await Promise.all(copies.map(({ original }) => listSourceFiles(original)))).flat())
  return paths.filter(
    (path) =>
      findEnclosingCopy(copies, path) &&
      existsSync(path) &&
      !copiedPaths.has(resolveRealPath(path)!) &&
      !copiedPaths.has(path),
  )
}

function listRootAndModuleDirectories(roots: Root[]): string[] {
  return [...new Set([...roots.map(({ directory }) => directory), ...listLocalModuleDirectories(roots)])]
}

/** Turns the edits of `source` into a file tree in which no module or linked file of another root is edited. */
export async function createModuleCopies(
  source: WorkspaceOverlay,
  reusedCopies: ModuleCopy[],
  context: CopyContext,
): Promise<CreatedCopies> {
  const { users, suffix } = context
  const copies = selectNewCopies(selectCopiedDirectories(source, reusedCopies, context), suffix)
  const retargetEdits = createRetargetEdits(source.roots, copies)
  const overlay = source.clone()
  overlay.apply(retargetEdits)
  const { texts } = overlay

  const files: FileTree = new Map()
  const divertedPaths = new Set(texts.keys().filter((path) => findEnclosingCopy(copies, path)))
  const replacedLinks: CreatedCopies['replacedLinks'] = []
  const allCopies = [...copies, ...reusedCopies]
  const isReused = (path: string): boolean => reusedCopies.some(({ copy }) => isWithinDirectory(copy, path))
  const addSymlink = (path: string, target: string): boolean => {
    const destination = mapPathToCopy(copies, path)
    if (findEnclosingCopy(allCopies, target)) {
      const content = getRelativePath(dirname(destination), mapPathToCopy(allCopies, target))
      files.set(destination, { content, mode: FILE_MODES.symlink })
      return true
    }
    if (!texts.has(target) || !users.isFileShared(target)) return false
    files.set(destination, createCopyEntry(target, overlay))
    divertedPaths.add(target)
    replacedLinks.push({ path: destination, target })
    return true
  }
  for (const { original, copy } of copies) {
    for (const path of await listSourceFiles(original)) {
      const target = resolveRealPath(path) ?? path
      if (target === path || !addSymlink(path, target))
        files.set(join(copy, getRelativePath(original, path)), createCopyEntry(path, overlay))
    }
  }
  const isOwned = (directory: string): boolean =>
    !findEnclosingCopy(copies, directory) &&
    !isReused(directory) &&
    (source.roots.some((root) => root.directory === directory) || !users.isDirectoryShared(directory))
  for (const { path, target } of listRootAndModuleDirectories(source.roots).filter(isOwned).flatMap(listSymlinks))
    addSymlink(path, target)
  for (const [path, text] of texts)
    if (!divertedPaths.has(path)) files.set(path, createEditedEntry(path, overlay.originalTexts.get(path)!, text))

  const callerPaths = retargetEdits.map(({ file }) => file.path)
  const sharedCallerPaths = callerPaths.filter((path) => !divertedPaths.has(path) && users.isFileShared(path))
  return { copies, files, divertedPaths, replacedLinks, sharedCallerPaths }
}
