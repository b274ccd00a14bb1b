import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { isStackGeneratedPath } from '../../workspace/terragrunt/files.ts'
import { createReplacementEdit, type FileEdit } from '../file-edit.ts'
import { formatLockEntry, parseLockEntry } from './lock-file.ts'

export const TERRAFORM_REGISTRY = 'registry.terraform.io'
export const OPENTOFU_REGISTRY = 'registry.opentofu.org'

/** The address under which a program whose default is `registry` locks the provider that is locked as `address`. */
export function resolveLockedAddress({ tree }: Root, address: string, registry: string): string {
  const [host = '', ...path] = address.split('/')
  const isExplicit = listUniqueModules(tree).some(({ providerSources }) =>
    providerSources.values().some((source) => source.toLowerCase() === address),
  )
  return isExplicit || ![TERRAFORM_REGISTRY, OPENTOFU_REGISTRY].includes(host) ? address : [registry, ...path].join('/')
}

/**
 * Returns edits that move each entry of the other program's registry to `registry`, without its checksums, or remove it
 * if `registry` has one. A plain `init` replaces such entries too, and `init -lockfile=readonly` fails on them.
 */
export function createLockRegistryEdits(root: Root, registry: string): FileEdit[] {
  if (!root.lock || isStackGeneratedPath(root.lock.file.path)) return []
  const { file } = root.lock
  const addresses = file.body.blocks.map(({ labels }) => labels[0] ?? '')
  return file.body.blocks.flatMap((block, index) => {
    const address = resolveLockedAddress(root, addresses[index]!, registry)
    if (address === addresses[index]) return []
    const lines = [`provider "${address}" {`, ...formatLockEntry({ ...parseLockEntry(block), hashes: [] }), '}']
    const end = file.body.blocks[index + 1]?.start ?? block.end
    return addresses.includes(address)
      ? createReplacementEdit(file, { start: block.start, end }, '')
      : createReplacementEdit(file, block, lines.join(detectLineEnding(file.text)))
  })
}
