import { existsSync, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { type Gap, isBlockingGap } from '../../verdict/gap.ts'
import { isConfigurationFile } from '../../workspace/files/file-names.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import type { BaseCheckout } from '../../workspace/git/base-checkout.ts'
import type { BrokenRoot, Root, Workspace, WorkspaceOptions } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { createTerragruntUnitPredicate } from '../../workspace/terragrunt/stacks/discovery.ts'
import type { PlanOptions } from '../options.ts'
import { type Project, readWorkspace } from '../project.ts'
import { fetchMissingModules } from '../remote-modules.ts'

/** The configuration at `--base`. */
export interface BaseWorkspace {
  ref: string
  checkout: BaseCheckout
  /** The roots that are also in the working tree. Undefined if there is none. */
  workspace?: Workspace
}

function existsAtRef(checkout: BaseCheckout, { directory }: Root, isUnit: (directory: string) => boolean): boolean {
  const checkoutDirectory = checkout.getCheckoutPath(directory)
  if (isUnit(checkoutDirectory)) return true
  return existsSync(checkoutDirectory) && readdirSync(checkoutDirectory).some(isConfigurationFile)
}

/** Reads the roots that the working tree no longer has. Only the first shard does, and no run with `--root`. */
export async function readDeletedRoots(
  { workspace, options, discoveredPaths }: Project,
  checkout: BaseCheckout,
): Promise<Workspace | undefined> {
  const { env, fetches, executable } = options
  if (options.roots?.length || (options.shard?.index ?? 1) > 1) return undefined
  const directory = checkout.getCheckoutPath(workspace.directory)
  const keptPaths = new Set(
    discoveredPaths.map((path) =>
      getRelativePath(directory, checkout.getCheckoutPath(resolve(workspace.directory, path))),
    ),
  )
  const select = (groups: string[][]): string[][] => groups.map((group) => group.filter((path) => !keptPaths.has(path)))
  try {
    return await readWorkspace(directory, { env, fetches, executable, select })
  } catch (error) {
    // The ref has no readable root in `directory`, so no root was deleted.
    if (error instanceof UserError) return undefined
    throw error
  }
}

export async function readBaseWorkspace(
  project: Project,
  ref: string,
  checkout: BaseCheckout,
  planOptions: PlanOptions,
): Promise<BaseWorkspace> {
  const { provider, env, fetches, executable, stateFile } = project.options
  for (const { tree } of project.workspace.roots)
    for (const { directory } of listUniqueModules(tree)) checkout.linkExternalDirectory(directory)
  const isUnit = createTerragruntUnitPredicate(env ?? process.env)
  const rootsAtRef = project.workspace.roots.filter((root) => existsAtRef(checkout, root, isUnit))
  if (rootsAtRef.length === 0) return { ref, checkout }

  const workspaceDirectory = checkout.getCheckoutPath(project.workspace.directory)
  const directory = existsSync(workspaceDirectory) ? workspaceDirectory : checkout.directory
  const roots = rootsAtRef.map((root) => getRelativePath(directory, checkout.getCheckoutPath(root.directory)))
  const variables = project.options.variables?.map((flag) => {
    const file = 'file' in flag ? checkout.getCheckoutPath(resolve(flag.file)) : undefined
    return file && existsSync(file) ? { file } : flag
  })
  const options: WorkspaceOptions = {
    provider,
    roots,
    variables,
    env,
    fetches,
    executable,
    stateFile,
    stateFilesByRoot: new Map([...(project.options.stateFilesByRoot ?? [])].filter(([path]) => roots.includes(path))),
    allowsUndeclaredVariables: true,
    allowsBrokenRoot: true,
  }
  const fetchOptions: PlanOptions = project.mayFetchModules ? { ...planOptions, trial: 'offline' } : planOptions
  const loadRoots = (): Promise<Workspace> => readWorkspace(directory, options)
  return {
    ref,
    checkout,
    workspace: await fetchMissingModules(await loadRoots(), loadRoots, fetches, fetchOptions),
  }
}

/** Returns the version of `root` at the ref, or undefined if `root` is new. */
export function findBaseRoot({ checkout, workspace }: BaseWorkspace, root: Root): Root | BrokenRoot | undefined {
  if (!workspace) return undefined
  const path = getRelativePath(workspace.directory, checkout.getCheckoutPath(root.directory))
  const hasPath = (baseRoot: Root | BrokenRoot): boolean => baseRoot.path === path
  return workspace.broken.find(hasPath) ?? workspace.roots.find(hasPath)
}

/** Returns a gap of the ref with the ref's name, and with its location in the working tree. */
export function relocateBaseGap(
  { ref, checkout }: BaseWorkspace,
  { kind, scope, reason, nextStep, location }: Gap,
): Gap {
  return {
    kind,
    scope,
    reason: `At ${ref}: ${reason}`,
    nextStep,
    location: location && { file: checkout.getWorkingPath(location.file), line: location.line },
  }
}

/** The blocking gaps that `baseRoot` has and `root` lacks. They mean that the deployed configuration is incomplete. */
export function listBaseGaps(base: BaseWorkspace, baseRoot: Root, root: Root): Gap[] {
  const reasons = new Set(root.gaps.map(({ reason }) => reason))
  return baseRoot.gaps
    .filter((gap) => isBlockingGap(gap) && !reasons.has(gap.reason))
    .map((gap) => relocateBaseGap(base, gap))
}
