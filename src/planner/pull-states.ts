import { formatTruncatedList } from '../format-text.ts'
import type { TrialRunner } from '../trial/model.ts'
import type { Gap, GapKind } from '../verdict/gap.ts'
import { isSameScope } from '../verdict/scope.ts'
import type { Environment, Root } from '../workspace/model.ts'
import { reconcileWithState } from '../workspace/state/reconciliation.ts'
import type { PlanOptions } from './options.ts'
import { getWorkspaceOptions, type Project } from './project.ts'
import { withTrialRunner } from './trial-runner.ts'

function listStateMismatchGaps(project: Project, { tree }: Root, environment: Environment): Gap[] {
  const { inferredValues, gaps } = reconcileWithState(tree, environment, getWorkspaceOptions(project.options))
  if (inferredValues.size === 0) return gaps
  const names = formatTruncatedList([...inferredValues.keys()].map((name) => `var.${name}`))
  return [
    ...gaps,
    {
      kind: 'state-contradicts-values',
      scope: { kind: 'environment', name: environment.name },
      reason: `The state in the backend was deployed with other values for ${names}.`,
      nextStep: 'Give the deployed values with --var-file, or give the state with --state so that both are judged.',
    },
  ]
}

/** Replaces the gaps of `kinds` that `root` has for `environment` with `gaps`. */
function replaceEnvironmentGaps(root: Root, { name }: Environment, kinds: GapKind[], gaps: Gap[]): void {
  const isReplaced = ({ kind, scope }: Gap): boolean =>
    kinds.includes(kind) && isSameScope(scope, { kind: 'environment', name })
  root.gaps = [...root.gaps.filter((gap) => !isReplaced(gap)), ...gaps]
}

function setMissingStateGap(root: Root, environment: Environment, reason: string, nextStep: string): void {
  const gap: Gap = { kind: 'missing-state', scope: { kind: 'environment', name: environment.name }, reason, nextStep }
  replaceEnvironmentGaps(root, environment, [gap.kind], [gap])
}

/**
 * Adds each backend's state to its environment, so that the matrix, the patch and the trials use the same state. With
 * `isRequired`, a failed pull is a blocking gap.
 */
export async function pullBackendStates(project: Project, runner: TrialRunner, isRequired = false): Promise<void> {
  const pulls = project.workspace.roots.flatMap((root) =>
    root.environments.map(async (environment, index) => {
      if (environment.state) return
      const state = await runner.pullState(root, environment)
      if (!('reason' in state)) {
        root.environments[index] = { ...environment, state }
        const gaps = listStateMismatchGaps(project, root, root.environments[index])
        replaceEnvironmentGaps(root, environment, ['unread-state', 'missing-state'], gaps)
      } else if (isRequired) {
        const reason = `The state could not be pulled: ${state.reason}.`
        const nextStep =
          'Run `terraform init` in the root and sign in to its backend, or give a saved state with --state.'
        setMissingStateGap(root, environment, reason, nextStep)
      }
    }),
  )
  await Promise.all(pulls)
}

/** Adds a blocking gap for each environment that has no state. */
function addMissingStateGaps({ workspace }: Project): void {
  for (const root of workspace.roots)
    for (const environment of root.environments.filter(({ state }) => !state)) {
      const reason = '--require-state is set, and no state was read.'
      const nextStep = 'Add --pull-state, or give a saved state with --state.'
      setMissingStateGap(root, environment, reason, nextStep)
    }
}

/** Applies `--require-state` and `--pull-state`. A later successful pull removes the gap of its environment. */
export async function applyStateOptions(project: Project, options: PlanOptions): Promise<void> {
  if (options.requiresState) addMissingStateGaps(project)
  // Only a live runner contacts backends. This one runs no trial.
  if (options.pullsState && options.trial !== 'live')
    await withTrialRunner('live', options, (runner) => pullBackendStates(project, runner, true))
}
