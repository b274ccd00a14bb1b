import { readdirSync, readFileSync, statSync, type Dirent } from 'node:fs'
import { basename, dirname, resolve, sep } from 'node:path'
import { isConfigurationFile, LOCK_FILE, PROJECT_FILE, VARIABLE_FILE_EXTENSION_PATTERN } from '../files/file-names.ts'
import { isWithinDirectory, listAncestorDirectories, resolveRealPath } from '../files/paths.ts'
import { LIMITS } from '../limits.ts'
import type { Workspace } from '../model.ts'
import { STACK_FILE, TERRAGRUNT_UNIT_FILES } from '../terragrunt/files.ts'

/** Matches a quoted relative path, except a Terragrunt `config_path`: the files of a dependency are not read. */
const RELATIVE_PATH_PATTERN = /(?<!config_path\s{0,80}=\s{0,80})"(?:\$\{path\.\w+\}\/)?(\.\.?(?:[/\\][^"?\n]*)?)["?]/g
/** Matches the files from which Terragrunt can compute a source. */
const TERRAGRUNT_INPUT_PATTERN = /\.(hcl(\.json)?|ya?ml)$/

/** Records which directories may use which files. Built from text without parsing, so it over-approximates. */
export interface FileReferenceIndex {
  /** Maps the real path of a file or directory to the directories that link to it or contain a relative path to it. */
  referrers: Map<string, Set<string>>
  /** Every directory with Terraform or Terragrunt configuration. */
  directories: Set<string>
  /** The Terragrunt text of each unit or stack directory. */
  unitTexts: Map<string, string>
  /** The Terragrunt and YAML files that units may include or read. */
  includablePaths: string[]
  projectFiles: string[]
}

/** Returns an empty string if `path` is unreadable or too large, so that it contributes no references. */
function readTextOrEmpty(path: string): string {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size <= LIMITS.configurationBytes ? readFileSync(path, 'utf8') : ''
  } catch {
    return ''
  }
}

function listEntriesOrEmpty(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
  } catch {
    return []
  }
}

export function buildFileReferenceIndex(topDirectories: string[]): FileReferenceIndex {
  const index: FileReferenceIndex = {
    referrers: new Map(),
    directories: new Set(),
    unitTexts: new Map(),
    includablePaths: [],
    projectFiles: [],
  }
  const realPaths = new Map<string, string | undefined>()
  const addReference = (directory: string, path: string): void => {
    const target = realPaths.getOrInsertComputed(path, resolveRealPath)
    if (target) index.referrers.getOrInsertComputed(target, () => new Set()).add(directory)
  }
  const pendingDirectories = new Set(topDirectories)
  for (const directory of pendingDirectories) {
    for (const entry of listEntriesOrEmpty(directory)) {
      const { name } = entry
      const path = directory + sep + name
      if (entry.isSymbolicLink()) addReference(directory, path)
      if (name.startsWith('.') || name === 'node_modules') continue
      const isUnit = name === STACK_FILE || TERRAGRUNT_UNIT_FILES.includes(name)
      if (entry.isDirectory()) pendingDirectories.add(path)
      else if (name === PROJECT_FILE) index.projectFiles.push(path)
      else if (isUnit || isConfigurationFile(name)) {
        index.directories.add(directory)
        const text = readTextOrEmpty(path)
        if (isUnit) index.unitTexts.set(directory, (index.unitTexts.get(directory) ?? '') + text)
        for (const [, relativePath] of text.matchAll(RELATIVE_PATH_PATTERN)) {
          addReference(directory, resolve(directory, relativePath!.replaceAll('\\', '/')))
        }
      } else if (TERRAGRUNT_INPUT_PATTERN.test(name)) index.includablePaths.push(path)
    }
  }
  return index
}

const indexesByWorkspace = new WeakMap<Workspace, FileReferenceIndex>()

export function getFileReferenceIndex(workspace: Workspace): FileReferenceIndex {
  return indexesByWorkspace.getOrInsertComputed(workspace, ({ repository, directory }) =>
    buildFileReferenceIndex([repository, directory]),
  )
}

/** Returns the directories that contain one of `files`, or reach one through symbolic links and relative paths. */
export function findReferringDirectories(
  { referrers, directories }: FileReferenceIndex,
  files: Iterable<string>,
): Set<string> {
  const paths = new Set([...files].flatMap((file) => [file, dirname(file)]))
  for (const path of paths) {
    for (const directory of referrers.get(path) ?? []) paths.add(directory)
    // Variable files and links to them may be in a subdirectory of their root.
    const isSubdirectory = !directories.has(path) && dirname(path) !== path
    if (isSubdirectory) paths.add(dirname(path))
  }
  return paths.intersection(directories)
}

/** A Terragrunt path may be computed, but its last segment comes from a file's text or from the unit's path. */
function findPossibleUnits(index: FileReferenceIndex, files: string[], referrers: Set<string>): string[] {
  if (index.unitTexts.size === 0) return []
  const moduleNames = [...referrers].filter((path) => !index.unitTexts.has(path)).map((path) => basename(path))
  const otherFiles = files.filter((file) => !isConfigurationFile(basename(file)) && !basename(file).startsWith('.'))
  const fileNames = otherFiles.map((file) => (VARIABLE_FILE_EXTENSION_PATTERN.test(file) ? '.tfvars' : basename(file)))
  const names = [...new Set([...moduleNames, ...fileNames])]
  const mentionsName = (text: string): boolean => names.some((name) => text.includes(name))
  const units = [...index.unitTexts.keys()]
  if (index.includablePaths.some((path) => mentionsName(readTextOrEmpty(path)))) return units
  const isMatch = (unit: string): boolean => mentionsName(unit) || mentionsName(index.unitTexts.get(unit)!)
  // A unit may include the terragrunt.hcl of any directory above it.
  const parents = new Set([...units.filter(isMatch), ...referrers, ...otherFiles.map((file) => dirname(file))])
  return units.filter((unit) => listAncestorDirectories(unit).some((path) => parents.has(path)))
}

/** Returns every directory that may use one of `files`: the referrers, plus any that only evaluation can rule out. */
export function findPossibleDependentDirectories(index: FileReferenceIndex, files: string[]): Set<string> {
  const referrers = findReferringDirectories(index, files)
  // A variable file may have any name, so only the other kinds of file are ruled out.
  const variableFiles = files.filter((file) => {
    const name = basename(file)
    return !isConfigurationFile(name) && !TERRAGRUNT_UNIT_FILES.includes(name) && name !== LOCK_FILE
  })
  const projectDirectories = index.projectFiles
    .filter((path) => variableFiles.some((file) => readTextOrEmpty(path).includes(basename(file))))
    .map((path) => dirname(path))
  // A variable file outside every root's directory is matched by name and location, so any root may use it.
  const hasUnownedFile = variableFiles.some(
    (file) => !listAncestorDirectories(file).some((path) => index.directories.has(path)),
  )
  const variableUsers = [...index.directories].filter(
    (directory) => hasUnownedFile || projectDirectories.some((parent) => isWithinDirectory(parent, directory)),
  )
  return new Set([...referrers, ...variableUsers, ...findPossibleUnits(index, files, referrers)])
}
