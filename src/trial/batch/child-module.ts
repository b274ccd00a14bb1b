import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { listEditedTemplates } from '../configuration/edited-templates.ts'
import { SENSITIVE_CALL_SYMBOL } from '../configuration/expression.ts'
import { type ConfigurationLine, getArgumentName, type TrialConfiguration } from '../configuration/model.ts'
import { getAzurermSource, listAzurermLocalNames, printProviderRequirement } from '../configuration/providers.ts'
import { extractProviderBodies } from './provider-bodies.ts'

/** The oldest Terraform on which the tests compare batches with separate runs. Every OpenTofu release is newer. */
const MIN_CORE_VERSION = parseOrdinal('1.5.0')
/** `ephemeral`, or a `sensitive` whose value only Terraform converts to a boolean. */
const UNUSUAL_OUTPUT_ARGUMENT = /^(ephemeral = |sensitive = (?!(true|false)$))/

/** The root module of a copy, converted so that the root module of a batch can call it. */
export interface ChildModule {
  /** The main file without its provider blocks. Every other line keeps its number. */
  text: string
  providerSource: string
  /** The body of each provider block, without `alias`, by reference, such as `azurerm.hub`. */
  providerBodies: Map<string, string>
  /** For the outputs that lack `sensitive = true`. Terraform checks their values only in a root module. */
  lineNumbersByUnmarkedOutput: Map<string, number>
}

function listUnmarkedOutputs({ request, lines }: TrialConfiguration): string[] {
  const markedSymbols = new Set(lines.filter(({ text }) => text === 'sensitive = true').map(({ member }) => member))
  return [...request.root.tree.module.outputs.keys()].filter((name) => !markedSymbols.has(`output.${name}`))
}

function getOutputLineNumber({ rootLines }: TrialConfiguration, name: string): number {
  const precedingLines = rootLines.slice(
    0,
    rootLines.findIndex(({ member }) => member === `output.${name}`),
  )
  return precedingLines.reduce((lineNumber, { text }) => lineNumber + text.split('\n').length, 1)
}

/** Whether a root output may be invalid already in the validation phase, which does not check a child's outputs. */
function mayHaveInvalidOutput(configuration: TrialConfiguration, unmarkedOutputs: string[]): boolean {
  const isMarked = (symbol: string): boolean =>
    configuration.getSymbolLines(symbol).some((line) => getArgumentName(line) === 'sensitive')
  const upstreamSymbols = configuration.collectUpstreamSymbols(
    unmarkedOutputs.flatMap((name) => configuration.getSymbolLines(`output.${name}`)),
  )
  return (
    upstreamSymbols.has(SENSITIVE_CALL_SYMBOL) ||
    upstreamSymbols.values().some(isMarked) ||
    configuration.getSymbolLines('output').some(({ text }) => UNUSUAL_OUTPUT_ARGUMENT.test(text))
  )
}

/** Undefined if `configuration` might be planned differently as a child module, and so must run alone. */
export function convertToChildModule(
  configuration: TrialConfiguration,
  variables: ValueObject,
): ChildModule | undefined {
  const { mode, coreVersion, root } = configuration.request
  // A live plan has `import` blocks, which only a root module allows, and waits for Azure anyway.
  if (mode === 'live' || parseOrdinal(coreVersion) < MIN_CORE_VERSION) return undefined
  const unmarkedOutputs = listUnmarkedOutputs(configuration)
  const providerBodies = extractProviderBodies(configuration, variables)
  if (
    listAzurermLocalNames(root.tree.module).join() !== 'azurerm' ||
    !providerBodies ||
    mayHaveInvalidOutput(configuration, unmarkedOutputs) ||
    // Their paths are relative to the working directory.
    listEditedTemplates(root).length > 0
  )
    return undefined

  const providerSource = getAzurermSource(root)
  const aliases = [...providerBodies.keys()].filter((reference) => reference !== 'azurerm')
  const rootRequirement = printProviderRequirement('azurerm', providerSource, [])
  const requirementLine = configuration.rootLines.find(({ text }) => text === rootRequirement)
  const printLine = (line: ConfigurationLine): string => {
    if (line === requirementLine) return printProviderRequirement('azurerm', providerSource, aliases)
    return line.providerReference ? line.text.replace(/[^\n]/g, '') : line.text
  }
  return {
    text: configuration.rootLines.map((line) => `${printLine(line)}\n`).join(''),
    providerSource,
    providerBodies,
    lineNumbersByUnmarkedOutput: new Map(
      unmarkedOutputs.map((name) => [name, getOutputLineNumber(configuration, name)]),
    ),
  }
}
