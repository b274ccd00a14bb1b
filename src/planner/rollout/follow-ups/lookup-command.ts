import { evaluateExpression } from '../../../hcl/evaluator/evaluate.ts'
import { disambiguatePath, quoteShellText } from '../../../quote-shell-text.ts'
import { listResourceInstances } from '../../../workspace/instances/resource-instances.ts'
import type { Environment, EnvironmentResourceInstance, Root } from '../../../workspace/model.ts'
import { getMergedAttribute, getMergedBoolean, listUniqueModules } from '../../../workspace/modules/module-queries.ts'
import { getTerraformProgramOptions, selectRootProgram } from '../../patches/installation.ts'

const PLACEHOLDER_PATTERN = /\{(\w+)\}/g

const maskedEnvironments = new WeakMap<Environment, Environment>()

function hasSensitiveVariable({ tree }: Root): boolean {
  return listUniqueModules(tree).some(({ variables }) =>
    variables.values().some((variable) => getMergedBoolean(variable, 'sensitive')),
  )
}

/** Returns `instance` as evaluated without sensitive variables and without state, which may hold their values. */
function maskInstance(root: Root, instance: EnvironmentResourceInstance): EnvironmentResourceInstance | undefined {
  const environment = maskedEnvironments.getOrInsertComputed(instance.environment, (original) => ({
    ...original,
    state: undefined,
    hidesSensitive: true,
  }))
  return listResourceInstances(root, environment).find(({ address }) => address === instance.address)
}

function findArgumentText(
  { resource, scope, deployed }: EnvironmentResourceInstance,
  name: string,
): string | undefined {
  const expression = getMergedAttribute(resource, name)?.attribute.value
  const value = deployed?.[0]?.[name] ?? (expression && evaluateExpression(expression, scope))
  // A value that starts with a hyphen would be parsed as a flag.
  return typeof value === 'string' && /^[^-]/.test(value) ? value : undefined
}

function formatStateShowCommand(
  root: Root,
  { address, environment }: EnvironmentResourceInstance,
  executable?: string,
): string {
  const directory = quoteShellText(disambiguatePath(root.path))
  const words = [
    (environment.workspace ?? 'default') !== 'default' && `TF_WORKSPACE=${quoteShellText(environment.workspace!)}`,
    quoteShellText(selectRootProgram(root, getTerraformProgramOptions(executable))),
    root.terragruntFile ? `--working-dir ${directory} run --` : root.path !== '.' && `-chdir=${directory}`,
    `state show ${quoteShellText(address)}`,
  ]
  return words.filter(Boolean).join(' ')
}

/** Fills the `{argument}` placeholders of `lookup`. If one is unknown or sensitive, the command reads state instead. */
export function formatLookupCommand(
  lookup: string,
  root: Root,
  instance: EnvironmentResourceInstance,
  executable: string | undefined,
): string {
  const publicInstance = hasSensitiveVariable(root) ? maskInstance(root, instance) : instance
  const findText = (name: string): string | undefined => publicInstance && findArgumentText(publicInstance, name)
  return lookup.matchAll(PLACEHOLDER_PATTERN).every(([, name]) => findText(name!))
    ? lookup.replace(PLACEHOLDER_PATTERN, (_match, name: string) => quoteShellText(findText(name)!))
    : formatStateShowCommand(root, instance, executable)
}
