import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { isConfigurationFile, VARIABLE_FILE_EXTENSION_PATTERN } from '../files/file-names.ts'

/** The fraction of lines that two directories must have in common, as git requires of a renamed file. */
const MINIMUM_SIMILARITY = 0.5

/** A directory tree, and the relative paths of the files in it. */
export interface FileTree {
  directory: string
  paths: string[]
}

function isRootFile(path: string): boolean {
  const name = posix.basename(path)
  return isConfigurationFile(name) || /^terragrunt.*\.hcl(\.json)?$/.test(name)
}

function isTerraformFile(path: string): boolean {
  return isRootFile(path) || VARIABLE_FILE_EXTENSION_PATTERN.test(path)
}

function groupByDirectory({ directory, paths }: FileTree): Map<string, string[]> {
  const existingPaths = paths.filter((path) => isTerraformFile(path) && existsSync(join(directory, path)))
  return Map.groupBy(existingPaths, (path) => posix.dirname(path))
}

function readDistinctLines(directory: string, paths: string[]): Set<string> {
  const files = paths.map((path) => join(directory, path)).filter((file) => statSync(file).isFile())
  return new Set(files.flatMap((file) => readFileSync(file, 'utf8').match(/\S.*\S/g) ?? []))
}

function computeSimilarity(first: Set<string>, second: Set<string>): number {
  return (2 * first.intersection(second).size) / (first.size + second.size)
}

/** Maps each directory of Terraform files that only `after` has to the most similar one that only `before` has. */
export function findRenamedDirectories(before: FileTree, after: FileTree): Map<string, string> {
  const [oldGroups, newGroups] = [groupByDirectory(before), groupByDirectory(after)]
  const readExclusiveDirectories = (
    tree: FileTree,
    groups: typeof oldGroups,
    otherGroups: typeof oldGroups,
  ): Map<string, Set<string>> =>
    new Map(
      [...groups].flatMap(([path, files]) => {
        // A root has moved even if a variable file stays in its directory.
        const otherFiles = otherGroups.get(path)
        const isShared = otherFiles && (otherFiles.some(isRootFile) || !files.some(isRootFile))
        return isShared ? [] : [[path, readDistinctLines(tree.directory, files)]]
      }),
    )
  const removed = readExclusiveDirectories(before, oldGroups, newGroups)
  const added = removed.size > 0 ? readExclusiveDirectories(after, newGroups, oldGroups) : removed
  const renames = new Map<string, string>()
  const addRename = (newPath: string, oldPath: string): void => {
    if (!added.has(newPath) || !removed.delete(oldPath)) return
    renames.set(newPath, oldPath)
    added.delete(newPath)
  }
  // Pairing unchanged directories first keeps the time linear when many directories move.
  const getContentKey = (lines: Set<string>): string => [...lines].sort().join('\n')
  const removedByContent = Map.groupBy(removed.keys(), (path) => getContentKey(removed.get(path)!))
  for (const [newPath, lines] of added) {
    const oldPath = removedByContent.get(getContentKey(lines))?.shift()
    if (oldPath !== undefined) addRename(newPath, oldPath)
  }
  const matches = [...added].flatMap(([newPath, newLines]) =>
    [...removed]
      .map(([oldPath, oldLines]) => ({ newPath, oldPath, similarity: computeSimilarity(oldLines, newLines) }))
      .filter(({ similarity }) => similarity >= MINIMUM_SIMILARITY),
  )
  for (const { newPath, oldPath } of matches.sort((a, b) => b.similarity - a.similarity)) addRename(newPath, oldPath)
  return renames
}
