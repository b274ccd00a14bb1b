import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { parseConstraint } from '../../versions/constraint.ts'
import type { Module } from '../model.ts'
import { catchUserError } from '../user-errors.ts'
import { getMergedAttribute } from './module-queries.ts'
import { getProviderSource, getRequiredProviders, getVersionExpression } from './pins.ts'
import { withoutCredentials } from './source-credentials.ts'

/** One requirement of a provider. `constraint` is undefined if there is none, or if it is invalid. */
export interface ProviderConstraint {
  /** `namespace/type`. */
  source: string
  file: SourceFile
  expression?: Expression
  constraint?: string
}

/** Returns `namespace/type`. The host is dropped, since mirrors and OpenTofu serve the same provider. */
export function normalizeProviderSource(source: string): string {
  return withoutCredentials(source).toLowerCase().split('/').slice(-2).join('/')
}

/** Lists the entries of `required_providers` and the `version` of each provider block. */
export function listProviderConstraints(module: Module): ProviderConstraint[] {
  const entries = [...getRequiredProviders(module).values()].map((entry) => ({
    source: getProviderSource(entry),
    file: entry.file,
    expression: getVersionExpression(entry),
  }))
  const providerBlocks = [...module.resources.values()].flatMap((resource) => {
    const assignment = resource.mode === 'provider' && getMergedAttribute(resource, 'version')
    const source = module.providerSources.get(resource.type) ?? `hashicorp/${resource.type}`
    return assignment ? { source, file: assignment.file, expression: assignment.attribute.value } : []
  })
  return [...entries, ...providerBlocks].map(({ source, file, expression }) => {
    const text = getLiteralString(expression)
    const isValid = text && !(catchUserError(() => parseConstraint(text)) instanceof Error)
    return { source: normalizeProviderSource(source), file, expression, constraint: isValid ? text : undefined }
  })
}

/** Lists the source address of each provider that `module` requires, configures or has a resource of. */
export function listUsedProviderSources({ providerSources, resources }: Module): string[] {
  const localNames = resources.values().map(({ mode, type }) => (mode === 'provider' ? type : type.split('_', 1)[0]!))
  const impliedNames = new Set(localNames).difference(providerSources)
  return [...providerSources.values(), ...impliedNames.values().map((name) => `hashicorp/${name}`)]
}
