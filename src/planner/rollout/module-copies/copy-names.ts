import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import type { Matrix } from '../../../matrix/entries/model.ts'
import { CATALOG_PROVIDERS } from '../../../providers.ts'
import { selectUniqueName } from '../../../unique-name.ts'
import { formatVersion, type ReleaseOrdinal } from '../../../versions/ordinal.ts'
import { isWithinDirectory } from '../../../workspace/files/paths.ts'

/** A module directory and its copy. They are siblings, so that relative paths out of the module stay valid. */
export interface ModuleCopy {
  original: string
  copy: string
}

const PROVIDER_NAMES = CATALOG_PROVIDERS.map(({ name }) => name).join('|')
const COPY_SUFFIX_PATTERN = new RegExp(`-(${PROVIDER_NAMES})-\\d+\\.\\d+\\.\\d+(-\\d+)?$`)

/** The end of the name of a copy for `release`, such as `azurerm-4.74.0`. */
export function formatCopySuffix({ provider }: Matrix, release: ReleaseOrdinal): string {
  return `${provider.name}-${formatVersion(release)}`
}

function getCopyPath(directory: string, suffix: string): string {
  return `${directory.replace(COPY_SUFFIX_PATTERN, '')}-${suffix}`
}

/** Gives each of `directories` a copy whose path is neither on disk nor that of another copy. */
export function selectNewCopies(directories: string[], suffix: string): ModuleCopy[] {
  const copies: ModuleCopy[] = []
  const isTaken = (path: string): boolean => existsSync(path) || copies.some(({ copy }) => copy === path)
  for (const original of directories)
    copies.push({ original, copy: selectUniqueName(getCopyPath(original, suffix), '-', isTaken) })
  return copies
}

/** Lists the copies of `directory` for `suffix` on disk, oldest first. For a copy, only older ones are listed. */
export function listExistingCopies(directory: string, suffix: string): string[] {
  const pattern = new RegExp(`^${RegExp.escape(basename(getCopyPath(directory, suffix)))}(-\\d+)?$`)
  const paths = readdirSync(dirname(directory), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && pattern.test(entry.name))
    .map(({ name }) => join(dirname(directory), name))
    .sort()
  return paths.includes(directory) ? paths.slice(0, paths.indexOf(directory)) : paths
}

export function findEnclosingCopy(copies: readonly ModuleCopy[], path: string): ModuleCopy | undefined {
  return copies.find(({ original }) => isWithinDirectory(original, path))
}

/** Returns the counterpart of `path` in one of `copies`, or `path` if it is in none of their originals. */
export function mapPathToCopy(copies: readonly ModuleCopy[], path: string): string {
  const match = findEnclosingCopy(copies, path)
  return match ? join(match.copy, relative(match.original, path)) : path
}

/** Omits each of `directories` that is inside another. */
export function selectOutermostDirectories(directories: Iterable<string>): string[] {
  const paths = [...new Set(directories)]
  return paths.filter((path) => !paths.some((other) => other !== path && isWithinDirectory(other, path)))
}
