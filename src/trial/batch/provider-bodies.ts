import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { type ConfigurationLine, getArgumentName, type TrialConfiguration } from '../configuration/model.ts'

const VARIABLE_ARGUMENT = /^(\w+) = var\.([\w-]+)$/

/** Returns the text of `line` without references, or undefined if only its module can evaluate them. */
function printConstantLine({ text, uses = [] }: ConfigurationLine, variables: ValueObject): string | undefined {
  if (uses.length === 0) return text
  const [, name, variableName] = VARIABLE_ARGUMENT.exec(text) ?? []
  const value = variableName === undefined ? undefined : variables[variableName]
  return value === undefined ? undefined : `${name} = ${printValue(value)}`
}

/**
 * Returns the body of each provider block, without `alias`, by reference, such as `azurerm.hub`. Undefined if a block
 * cannot move to the root module of a batch.
 */
export function extractProviderBodies(
  { lines, rootLines }: TrialConfiguration,
  variables: ValueObject,
): Map<string, string> | undefined {
  const isProviderLine = ({ providerReference }: ConfigurationLine): boolean => providerReference !== undefined
  const providerLines = rootLines.filter(isProviderLine)
  if (lines.filter(isProviderLine).length > providerLines.length) return undefined
  const bodies = new Map<string, string>()
  for (const [reference, blockLines] of Map.groupBy(providerLines, (line) => line.providerReference!)) {
    const bodyLines = blockLines.slice(1, -1).filter((line) => getArgumentName(line) !== 'alias')
    const texts = bodyLines.map((line) => printConstantLine(line, variables))
    if (texts.includes(undefined)) return undefined
    bodies.set(reference, texts.join('\n'))
  }
  return bodies
}
