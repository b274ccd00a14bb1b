import { execFileSync } from 'node:child_process'
import { formatVersion, type ReleaseOrdinal } from '../../src/versions/ordinal.ts'

const SCHEMA_FILE = '.release/provider-schema.json'

/** Runs git in `clone`, a clone of a provider that needs its tags but no work tree. */
export function runGitInClone(clone: string, args: string[], input?: string): Buffer {
  return execFileSync('git', ['-C', clone, ...args], { input, maxBuffer: 2 ** 31 })
}

/** Returns the provider's schema file at the tag of `release`, if it has one. */
export function readProviderSchemaFile(clone: string, release: ReleaseOrdinal): string | undefined {
  const listing = runGitInClone(clone, ['ls-tree', `v${formatVersion(release)}`, SCHEMA_FILE]).toString()
  const blob = / blob (\w+)\t/.exec(listing)?.[1]
  return blob && runGitInClone(clone, ['cat-file', 'blob', blob]).toString()
}
