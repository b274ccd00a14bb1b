import { existsSync } from 'node:fs'
import type { Gap } from '../../verdict/gap.ts'
import { hasEqualVariableValues } from '../../workspace/environments/equal-values.ts'
import type { BaseCheckout } from '../../workspace/git/base-checkout.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'

function findEnvironment({ environments }: Root, name: string): Environment | undefined {
  return environments.find((environment) => environment.name === name)
}

/** Returns `root` without the gaps and environments inferred from a mismatch with state, which a change causes. */
export function omitExpectedStateMismatches(root: Root, baseRoot: Root): Root {
  return {
    ...root,
    gaps: root.gaps.filter(({ kind }) => kind !== 'state-contradicts-values'),
    environments: root.environments.filter(
      (environment) => !environment.isInferredFromState || findEnvironment(baseRoot, environment.name),
    ),
  }
}

/** `baseRoot` with the state that each environment has in the working tree. */
export function withWorkingTreeStates(baseRoot: Root, root: Root): Root {
  const environments = baseRoot.environments.map((environment) => ({
    ...environment,
    state: findEnvironment(root, environment.name)?.state,
  }))
  return { ...baseRoot, environments }
}

/** The `default` environment of the ref, if it read variable files and `root` has only other environments. */
function findReplacedDefault(baseRoot: Root, root: Root): Environment | undefined {
  const environment = findEnvironment(baseRoot, 'default')
  return environment?.variableFiles?.length && !findEnvironment(root, 'default') ? environment : undefined
}

/** The environment of the ref that the script of `environment` deployed before it passed any value. */
function findOverriddenEnvironment(
  { script }: Environment,
  baseRoot: Root,
  checkout: BaseCheckout,
): Environment | undefined {
  if (script?.overriddenName === undefined) return undefined
  const basePath = checkout.getCheckoutPath(script.path)
  const passedValues = baseRoot.environments.some((other) => other.script?.path === basePath)
  return passedValues || !existsSync(basePath) ? undefined : findEnvironment(baseRoot, script.overriddenName)
}

/** Returns `baseRoot` with the environments of `root`, each with its variable values at the ref. */
export function copyEnvironmentsToBaseRoot(baseRoot: Root, root: Root, checkout: BaseCheckout): Root {
  const replacedDefault = findReplacedDefault(baseRoot, root)
  const environments = root.environments.map((environment) => {
    const namesake = findEnvironment(baseRoot, environment.name)
    const predecessor = namesake ?? findOverriddenEnvironment(environment, baseRoot, checkout) ?? replacedDefault
    const variables = new Map((predecessor ?? environment).variables)
    // A required variable had a value when the ref was deployed. CI often writes it to an untracked file.
    for (const [name, variableValue] of environment.variables) {
      const variable = baseRoot.tree.module.variables.get(name)
      const isRequired = variable !== undefined && !getMergedAttribute(variable, 'default')
      const file = variableValue.assignment?.file.path
      if (isRequired && (!namesake || (file && checkout.isUntracked(file)))) variables.getOrInsert(name, variableValue)
    }
    return { ...environment, variables }
  })
  return { ...baseRoot, environments }
}

/**
 * Names the environments that the change adds, which have nothing deployed. If they replace the `default` environment
 * of the ref, the one with the lowest `countChanges` continues it and is omitted.
 */
export function listNewEnvironments(
  baseRoot: Root,
  root: Root,
  checkout: BaseCheckout,
  countChanges: (environmentName: string) => number,
): string[] {
  const removed = baseRoot.environments.filter(({ name }) => !findEnvironment(root, name))
  const added = root.environments.filter(({ name }) => !findEnvironment(baseRoot, name))
  const hasReplacedDefault = findReplacedDefault(baseRoot, root) !== undefined
  const isNew = (environment: Environment): boolean => {
    if (environment.state || removed.some((other) => hasEqualVariableValues(other, environment))) return false
    const newFiles = (environment.variableFiles ?? []).filter((file) => !existsSync(checkout.getCheckoutPath(file)))
    // CI may have written an untracked file for an existing deployment, unless it sets a variable that the ref lacks.
    const hasNewVariable = environment.variables.keys().some((name) => !baseRoot.tree.module.variables.has(name))
    return newFiles.some((file) => hasReplacedDefault || hasNewVariable || !checkout.isUntracked(file))
  }
  const names = added.filter(isNew).map(({ name }) => name)
  if (!removed.some(({ name }) => name === 'default')) return names
  const [successor] = added.map(({ name }) => name).sort((a, b) => countChanges(a) - countChanges(b))
  return names.filter((name) => name !== successor)
}

/** Whether the script of the ref's `environment` remains, and no environment of `root` has the values that it passed. */
function hasChangedScriptValues(environment: Environment, root: Root, checkout: BaseCheckout): boolean {
  if (!environment.script) return false
  const path = checkout.getWorkingPath(environment.script.path)
  const variables = new Map(environment.variables.entries().filter(([name]) => root.tree.module.variables.has(name)))
  return (
    existsSync(path) && !root.environments.some((other) => hasEqualVariableValues(other, { ...environment, variables }))
  )
}

/** One gap for each environment of the ref that the working tree has neither by name nor by values. */
export function listRemovedEnvironmentGaps(baseRoot: Root, root: Root, checkout: BaseCheckout, ref: string): Gap[] {
  const isKept = (environment: Environment): boolean =>
    environment.name === 'default' ||
    (environment.isVariant && !hasChangedScriptValues(environment, root, checkout)) ||
    root.environments.some((other) => other.name === environment.name || hasEqualVariableValues(other, environment))
  return baseRoot.environments
    .filter((environment) => !isKept(environment))
    .map(({ name }) => ({
      kind: 'unjudged-change',
      scope: { kind: 'environment', name },
      reason: `The environment ${name} is at ${ref} and not in the working tree, so its deployment was not judged.`,
      nextStep: 'If it was renamed, change its values in a separate pull request. If it was destroyed, waive this.',
    }))
}
