import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import { isSourceOfProvider } from '../../providers.ts'
import { LOCK_FILE } from '../files/file-names.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import type { ProviderLockEntry } from '../model.ts'
import { createSourceError } from '../user-errors.ts'

/** Reads the entry of `sources.provider` in the lock file in `directory`; undefined if the file or the entry is missing. */
export function readProviderLock(directory: string, sources: SourceLoader): ProviderLockEntry | undefined {
  const { provider } = sources
  const { files } = sources.listDirectory(directory)
  if (!files.includes(LOCK_FILE)) return undefined
  const file = sources.loadFile(sources.resolvePath(directory, LOCK_FILE))
  const entries = file.body.blocks.filter(
    ({ type, labels }) => type === 'provider' && isSourceOfProvider(provider, labels[0] ?? ''),
  )
  // A lock file written by both Terraform and OpenTofu has an entry for each registry.
  const usesTofu = files.some((name) => /\.tofu(\.json)?$/.test(name))
  const block = entries.find(({ labels }) => labels[0]!.includes('opentofu') === usesTofu) ?? entries[0]
  if (!block) return undefined
  const attribute = findBodyAttribute(block.body, 'version')
  const version = attribute && getLiteralString(attribute.value)
  if (version && /^\d+\.\d+\.\d+([-+][\w.+-]+)?$/.test(version)) return { file, block, version }
  const nextStep = 'Restore the lock file, or delete it and run `terraform init`.'
  throw createSourceError(
    file,
    attribute ?? block,
    `The lock file gives no valid version for ${provider.name}.`,
    nextStep,
  )
}
