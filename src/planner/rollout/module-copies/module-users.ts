import { removeDuplicates } from '../../../lists.ts'
import { isWithinDirectory } from '../../../workspace/files/paths.ts'
import type { Root } from '../../../workspace/model.ts'
import { findBackendBlock } from '../../../workspace/modules/module-queries.ts'
import { type DependentRoot, findDependentRootsByFile } from '../../patches/file-users.ts'
import type { UpgradeStep } from '../../patches/upgrade-steps.ts'
import type { Project } from '../../project.ts'
import { listLocalNodes } from './retarget-sources.ts'

/** The roots that are not patched, and what they use. */
export interface OtherUsers {
  isFileShared(path: string): boolean
  /** Whether a root outside `directory` uses a module in it, or a root inside it is deployed. */
  isDirectoryShared(directory: string): boolean
}

export function listLocalModuleDirectories(roots: Root[]): string[] {
  return removeDuplicates(roots.flatMap(listLocalNodes).map(({ module }) => module.directory))
}

/** A module's own examples move with it. */
function isModuleExample(directory: string, { loaded }: DependentRoot): boolean {
  if (!loaded) return false
  const { root } = loaded
  const isDeployed =
    root.terragruntFile ?? findBackendBlock(root.tree.module) ?? root.environments.some(({ state }) => state)
  return !isDeployed && root.directory !== directory && isWithinDirectory(directory, root.directory)
}

export async function findOtherUsers(project: Project, roots: Root[], steps: UpgradeStep[]): Promise<OtherUsers> {
  const modules = [...roots, ...steps.at(-1)!.overlay.roots].flatMap(listLocalNodes).map(({ module }) => module)
  const dependentsByFile = await findDependentRootsByFile(
    project,
    removeDuplicates([
      ...modules.flatMap(({ files }) => files.map(({ path }) => path)),
      ...roots.flatMap(({ terragruntFile }) => terragruntFile ?? []),
      ...steps.flatMap(({ overlay }) => [...overlay.texts.keys()]),
    ]),
  )
  const patchedPaths = new Set(roots.map(({ path }) => path))
  const listUsers = (path: string): DependentRoot[] =>
    (dependentsByFile.get(path) ?? []).filter((dependent) => !patchedPaths.has(dependent.path))
  const isDirectoryShared = (directory: string): boolean =>
    modules
      .filter((module) => isWithinDirectory(directory, module.directory))
      .flatMap(({ files }) => files.flatMap(({ path }) => listUsers(path).map((dependent) => ({ path, dependent }))))
      .some(({ path, dependent }) => {
        if (isModuleExample(directory, dependent)) return false
        // A file outside `directory` is the target of a link, which other modules may link to as well.
        if (isWithinDirectory(directory, path) || !dependent.loaded) return true
        return listLocalModuleDirectories([dependent.loaded.root]).some((other) => isWithinDirectory(directory, other))
      })
  const sharedByDirectory = new Map<string, boolean>()
  return {
    isFileShared: (path) => listUsers(path).length > 0,
    isDirectoryShared: (directory) => sharedByDirectory.getOrInsertComputed(directory, isDirectoryShared),
  }
}
