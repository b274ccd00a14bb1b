import { UserError } from '../errors.ts'
import type { SourceFile } from '../hcl/syntax.ts'
import { removeDuplicates } from '../lists.ts'
import { memoizeResult } from '../memoize.ts'
import { PRIMARY_PROVIDER } from '../providers.ts'
import type { Gap } from '../verdict/gap.ts'
import type { RootConfiguration, WorkspaceContext } from './context.ts'
import { resolveEnvironments } from './environments/resolve-environments.ts'
import { listResourceInstances } from './instances/resource-instances.ts'
import type { Environment, Root } from './model.ts'
import { loadTestFiles } from './modules/test-files.ts'
import { createIsRemovedWithoutDestroy } from './state/retained-addresses.ts'
import { catchUserError } from './user-errors.ts'
import { listOptionalVariableFiles } from './variables/files/conventions.ts'

/** With an unrelated state, every resource appears new, so a harmful upgrade would go undetected. */
function findUnrelatedStateGaps(root: Root, environment: Environment): Gap[] {
  const managedInstances = listResourceInstances(root, environment).filter(
    ({ resource, exists }) =>
      (resource.subject ?? resource.type.startsWith(`${PRIMARY_PROVIDER.name}_`)) &&
      resource.mode === 'managed' &&
      exists !== false,
  )
  const file = environment.stateFile
  if (!file || managedInstances.length === 0 || managedInstances.some(({ deployed }) => deployed?.length)) return []
  // Until a change of type is applied, state holds the resources under the addresses that `removed` blocks name.
  const isRetained = createIsRemovedWithoutDestroy(root)
  if (environment.state?.instances.values().some(isRetained)) return []
  return [
    {
      kind: 'unread-configuration',
      scope: { kind: 'environment', name: environment.name },
      reason: `The state holds none of this root's ${root.tree.module.provider.name} resources.`,
      nextStep: 'Give the state of this root and environment, or none.',
      location: { file, line: 1 },
    },
  ]
}

/** Adds variables and state to `configuration` and expands its instances, so that a root over a limit throws here. */
export function loadRoot(configuration: RootConfiguration, context: WorkspaceContext): Root {
  const { unit, ...rootFields } = configuration
  const { sources } = context
  const { environments, gaps } = resolveEnvironments(configuration, unit ? { ...context, env: unit.env } : context)
  const listVariableFiles = memoizeResult((): SourceFile[] => {
    const usedPaths = environments.flatMap((environment) => environment.variableFiles ?? [])
    const optionalPaths = listOptionalVariableFiles(rootFields.directory, sources).map(({ path }) => path)
    // Files in `usedPaths` have been parsed already; an invalid unused file does not affect this run.
    return removeDuplicates([...usedPaths, ...optionalPaths])
      .map((path) => catchUserError(() => sources.loadFile(path)))
      .filter((file): file is SourceFile => !(file instanceof UserError))
  })
  const root: Root = {
    ...rootFields,
    environments,
    listVariableFiles,
    loadTemplate: (path, caller) => sources.loadTemplate(path, caller),
    loadTestFiles: (module) => loadTestFiles(module, context),
    terragruntFile: unit?.path,
    terragruntSource: unit?.source,
    terragruntLocalSource: unit?.localSource,
    terragruntConfigFiles: unit?.configFiles,
    readTerragruntTarget: unit?.readTarget,
    terraformBinary: unit?.terraformBinary,
  }
  root.gaps = [
    ...root.gaps,
    ...gaps,
    ...environments.flatMap((environment) => findUnrelatedStateGaps(root, environment)),
  ]
  return root
}
