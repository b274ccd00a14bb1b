// Finds what an unknown value in a Terragrunt file is computed from, so that two versions of it can be compared.
import { dirname, join, resolve, sep } from 'node:path'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import type { Body } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { findRepositoryRoot, getRelativePath } from '../files/paths.ts'
import type { TerragruntDefinition } from '../model.ts'
import { findExposedConfig, type TerragruntConfig } from './config.ts'
import { VALUES_FILE } from './files.ts'

/** The definitions of the first `usedKeyCount` keys of a reference. */
export interface ResolvedReference {
  definitions: TerragruntDefinition[]
  usedKeyCount: number
}

/** Returns the argument `name` of `body` as a list with one definition, or with none if it is absent. */
export function listArgumentDefinitions(config: TerragruntConfig, body: Body, name: string): TerragruntDefinition[] {
  const expression = findBodyAttribute(body, name)?.value
  return expression ? [{ expression, scope: config, keys: [] }] : []
}

/** Without a `name`, the reference is to all locals of `config`. */
function resolveLocals(config: TerragruntConfig, name: unknown): ResolvedReference {
  const definitions = config
    .listBlocks('locals')
    .flatMap(({ body }) => body.attributes)
    .filter((attribute) => typeof name !== 'string' || attribute.name === name)
    .map(({ value }) => ({ expression: value, scope: config, keys: [] }))
  return { definitions, usedKeyCount: Number(typeof name === 'string') }
}

function listValuesDefinitions(config: TerragruntConfig, name: string): TerragruntDefinition[] {
  const { directory, valuesDefinition, sources } = config.context
  const path = join(dirname(config.path), VALUES_FILE)
  if (valuesDefinition && dirname(path) === directory) return [{ ...valuesDefinition, keys: [name] }]
  const valuesConfig = sources.mounts.exists(path) ? config.readConfig(path, dirname(path)) : undefined
  return valuesConfig ? listArgumentDefinitions(valuesConfig, valuesConfig.body, name) : []
}

/** Resolves `keys` in `value`, if that is the result of `read_terragrunt_config` or an exposed `include`. */
export function resolveExposedReference(value: Value, [field, name]: unknown[]): ResolvedReference | undefined {
  const config = findExposedConfig(value)
  if (!config) return undefined
  if (field === 'dependency') return { definitions: listDependencyPathDefinitions(config, name), usedKeyCount: 2 }
  const inputs = listArgumentDefinitions(config, config.body, 'inputs')
  if (field === 'inputs') return { definitions: inputs, usedKeyCount: 1 }
  const { definitions, usedKeyCount } = resolveLocals(config, field === 'locals' ? name : undefined)
  if (field === 'locals') return { definitions, usedKeyCount: usedKeyCount + 1 }
  return field === undefined ? { definitions: [...definitions, ...inputs], usedKeyCount: 0 } : undefined
}

/** Resolves the reference that starts with `root`. Undefined if no expression defines it. */
export function resolveTerragruntReference(
  { owner }: TerragruntConfig,
  root: string,
  keys: unknown[],
): ResolvedReference | undefined {
  const [name] = keys
  if (root === 'local') return resolveLocals(owner, name)
  if (root === 'values' && typeof name === 'string') {
    const definitions = listValuesDefinitions(owner, name)
    return definitions.length > 0 ? { definitions, usedKeyCount: 1 } : undefined
  }
  const include = root === 'include' && owner.listIncludes().find(({ label }) => label === undefined || label === name)
  if (!include) return undefined
  const labelCount = Number(include.label !== undefined)
  const reference = resolveExposedReference(include.config.toExposedValue(), keys.slice(labelCount))
  return reference && { ...reference, usedKeyCount: reference.usedKeyCount + labelCount }
}

/** Lists the `config_path` of each `dependency` block `label` in the files of the unit, the effective one first. */
export function listDependencyPathDefinitions(config: TerragruntConfig, label: unknown): TerragruntDefinition[] {
  // The first of `configs` is the unit's own file, whose block overrides an included one.
  return [config.owner === config ? [] : config, ...config.context.configs.values()].flat().flatMap((candidate) =>
    candidate
      .listBlocks('dependency')
      .filter(({ labels }) => labels[0] === label)
      .flatMap(({ body }) => listArgumentDefinitions(candidate, body, 'config_path')),
  )
}

/** Returns the directory that a `config_path` names, relative to the unit. Undefined if it is unknown. */
export function resolveDependencyPath({ expression, scope }: TerragruntDefinition): string | undefined {
  const { directory, context } = scope as TerragruntConfig
  const path = evaluateExpression(expression, scope)
  return typeof path === 'string' ? getRelativePath(context.directory, resolve(directory, path)) : undefined
}

/** Makes the absolute paths in `text` relative to `directory`, so that they are equal in every checkout. */
export function relativizeRepositoryPaths(text: string, directory: string): string {
  if (!text.includes(sep)) return text
  const repository = findRepositoryRoot(directory)
  const pattern = new RegExp(String.raw`(?<![\w./-])${RegExp.escape(repository)}(?![\w.-])`, 'g')
  return text.replace(pattern, () => getRelativePath(directory, repository))
}
