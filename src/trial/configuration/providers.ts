import { printValue } from '../../hcl/printer/print.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import { getMajorVersion, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { AttributeAssignment, Module, ModuleNode, Resource, Root } from '../../workspace/model.ts'
import { getMergedAttribute, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { getRequiredProviders, isProviderLocalName } from '../../workspace/modules/pins.ts'
import {
  createBlockLines,
  createNestedBlockLines,
  listMergedArguments,
  listMergedNestedBlocks,
  printUnquotedExpression,
} from './blocks.ts'
import { createArgumentLine } from './expression.ts'
import type { ConfigurationLine, ModuleCopyContext } from './model.ts'

const REGISTRATION_ARGUMENT = /^(skip_provider_registration|resource_providers?_)/
const ACCOUNT_ARGUMENT =
  /^(client_|oidc_|use_|msi_|ado_|metadata_|skip_credentials|environment$|auxiliary_|subscription_id|tenant_id)/
/** The arguments of `enhanced_validation` that make a plan call Azure. */
const ONLINE_VALIDATION_ARGUMENT = /^(locations|resource_providers|preflight_enabled) = /

/** The address that azurerm is installed from. */
export function getAzurermSource({ tree }: Root): string {
  const sources = listUniqueModules(tree).flatMap((module) =>
    [...module.providerSources].filter(([name]) => isProviderLocalName(module, name)).map(([, source]) => source),
  )
  return sources[0] ?? 'hashicorp/azurerm'
}

/** The provider argument that keeps a release from registering resource providers, which would write to Azure. */
export function getSkipRegistrationArgument(release: ReleaseOrdinal): { name: string; value: string | boolean } {
  return getMajorVersion(release) < 4
    ? { name: 'skip_provider_registration', value: true }
    : { name: 'resource_provider_registrations', value: 'none' }
}

function createSkipRegistrationLine(release: ReleaseOrdinal): ConfigurationLine {
  const { name, value } = getSkipRegistrationArgument(release)
  return { text: `${name} = ${printValue(value)}` }
}

function listConfigurationAliases(assignment: AttributeAssignment | undefined): string[] {
  const entry = assignment?.attribute.value
  const item =
    entry?.kind === 'object' && entry.items.find(({ key }) => getLiteralString(key) === 'configuration_aliases')
  return item && item.value.kind === 'tuple'
    ? item.value.items.map((alias) => printUnquotedExpression(assignment!.file, alias))
    : []
}

export function listAzurermLocalNames(module: Module): string[] {
  return removeDuplicates(['azurerm', ...module.providerSources.keys()]).filter((name) =>
    isProviderLocalName(module, name),
  )
}

export function printProviderRequirement(localName: string, source: string, aliases: string[]): string {
  const aliasesArgument = aliases.length > 0 ? `, configuration_aliases = [${aliases.join(', ')}]` : ''
  return `${localName} = { source = ${printValue(source)}${aliasesArgument} }`
}

/** Requires only azurerm, with no version constraint, since the lock file selects the release. */
export function createRequiredProvidersLines({ node, root }: ModuleCopyContext): ConfigurationLine[] {
  const requirements = getRequiredProviders(node.module)
  const entries = listAzurermLocalNames(node.module).map((name) => {
    const aliases = node.caller ? listConfigurationAliases(requirements.get(name)) : []
    return printProviderRequirement(name, getAzurermSource(root), aliases)
  })
  return ['required_providers {', ...entries, '}'].map((text) => ({ text }))
}

function disableOnlineValidation(line: ConfigurationLine): ConfigurationLine {
  const assignment = ONLINE_VALIDATION_ARGUMENT.exec(line.text)?.[0]
  return assignment ? { ...line, text: `${assignment}false`, uses: [] } : line
}

function copyProviderBlock(provider: Resource, context: ModuleCopyContext): ConfigurationLine[] {
  const lineContext = { owner: context.toSymbol(provider.address) }
  const assignments = listMergedArguments(provider).filter(({ attribute }) => attribute.name !== 'version')
  const blocks = listMergedNestedBlocks(provider)
    .flatMap((nestedBlock) => createNestedBlockLines(nestedBlock, context, lineContext))
    .map((line) => (context.mode === 'offline' ? disableOnlineValidation(line) : line))
  // In a child module, a provider block with no arguments is a proxy for the caller's provider.
  const isProxy =
    context.node.caller && blocks.length === 0 && assignments.every(({ attribute }) => attribute.name === 'alias')
  const lines = assignments
    .filter(({ attribute }) => attribute.name !== getSkipRegistrationArgument(context.release).name)
    .map((assignment) => {
      const { name } = assignment.attribute
      // Null rather than absent, so that a release which has removed the argument still rejects it.
      const isNulled = REGISTRATION_ARGUMENT.test(name) || (context.mode === 'offline' && ACCOUNT_ARGUMENT.test(name))
      return createArgumentLine(assignment, context, lineContext, isNulled ? 'null' : undefined)
    })
  const generatedLines = isProxy ? [] : [createSkipRegistrationLine(context.release)]
  const providerReference = provider.address.replace('provider.', '')
  return createBlockLines(provider.declarations[0]!, lineContext, [...lines, ...generatedLines, ...blocks]).map(
    (line) => ({ ...line, providerReference }),
  )
}

/** Generates the provider blocks that a reusable module, tried as a root, expects from its caller. */
function createMissingProviderLines({ node: { module }, release }: ModuleCopyContext): ConfigurationLine[] {
  const requirements = getRequiredProviders(module)
  const references = listAzurermLocalNames(module).flatMap((name) => [
    name,
    ...listConfigurationAliases(requirements.get(name)),
  ])
  return references
    .filter((reference) => !module.resources.has(`provider.${reference}`))
    .flatMap((reference) => {
      const [name, alias] = reference.split('.')
      return [
        `provider "${name}" {`,
        ...(alias ? [`alias = ${printValue(alias)}`] : []),
        createSkipRegistrationLine(release).text,
        // 1.44.0 crashes on an empty `features` block.
        ...(getMajorVersion(release) >= 2 ? ['features {', '}'] : []),
        '}',
      ].map((text) => ({ text, providerReference: reference }))
    })
}

export function createProviderLines(context: ModuleCopyContext): ConfigurationLine[] {
  const declaredLines = [...context.node.module.resources.values()]
    .filter(({ subject }) => subject === 'provider')
    .flatMap((provider) => copyProviderBlock(provider, context))
  return context.node.caller ? declaredLines : [...declaredLines, ...createMissingProviderLines(context)]
}

/** The azurerm entries of a module call's `providers`. */
export function createProvidersArgumentLines(child: ModuleNode): ConfigurationLine[] {
  const assignment = getMergedAttribute(child.caller!.call, 'providers')
  if (assignment?.attribute.value.kind !== 'object') return []
  const isAzurerm = (key: Expression): boolean =>
    isProviderLocalName(child.module, String(parseStaticTraversal(key)?.[0]))
  const entries = assignment.attribute.value.items
    .filter(({ key }) => isAzurerm(key))
    .map(
      ({ key, value }) =>
        `${printUnquotedExpression(assignment.file, key)} = ${printUnquotedExpression(assignment.file, value)}`,
    )
  return entries.length === 0 ? [] : [{ text: `providers = { ${entries.join(', ')} }` }]
}
