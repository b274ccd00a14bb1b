import { admitsRequiredVersionFrom } from '../../versions/constraint.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { isTofuExecutable, isTofuFile } from '../../workspace/files/file-names.ts'
import type { Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { requiresOpenTofu } from '../../workspace/modules/opentofu-features.ts'

/** The first version of each program that has `import` with `for_each`, and `removed` with `destroy = false`. */
const FIRST_SUPPORTING_VERSIONS = { Terraform: '1.7.0', OpenTofu: '1.10.0' }

export function isDeployedWithOpenTofu({ tree, lock, terraformBinary, environments }: Root, executable = ''): boolean {
  const stateProviders = environments.flatMap(({ state }) =>
    ((state?.document.resources ?? []) as { provider?: string }[]).map(({ provider }) => provider),
  )
  return (
    [executable, terraformBinary].some((path) => isTofuExecutable(path)) ||
    [lock?.block.labels[0], ...stateProviders].some((address) => address?.includes('registry.opentofu.org')) ||
    tree.module.fileNames.values().some(isTofuFile) ||
    requiresOpenTofu(tree)
  )
}

/** Returns why the program that deploys `root` cannot run generated state operations, or undefined if it may. */
export function describeUnsupportedTool(root: Root, executable: string | undefined): string | undefined {
  const program = isDeployedWithOpenTofu(root, executable) ? 'OpenTofu' : 'Terraform'
  const firstVersion = FIRST_SUPPORTING_VERSIONS[program]
  const prefix = `The removed and import blocks need ${program} ${firstVersion} or later`
  const constraints = listUniqueModules(root.tree).flatMap(({ requiredVersions }) => requiredVersions)
  const excluding = constraints.find(({ constraint }) => !admitsRequiredVersionFrom(firstVersion, constraint))
  if (excluding) return `${prefix}, and required_version is "${excluding.constraint}".`
  const stateVersion = root.environments
    .map(({ state }) => /^\d+\.\d+\.\d+/.exec(String(state?.document.terraform_version))?.[0])
    .find((version) => version !== undefined && parseOrdinal(version) < parseOrdinal(firstVersion))
  return stateVersion && `${prefix}, and ${stateVersion} wrote the state.`
}
