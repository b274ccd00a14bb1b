import { resolve } from 'node:path'
import { isWhollyKnown } from '../hcl/evaluator/value-operations.ts'
import type { Body } from '../hcl/syntax.ts'
import { groupByKey } from '../lists.ts'
import type { Project } from '../planner/project.ts'
import type { ReportedDiagnostic, RootReport, TrialReport } from '../planner/result.ts'
import { flatMapInterruptibly, type ProgressOptions } from '../progress.ts'
import { isPlanEvidenceLevel } from '../verdict/evidence.ts'
import { listResourceInstances } from '../workspace/instances/resource-instances.ts'
import type { Environment, Root } from '../workspace/model.ts'
import { getGeneratedBlockType, listUniqueModules } from '../workspace/modules/module-queries.ts'
import { listFeedingInputs } from '../workspace/references/feeding-inputs.ts'
import { resolveVariableValue } from '../workspace/variables/variable-value.ts'

/** A root variable that a trial lacked, or that feeds one of its errors. */
export interface TrialVariable {
  name: string
  /** The error, or a sentence on the missing value. */
  reason: string
  hasError: boolean
}

function listVariableNames(text: string): string[] {
  return text.match(/(?<=\bvar\.|^\s*variable\s+")[\p{L}\p{N}_-]+/gu) ?? []
}

function listArgumentPaths({ attributes, blocks }: Body): string[][] {
  const nestedPaths = blocks.flatMap((block) => {
    const bodies = block.type === 'dynamic' ? block.body.blocks.map(({ body }) => body) : [block.body]
    return bodies.flatMap(listArgumentPaths).map((path) => [getGeneratedBlockType(block), ...path])
  })
  return [...attributes.map(({ name }) => [name]), ...nestedPaths]
}

/** A provider often locates an error at the resource block, and names the argument in `message`. */
function listDiagnosticVariables(
  { message, address, file = '', line = 1 }: ReportedDiagnostic,
  root: Root,
  environment: Environment,
  directory: string,
): string[] {
  const sourceFile = listUniqueModules(root.tree)
    .flatMap(({ files }) => files)
    .find(({ path }) => path === resolve(directory, file))
  const sourceLine = sourceFile?.text.split('\n')[line - 1] ?? ''
  const instance = listResourceInstances(root, environment).find((other) => other.address === address)
  // In a child module, `var` refers to that module's inputs.
  if (!instance)
    return !sourceFile || root.tree.module.files.includes(sourceFile)
      ? listVariableNames(`${sourceLine} ${message}`)
      : []
  const words = new Set([...(message.match(/\w+/g) ?? []), /\w+/.exec(sourceLine)?.[0]])
  return instance.resource.declarations
    .flatMap(({ block }) => listArgumentPaths(block.body))
    .filter((path) => words.has(path.at(-1)))
    .flatMap((path) => listFeedingInputs(instance.node, instance.resource, path, root.tree))
}

function listVariablesOfTrial(trial: TrialReport, root: Root, directory: string): TrialVariable[] {
  const { variables } = root.tree.module
  const environment = root.environments.find(({ name }) => name === trial.environment)!
  const failingVariables = [...trial.errors, ...trial.existingErrors].flatMap((error) =>
    listDiagnosticVariables(error, root, environment, directory).map((name) => ({
      name,
      reason: error.message,
      hasError: true,
    })),
  )
  // `madeUp` omits a variable that feeds only a `count` or `for_each` whose instances the plan lacks.
  const unsetNames = [...(isPlanEvidenceLevel(trial.evidence) ? [] : variables.values())]
    .filter(
      (variable) => !isWhollyKnown(resolveVariableValue(variable, environment.variables.get(variable.name)?.value)),
    )
    .map(({ name }) => name)
  const missingVariables = [...listVariableNames(trial.madeUp.join(' ')), ...unsetNames].map((name) => ({
    name,
    reason: 'The trial did not have its deployed value.',
    hasError: false,
  }))
  return [...failingVariables, ...missingVariables].filter(({ name }) => variables.has(name))
}

/** Returns each variable of the trials in `rootReports` once, those with an error first. */
export async function listTrialVariables(
  { workspace }: Project,
  rootReports: RootReport[],
  options: ProgressOptions,
): Promise<TrialVariable[]> {
  const rootsByPath = new Map(workspace.roots.map((root) => [root.path, root]))
  const variables = await flatMapInterruptibly(rootReports, options, ({ path, candidates }) => {
    const root = rootsByPath.get(path)!
    return candidates
      .flatMap(({ trials }) => trials)
      .flatMap((trial) => listVariablesOfTrial(trial, root, workspace.directory))
  })
  const errorsFirst = variables.toSorted((a, b) => Number(b.hasError) - Number(a.hasError))
  return groupByKey(errorsFirst, ({ name }) => name).map(([variable]) => variable)
}
