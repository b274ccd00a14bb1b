import { printValue } from '../../hcl/printer/print.ts'
import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { Block } from '../../hcl/syntax.ts'
import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import { formatLockFileConstraints, parseConstraint } from '../../versions/constraint.ts'
import type { Root } from '../../workspace/model.ts'
import { isStackGeneratedPath } from '../../workspace/terragrunt/files.ts'
import { createReplacementEdit, type FileEdit } from '../file-edit.ts'

interface LockEntry {
  version: string
  constraints: string
  hashes: string[]
}

/**
 * Returns edits that move the lock file of `root`, whose pins are already edited, to `target`. Another release's hashes
 * would make `init` fail, so without `hashes` the entry has none, and `init` adds them.
 */
export function createLockFileEdits(root: Root, target: string, hashes: string[] | undefined): FileEdit[] {
  if (!root.lock || isStackGeneratedPath(root.lock.file.path)) return []
  const { file, block: activeBlock } = root.lock
  const constraints = formatLockFileConstraints(root.pins.map((pin) => parseConstraint(pin.constraint)))
  // Terraform and OpenTofu each keep an entry, for their own registry's builds.
  const entries = file.body.blocks.filter(
    ({ labels }) => getProviderName(labels) === getProviderName(activeBlock.labels),
  )
  return entries.flatMap((block) => {
    const oldEntry = parseLockEntry(block)
    const isSameRelease = oldEntry.version === target
    // The constraints of unread modules are recorded only in the lock file.
    if (
      isSameRelease &&
      (oldEntry.constraints === constraints || root.gaps.some(({ kind }) => kind === 'unread-configuration'))
    )
      return []
    const newHashes = block === activeBlock ? removeDuplicates(hashes ?? []).sort() : []
    const lines = formatLockEntry({ version: target, constraints, hashes: isSameRelease ? oldEntry.hashes : newHashes })
    return createReplacementEdit(file, block.body, ['', ...lines, ''].join(detectLineEnding(file.text)))
  })
}

function isArchiveChecksum(hash: string): boolean {
  return hash.startsWith('zh:')
}

/**
 * Whether `hashes` cover every platform that the root's lock entry may cover. A registry's `zh:` checksums cover all
 * platforms.
 */
export function coversLockedPlatforms({ lock }: Root, hashes: string[]): boolean {
  return !lock || hashes.some(isArchiveChecksum) || parseLockEntry(lock.block).hashes.length <= 1
}

/** Whether the lock entry has `h1:` checksums for several platforms, which only `providers lock` records again. */
export function needsPlatformChecksums({ lock }: Root, target: string): boolean {
  if (!lock || lock.version === target) return false
  return parseLockEntry(lock.block).hashes.filter((hash) => !isArchiveChecksum(hash)).length > 1
}

function getProviderName(labels: string[]): string | undefined {
  return labels[0]?.split('/').slice(-2).join('/')
}

export function parseLockEntry({ body }: Block): LockEntry {
  const readString = (name: string): string => getLiteralString(findBodyAttribute(body, name)?.value) ?? ''
  const list = findBodyAttribute(body, 'hashes')?.value
  const hashes = list?.kind === 'tuple' ? list.items.flatMap((item) => getLiteralString(item) ?? []) : []
  return { version: readString('version'), constraints: readString('constraints'), hashes }
}

/** Formats the entry as Terraform does. */
export function formatLockEntry({ version, constraints, hashes }: LockEntry): string[] {
  const versionLines = constraints
    ? [`  version     = "${version}"`, `  constraints = "${constraints}"`]
    : [`  version = "${version}"`]
  return hashes.length === 0
    ? versionLines
    : [...versionLines, '  hashes = [', ...hashes.map((hash) => `    ${printValue(hash)},`), '  ]']
}
