import { existsSync, lstatSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { FILE_MODES, readFileEntry } from '../../../rewrite/file-change.ts'
import { isConfigurationFile } from '../../../workspace/files/file-names.ts'
import { isWithinDirectory, resolveRealPath } from '../../../workspace/files/paths.ts'
import { LIMITS } from '../../../workspace/limits.ts'
import type { FileEntry, FileTree } from '../../patches/file-tree.ts'
import { listSourceFiles } from './directory-files.ts'

const TERRAFORM_INPUT_PATTERN = /\.((tf|tofu|tfvars|hcl)(\.json)?|tftpl|tpl)$/
const AUTOMATION_PATTERN = /(\.(ya?ml|json|sh|ps1)|Makefile|CODEOWNERS)$/
const COMMENT_LINE_PATTERN = /^\s*(#|\/\/)/

/** A line or symbolic link that names a directory. */
interface Mention {
  path: string
  /** `module`: a call or a link, which needs the whole directory. `data`: a path that Terraform may read. */
  kind: 'module' | 'data' | 'automation'
}

export interface OriginalRemoval {
  directory: string
  removedPaths: string[]
  /** The files that still name `directory`. */
  mentions: Mention[]
}

function findMentions(path: string, { content, mode }: FileEntry, directory: string, repository: string): Mention[] {
  if (mode === FILE_MODES.symlink) {
    const target = resolve(dirname(path), String(content))
    return isWithinDirectory(directory, resolveRealPath(target) ?? target) ? [{ path, kind: 'module' }] : []
  }
  const name = basename(directory)
  if (typeof content !== 'string' || !content.includes(name)) return []
  const pathPattern = new RegExp(`([^\\s"'=]*?)(?<![\\w.-])${RegExp.escape(name)}(?![\\w.-])`, 'g')
  const parentSuffix = `${dirname(directory) === repository ? '}' : basename(dirname(directory))}/`
  const namesDirectory = ([, prefix = '']: RegExpExecArray): boolean =>
    prefix.replace(/[/\\]+$/, '/').endsWith(parentSuffix) ||
    (prefix.endsWith('/') &&
      resolveRealPath(resolve(dirname(path), prefix.replace(/^.*\$\{path\.module\}\//, ''), name)) === directory)
  return content
    .split('\n')
    .filter((line) => line.includes(name) && !COMMENT_LINE_PATTERN.test(line))
    .filter((line) => line.matchAll(pathPattern).some(namesDirectory))
    .map((line): Mention => {
      if (!TERRAFORM_INPUT_PATTERN.test(path)) return { path, kind: 'automation' }
      return { path, kind: /source/.test(line) ? 'module' : 'data' }
    })
}

function readMentioningEntry(path: string, files: FileTree): FileEntry | undefined {
  if (files.has(path)) return files.get(path)
  const stats = lstatSync(path)
  const isScanned = TERRAFORM_INPUT_PATTERN.test(path) || AUTOMATION_PATTERN.test(path)
  return stats.isSymbolicLink() || (isScanned && stats.size <= LIMITS.configurationBytes)
    ? readFileEntry(path)
    : undefined
}

/**
 * Plans the removal of `directories`, which no root calls once `files` are written. What another file may still read
 * is kept.
 */
export async function planOriginalRemovals(
  directories: string[],
  files: FileTree,
  repository: string,
): Promise<OriginalRemoval[]> {
  if (directories.length === 0) return []
  const paths = new Set([...(await listSourceFiles(repository)), ...files.keys()])
  const mentionsByDirectory = new Map<string, Mention[]>(directories.map((directory) => [directory, []]))
  for (const path of paths) {
    const entry = readMentioningEntry(path, files)
    for (const [directory, mentions] of entry ? mentionsByDirectory : [])
      if (!isWithinDirectory(directory, path)) mentions.push(...findMentions(path, entry!, directory, repository))
  }
  // A directory that stays also keeps the directories that it names.
  const keptDirectories = new Set(directories.filter((directory) => existsSync(join(directory, '.git'))))
  const isRemoved = (path: string): boolean =>
    directories.some((directory) => !keptDirectories.has(directory) && isWithinDirectory(directory, path))
  const listMentions = (directory: string): Mention[] =>
    mentionsByDirectory.get(directory)!.filter(({ path }) => !isRemoved(path))
  for (let previousSize = -1; previousSize < keptDirectories.size;) {
    previousSize = keptDirectories.size
    for (const directory of directories)
      if (listMentions(directory).some(({ kind }) => kind === 'module')) keptDirectories.add(directory)
  }
  return directories.map((directory) => {
    const mentions = listMentions(directory)
    const keepsData = mentions.some(({ kind }) => kind === 'data')
    const removedPaths = [...paths].filter(
      (path) =>
        isWithinDirectory(directory, path) && isRemoved(path) && (!keepsData || isConfigurationFile(basename(path))),
    )
    return { directory, removedPaths, mentions }
  })
}
