import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import type { Gap } from '../../verdict/gap.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import type { EnvironmentInputs, ResolvedEnvironmentList, RootConfiguration, WorkspaceContext } from '../context.ts'
import { getRelativePath } from '../files/paths.ts'
import type { Environment, Root, VariableFlag } from '../model.ts'
import type { EnvironmentSettings } from '../project-file/model.ts'
import { readBackend, type RootBackend } from '../state/backend.ts'
import { EncryptedStateError } from '../state/parse-state.ts'
import { reconcileWithState } from '../state/reconciliation.ts'
import { catchUserError, convertErrorToGap } from '../user-errors.ts'
import { readCliArguments } from '../variables/cli-arguments.ts'
import { createAmbiguousStateError, discoverEnvironments } from './discover-environments.ts'
import { readEnvironment } from './read-environment.ts'

function completeConfiguredEnvironments(
  configuredEnvironments: EnvironmentSettings[],
  backend: RootBackend,
  stateFile: string | undefined,
): EnvironmentSettings[] {
  if (stateFile && configuredEnvironments.length > 1) throw createAmbiguousStateError(configuredEnvironments, 'Give')
  return configuredEnvironments.map((settings) => {
    const workspace =
      settings.workspace ??
      (configuredEnvironments.length === 1 && !settings.state ? backend.defaultWorkspace : undefined)
    const state = stateFile ? resolve(stateFile) : (settings.state ?? (workspace && backend.findState(workspace)))
    return { ...settings, workspace, state }
  })
}

/**
 * Omits from `flags` each missing file and adds it to `gaps`: in a run over several roots, it may be for another root.
 */
function omitMissingFiles(flags: VariableFlag[], directory: string, gaps: Gap[]): VariableFlag[] {
  return flags.filter((flag) => {
    if (!('file' in flag) || existsSync(flag.file)) return true
    gaps.push({
      kind: 'unevaluated-values',
      scope: ROOT_SCOPE,
      reason: `TF_CLI_ARGS names the variable file ${getRelativePath(directory, flag.file)}, which does not exist relative to this root.`,
      nextStep: 'Create the file, or correct TF_CLI_ARGS, TF_CLI_ARGS_plan or TF_CLI_ARGS_apply.',
    })
    return false
  })
}

/** Removes the state from `inputs` and adds a gap if it is encrypted, or if it is unreadable and `isOptional`. */
function omitUnreadState(
  inputs: EnvironmentInputs,
  isOptional: boolean,
  { sources }: WorkspaceContext,
  gaps: Gap[],
): EnvironmentInputs {
  const { state, name } = inputs
  const error = state === undefined ? undefined : catchUserError(() => sources.loadState(state))
  if (!(error instanceof UserError)) return inputs
  const isEncrypted = error instanceof EncryptedStateError
  if (!isEncrypted && !isOptional) throw error
  gaps.push({
    ...convertErrorToGap(error, isEncrypted ? 'unread-state' : 'unread-configuration'),
    scope: { kind: 'environment', name },
  })
  return { ...inputs, state: undefined }
}

/** Reports and trials identify an environment by its name. */
function makeNamesUnique(environments: EnvironmentInputs[]): EnvironmentInputs[] {
  const counts = new Map<string, number>()
  return environments.map((inputs) => {
    const count = (counts.get(inputs.name) ?? 0) + 1
    counts.set(inputs.name, count)
    return count === 1 ? inputs : { ...inputs, name: `${inputs.name} (${count})` }
  })
}

function planEnvironments(
  configuration: RootConfiguration,
  context: WorkspaceContext,
): { plan: ResolvedEnvironmentList; environments: Environment[] } {
  const { directory, tree } = configuration
  const { env, options, project } = context
  const gaps: Gap[] = []
  const backend = readBackend(configuration, context)
  const configuredEnvironments = project.roots.get(directory)?.environments ?? []
  const listInputs = (flags: VariableFlag[]): EnvironmentInputs[] => {
    const cliFlags = omitMissingFiles(flags, directory, gaps)
    if (configuredEnvironments.length > 0) {
      return completeConfiguredEnvironments(configuredEnvironments, backend, options.stateFile).map(
        (environmentInputs) => ({
          ...environmentInputs,
          cliFlags,
        }),
      )
    }
    const discovered = discoverEnvironments(configuration, context, backend, cliFlags)
    gaps.push(...discovered.gaps)
    return discovered.environments
  }
  const [flags, applyFlags] = readCliArguments(env, directory)
  const applyInputs = applyFlags
    ? listInputs(applyFlags).map((environmentInputs) => ({
        ...environmentInputs,
        name: `${environmentInputs.name} (apply)`,
      }))
    : []

  const entries = makeNamesUnique([...listInputs(flags), ...applyInputs]).flatMap((plannedInputs) => {
    const isOptional =
      configuredEnvironments.length === 0 && ![undefined, backend.defaultWorkspace].includes(plannedInputs.workspace)
    const inputs = omitUnreadState(plannedInputs, isOptional, context, gaps)
    const environment = readEnvironment(inputs, configuration, context)
    const { inferredValues, gaps: contradictions } = reconcileWithState(tree, environment, options)
    gaps.push(...contradictions)
    if (inferredValues.size === 0) return [{ inputs, environment }]
    // The difference is either a pending change or a missing input, so both environments are assessed.
    const inferredInputs = { ...inputs, name: `${inputs.name} (values from state)`, inferredValues }
    return [
      { inputs, environment },
      { inputs: inferredInputs, environment: readEnvironment(inferredInputs, configuration, context) },
    ]
  })
  return {
    plan: { environments: entries.map(({ inputs }) => inputs), gaps: removeDuplicatesByKey(gaps, (gap) => gap) },
    environments: entries.map(({ environment }) => environment),
  }
}

export function resolveEnvironments(
  configuration: RootConfiguration,
  context: WorkspaceContext,
): Pick<Root, 'environments' | 'gaps'> {
  const cachedPlan = context.environmentsByRootDirectory.get(configuration.directory)
  if (cachedPlan) {
    return {
      environments: cachedPlan.environments.map((environmentInputs) =>
        readEnvironment(environmentInputs, configuration, context),
      ),
      gaps: cachedPlan.gaps,
    }
  }
  const stateFile = context.options.stateFilesByRoot?.get(configuration.path)
  const rootContext = stateFile ? { ...context, options: { ...context.options, stateFile } } : context
  const { plan, environments } = planEnvironments(configuration, rootContext)
  context.environmentsByRootDirectory.set(configuration.directory, plan)
  return { environments, gaps: plan.gaps }
}
