// Combines the variable files, Terraform workspaces and states of a root into environments.
import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import type { Gap } from '../../verdict/gap.ts'
import type { EnvironmentInputs, RootConfiguration, WorkspaceContext } from '../context.ts'
import { PROJECT_FILE } from '../files/file-names.ts'
import type { VariableFlag } from '../model.ts'
import { isNonEmptyStateFile, type RootBackend } from '../state/backend.ts'
import { compareWithState } from '../state/comparison.ts'
import { catchUserError } from '../user-errors.ts'
import { getFileStem } from '../variables/files/groups.ts'
import type { CandidateEnvironment } from './candidate-environment.ts'
import { findCloudWorkspace } from './cloud-workspace.ts'
import { findVariableFileEnvironments, type VariableFileEnvironments } from './file-environments.ts'
import { readEnvironment } from './read-environment.ts'
import { listScriptVariants, type ScriptRun, selectEnvironmentRuns } from './script-environments.ts'
import { findWorkspaceNames, hasWorkspaceReference } from './workspace-names.ts'

export function createAmbiguousStateError(environments: { name: string }[], nextStep: string): UserError {
  const names = environments.map(({ name }) => name).join(', ')
  return new UserError(
    `--state gives one state, but the root has several environments: ${names}.`,
    `${nextStep} each its state in ${PROJECT_FILE}.`,
  )
}

class EnvironmentDiscovery {
  readonly environments: CandidateEnvironment[]
  private readonly base: CandidateEnvironment
  /** The environment presumed to be deployed in the selected workspace; undefined if several are equally likely. */
  private readonly primary: CandidateEnvironment | undefined
  private readonly configuration: RootConfiguration
  private readonly context: WorkspaceContext
  private readonly backend: RootBackend

  constructor(
    { environments, base }: VariableFileEnvironments,
    configuration: RootConfiguration,
    context: WorkspaceContext,
    backend: RootBackend,
  ) {
    this.environments = environments
    this.base = base
    this.configuration = configuration
    this.context = context
    this.backend = backend
    const insideRoot = environments.filter(({ group }) => group?.isInsideRoot)
    const primaryCandidates = insideRoot.length > 0 ? insideRoot : environments.includes(base) ? [base] : environments
    this.primary = primaryCandidates.length === 1 ? primaryCandidates[0] : undefined
  }

  /**
   * Returns the number of values of `candidate` that match `state` minus those that differ; 0 if `state` is unreadable.
   */
  private scoreState(candidate: CandidateEnvironment, state: string, workspace = candidate.workspace): number {
    const comparison = catchUserError(() => {
      const environment = readEnvironment({ ...candidate, state, workspace }, this.configuration, this.context)
      return compareWithState(this.configuration.tree, environment, this.context.options)
    })
    return comparison instanceof UserError ? 0 : comparison.matchCount - comparison.differences.length
  }

  /** Returns the `candidates` with the highest score against `state`. `primary` wins a tie. */
  private findBestMatches(
    candidates: CandidateEnvironment[],
    state: string,
    workspace?: string,
  ): CandidateEnvironment[] {
    if (candidates.length === 1) return candidates
    const byScore = Map.groupBy(candidates, (candidate) => this.scoreState(candidate, state, workspace))
    const best = byScore.get(Math.max(...byScore.keys()))!
    return this.primary && best.includes(this.primary) ? [this.primary] : best
  }

  /** `prod/eastus` matches the workspace `prod-eastus`, or else `prod` or `eastus`. */
  assignWorkspaces(names: string[]): void {
    const byKey = new Map(names.map((name) => [name.toLowerCase().replace(/[_.]/g, '-'), name]))
    for (const environment of this.environments) {
      if (!environment.group || environment.group.isSpeculative) continue
      const segments = environment.name.toLowerCase().replace(/[_.]/g, '-').split('/')
      environment.workspace = [segments.join('-'), ...segments].map((key) => byKey.get(key)).find(Boolean)
    }
  }

  /** Assigns the state files that are adjacent to an environment's variable files. */
  assignAdjacentStates(): void {
    const findState = (environment: CandidateEnvironment): string | undefined =>
      environment.group?.statePaths.find(
        // A state outside the root may belong to another root that uses the same variable file.
        (path) =>
          isNonEmptyStateFile(path, this.context.sources) &&
          (environment.group!.isInsideRoot || this.scoreState(environment, path) > 0),
      )
    for (const [state, candidates] of Map.groupBy(this.environments, findState)) {
      if (state) this.findBestMatches(candidates, state)[0]!.state = state
    }
  }

  assignWorkspaceState(workspace: string, state: string): void {
    const stateless = this.environments.filter((candidate) => !candidate.state)
    const workspaceMatches = stateless.filter((candidate) => candidate.workspace === workspace)
    const isSelected = workspace === this.backend.defaultWorkspace
    const fallbackCandidates = new Set([
      ...stateless.filter((candidate) => isSelected || !candidate.workspace),
      this.base,
    ])
    if (this.primary && !this.primary.state) fallbackCandidates.add(this.primary)
    const [best, tiedMatch] = this.findBestMatches(
      workspaceMatches.length > 0 ? workspaceMatches : [...fallbackCandidates],
      state,
      workspace,
    )
    const isAssignable =
      !tiedMatch && stateless.includes(best!) && (isSelected || (best !== this.base && best !== this.primary))
    if (workspaceMatches.length > 0 || isAssignable) Object.assign(best!, { state, workspace })
    else this.environments.splice(isSelected ? 0 : Infinity, 0, { ...best!, name: workspace, state, workspace })
  }

  assignExplicitState(state: string): void {
    const best = this.findBestMatches(this.environments, state)
    // A layer that the state does not show ties with the environment that it extends.
    const unlayered = best.filter(({ group }) => !group?.isLayered)
    if (unlayered.length > 1 && unlayered.some(({ group }) => group))
      throw createAmbiguousStateError(best, 'Choose one with --var-file, or give')
    for (const environment of best) environment.state = state
  }

  /** Gives each environment the values of `runs`. Of several variants, those that match its state best keep that. */
  applyScriptValues(runs: ScriptRun[]): void {
    const { environments, configuration, context } = this
    const variants = environments.flatMap((environment) => {
      const ownRuns = selectEnvironmentRuns(environment, environments, runs)
      const candidates = listScriptVariants(environment, ownRuns, configuration, context)
      if (!environment.state || candidates.length === 1) return candidates
      const best = this.findBestMatches(candidates, environment.state)
      const hasBestVariant = best.some(({ isVariant }) => isVariant) && !best.includes(environment)
      return candidates.flatMap((candidate) => {
        if (best.includes(candidate))
          return hasBestVariant && candidate === best[0] ? { ...candidate, isVariant: false } : candidate
        return candidate === environment && hasBestVariant ? [] : { ...candidate, state: undefined }
      })
    })
    environments.splice(0, Infinity, ...variants)
  }

  /** Adds an environment whose workspace is unknown, unless there is one. */
  addUnknownWorkspace(): void {
    const { environments, primary, base } = this
    if (environments.some(({ workspace }) => !workspace)) return
    const unassigned = { workspace: undefined, state: undefined, isSelected: false }
    environments.push({ ...(primary ?? base), ...unassigned, name: 'other workspaces' })
  }

  /** Adds an environment for each workspace in `names` that has none. */
  addWorkspaces(names: string[], isExhaustive: boolean): void {
    const { environments, primary, base, backend } = this
    const template = primary && !(primary.workspace && primary.name === primary.workspace) ? primary : base
    for (const environment of [primary, base]) {
      if (!environment || (environment.group && environment.state)) continue
      environment.workspace ??= backend.defaultWorkspace
    }
    // An environment with an unknown workspace already covers every name.
    const hasUnknownWorkspace = environments.some(
      (candidate) => candidate !== template && candidate.group && !candidate.workspace,
    )
    const missingNames = hasUnknownWorkspace
      ? []
      : names.filter((name) => !environments.some((candidate) => candidate.workspace === name))
    environments.push(...missingNames.map((name) => ({ ...template, name, workspace: name, state: undefined })))
    if (primary) primary.isSelected = true
    if (!isExhaustive) return
    // Terraform fails in any other workspace, so nothing is deployed there.
    const isUndeployable = ({ state, workspace, group }: CandidateEnvironment): boolean =>
      !state && !(workspace && names.includes(workspace)) && (!group || missingNames.length > 0)
    const deployable = environments.filter((candidate) => !isUndeployable(candidate))
    if (deployable.length > 0) environments.splice(0, Infinity, ...deployable)
  }
}

/** Discovers the environments of a root for which the project file configures none. */
export function discoverEnvironments(
  configuration: RootConfiguration,
  context: WorkspaceContext,
  backend: RootBackend,
  cliFlags: VariableFlag[],
): { environments: EnvironmentInputs[]; gaps: Gap[] } {
  const { tree, unit } = configuration
  const { options } = context
  const flagFiles = (options.variables ?? []).flatMap((flag) => ('file' in flag ? flag.file : []))
  const base: CandidateEnvironment = { name: 'default', varFiles: [], cliFlags }
  const fileEnvironments =
    flagFiles.length > 0 || unit?.variableFiles.length
      ? { environments: [base], base, scriptRuns: [], gaps: [] }
      : findVariableFileEnvironments(configuration, context, cliFlags)

  const workspaceSearches =
    hasWorkspaceReference(tree) && findCloudWorkspace(tree.module) === undefined
      ? fileEnvironments.environments.map((candidate) =>
          findWorkspaceNames(tree, readEnvironment(candidate, configuration, context)),
        )
      : []
  let workspaceNames = [...new Set(workspaceSearches.flatMap(({ names }) => names))]
  let states = [...backend.listStates()]
  if (flagFiles.length > 0) {
    // --var-file selects one deployment. The states of the other workspaces were written with other values.
    const stems = flagFiles.map(getFileStem)
    const chosenWorkspace =
      backend.selectedWorkspace ??
      [...workspaceNames, ...states.map(([name]) => name)].find((name) => stems.includes(name))
    if (chosenWorkspace) [base.workspace, workspaceNames] = [chosenWorkspace, []]
    states = states.filter(([name]) => name === chosenWorkspace || name === backend.defaultWorkspace)
  }

  const discovery = new EnvironmentDiscovery(fileEnvironments, configuration, context, backend)
  discovery.assignWorkspaces(
    [...workspaceNames, ...states.map(([name]) => name), backend.selectedWorkspace ?? []].flat(),
  )
  if (!options.stateFile) {
    discovery.assignAdjacentStates()
    // A workspace named after an environment is assigned first; the rest are then matched by their values.
    const hasEnvironment = (name: string): boolean => discovery.environments.some(({ workspace }) => workspace === name)
    const orderedStates = states.toSorted(([a], [b]) => Number(hasEnvironment(b)) - Number(hasEnvironment(a)))
    for (const [workspace, state] of orderedStates) discovery.assignWorkspaceState(workspace, state)
  }
  discovery.addWorkspaces(
    workspaceNames,
    workspaceNames.length > 0 && workspaceSearches.every(({ isExhaustive }) => isExhaustive),
  )
  // A state or a variable file on the command line selects the deployment, and local states list every workspace.
  const isEnumerated = Boolean(options.stateFile) || flagFiles.length > 0 || states.length > 0
  if (!isEnumerated && workspaceSearches.some(({ hasUnnamedWorkspaces }) => hasUnnamedWorkspaces))
    discovery.addUnknownWorkspace()
  if (options.stateFile) discovery.assignExplicitState(resolve(options.stateFile))
  if (fileEnvironments.scriptRuns.length > 0) discovery.applyScriptValues(fileEnvironments.scriptRuns)
  return { environments: discovery.environments, gaps: fileEnvironments.gaps }
}
