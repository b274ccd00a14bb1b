import type { CatalogProvider } from '../../providers.ts'
import { openProviderProject, type Project } from '../project.ts'

/** These flags were checked against the roots of the primary provider, and describe only those. */
const UNSHARED_OPTIONS = {
  shard: undefined,
  stateFile: undefined,
  stateFilesByRoot: undefined,
  allowsUndeclaredVariables: true,
  allowsBrokenRoot: true,
}

/**
 * Opens the roots that do not use the primary provider, as one project for each provider that they use first. Only the
 * first shard does.
 */
export async function openCompanionProjects({ workspace, options, flagProvider }: Project): Promise<Project[]> {
  if ((options.shard?.index ?? 1) > 1) return []
  const openRoots = ([provider, roots]: [CatalogProvider, { path: string }[]]): Promise<Project> =>
    openProviderProject(
      { ...options, provider, roots: roots.map(({ path }) => path), ...UNSHARED_OPTIONS },
      flagProvider,
    )
  return Promise.all(
    Map.groupBy(workspace.companionRoots, ({ provider }) => provider)
      .entries()
      .map(openRoots),
  )
}
