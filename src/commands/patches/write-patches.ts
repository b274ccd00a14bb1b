import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { addPatchChecksum, isUneditedPatch } from '../../rewrite/patch/format-patch.ts'

export interface WrittenPatches {
  /** The written files, in the order of `patches`. */
  paths: string[]
  /** The other patch files in the directory: edited, without a checksum, or not written by aks-upgrade. */
  keptPaths: string[]
}

/** Removes the patches of earlier runs that are provably unedited, and returns the names of the other patch files. */
function removeStalePatches(directory: string): string[] {
  if (!existsSync(directory)) return []
  const keptNames: string[] = []
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const { name } = entry
    const path = join(directory, name)
    if (!name.toLowerCase().endsWith('.patch')) continue
    if (entry.isFile() && isUneditedPatch(name, readFileSync(path, 'utf8'))) rmSync(path)
    else keptNames.push(name)
  }
  return keptNames
}

/**
 * Writes `patches` to `directory`, replacing those of earlier runs. A name that collides with a kept file gets a
 * numeric suffix.
 */
export function writePatchFiles(patches: { name: string; text: string }[], directory: string): WrittenPatches {
  const keptNames = removeStalePatches(directory)
  const reservedNames = new Set(keptNames.map((name) => name.toLowerCase()))
  if (patches.length > 0) mkdirSync(directory, { recursive: true })
  const paths = patches.map(({ name: preferredName, text }) => {
    let name = preferredName
    for (let suffix = 2; reservedNames.has(name); suffix++) name = preferredName.replace(/\.patch$/, `_${suffix}.patch`)
    writeFileSync(join(directory, name), addPatchChecksum(name, text), { flag: 'wx' })
    return join(directory, name)
  })
  return { paths, keptPaths: keptNames.map((name) => join(directory, name)) }
}
