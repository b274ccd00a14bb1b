import { removeDuplicates } from '../../lists.ts'
import type { CatalogProvider } from '../../providers.ts'
import { needsPlatformChecksums } from '../../rewrite/pins/lock-file.ts'
import { OPENTOFU_REGISTRY, resolveLockedAddress, TERRAFORM_REGISTRY } from '../../rewrite/pins/lock-registry.ts'
import { findTerraform, findTerragruntExecutable } from '../../trial/process/executable.ts'
import { formatVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import { isTofuExecutable, isTofuFile } from '../../workspace/files/file-names.ts'
import type { Module, Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import type { WorkspaceOverlay } from './workspace-overlay.ts'

/** The inputs of the commands that install the assessed release in a root after a patch. */
export interface ProviderInstallationStep {
  directory: string
  /** `terragrunt`, `terraform`, `tofu`, or the value of `--terraform`. */
  program: string
  isTerragrunt: boolean
  provider: CatalogProvider
  version: string
  /** The provider's address in the lock file. Undefined if the root had no lock entry before the first patch. */
  lockedAddress?: string
  needsPlatformChecksums: boolean
  /** Whether the root may use any provider besides `provider`. */
  hasOtherProviders: boolean
  /** Whether a step up to this one moves a module or another provider, so that other lock entries may change. */
  movesDependencies: boolean
  environmentNames: string[]
  /** The Terraform workspaces of the environments. Empty if only the selected one is known. */
  workspaceNames: string[]
  hasEarlierStep: boolean
  hasLaterStep: boolean
}

interface ProgramOptions {
  /** The value of `--terraform`. */
  executable?: string
  defaultProgram: string
}

/** Terraform ignores OpenTofu's lock entry and would select the newest release. OpenTofu honours Terraform's. */
function selectProgram({ lock, tree }: Root, { executable, defaultProgram }: ProgramOptions): string {
  const hasTofuLock = lock?.block.labels[0]?.includes('opentofu') ?? false
  if (executable !== undefined) return hasTofuLock && !isTofuExecutable(executable) ? 'tofu' : executable
  const hasTofuFile = tree.module.fileNames.values().some((name) => isTofuFile(name))
  return hasTofuLock || hasTofuFile ? 'tofu' : defaultProgram
}

/** The program that the printed commands run in `root`. */
export function selectRootProgram(root: Root, programs: ProgramOptions): string {
  return root.terragruntFile ? 'terragrunt' : selectProgram(root, programs)
}

/** The default registry of the program that the printed commands run in `root`. */
export function selectDefaultRegistryHost(root: Root, programs: ProgramOptions): string {
  const program = root.terragruntFile ? findTerragruntExecutable(root) : undefined
  return isTofuExecutable(program ?? selectProgram(root, programs)) ? OPENTOFU_REGISTRY : TERRAFORM_REGISTRY
}

export function getTerraformProgramOptions(executable: string | undefined): ProgramOptions {
  return { executable, defaultProgram: isTofuExecutable(findTerraform()) ? 'tofu' : 'terraform' }
}

function mayUseOtherProviders({ tree, gaps }: Root): boolean {
  const usesOtherProvider = ({ provider, providerSources, resources }: Module): boolean =>
    providerSources.keys().some((name) => name !== provider.name) || resources.values().some(({ subject }) => !subject)
  return gaps.some(({ kind }) => kind === 'unread-configuration') || listUniqueModules(tree).some(usesOtherProvider)
}

/** `roots` are unedited, and `steps[index]` is the step whose patch has just been applied. */
export function listInstallationStepsAfterPatch(
  roots: Root[],
  steps: {
    release: ReleaseOrdinal
    overlay?: WorkspaceOverlay
    moduleTexts?: ReadonlyMap<string, string>
  }[],
  index: number,
  programs: ProgramOptions,
): ProviderInstallationStep[] {
  const version = formatVersion(steps[index]!.release)
  const movingSteps = steps.slice(0, index + 1).filter(({ moduleTexts }) => moduleTexts)
  return roots.map((root, rootIndex) => ({
    directory: root.directory,
    program: selectRootProgram(root, programs),
    isTerragrunt: root.terragruntFile !== undefined,
    provider: root.tree.module.provider,
    version,
    lockedAddress:
      root.lock && resolveLockedAddress(root, root.lock.block.labels[0]!, selectDefaultRegistryHost(root, programs)),
    needsPlatformChecksums: needsPlatformChecksums(root, version),
    hasOtherProviders: [root, ...movingSteps.map(({ overlay }) => overlay?.getRoot(rootIndex) ?? root)].some(
      mayUseOtherProviders,
    ),
    movesDependencies: movingSteps.length > 0,
    environmentNames: root.environments.filter(({ isVariant }) => !isVariant).map(({ name }) => name),
    workspaceNames:
      root.environments.length > 1
        ? removeDuplicates(root.environments.flatMap(({ workspace }) => workspace ?? []))
        : [],
    hasEarlierStep: index > 0,
    hasLaterStep: index < steps.length - 1,
  }))
}
