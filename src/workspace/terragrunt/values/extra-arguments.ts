import { isDeepStrictEqual } from 'node:util'
import { evaluateExpression } from '../../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../../hcl/evaluator/value-operations.ts'
import { isValueObject, Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import type { Expression } from '../../../hcl/syntax.ts'
import { findBodyAttribute } from '../../../hcl/walk.ts'
import type { Gap } from '../../../verdict/gap.ts'
import type { TerragruntDefinition } from '../../model.ts'
import type { TerragruntConfig } from '../config.ts'
import { listArgumentDefinitions } from '../definitions.ts'
import { mergeTerraformBlocks, type TerragruntBlock } from '../merge-blocks.ts'
import { createUnevaluatedValuesGap } from './gaps.ts'

/** A `-var` or `-var-file` option. */
export type VariableOption = { name: string; text: string | Unknown } | { path: string; isOptional?: boolean }

/** The options and environment variables from `extra_arguments` blocks that affect variable values. */
export interface ExtraArguments {
  /** In command-line order. */
  options: VariableOption[]
  env: Record<string, string | Unknown>
  gaps: Gap[]
}

/** A command-line argument. If `unknownSuffix` is set, `text` is only its known prefix. */
interface CommandLineToken {
  text: string
  unknownSuffix?: Unknown
}

const RELEVANT_ENVIRONMENT_VARIABLE = /^TF_(VAR_.*|CLI_ARGS(_plan|_apply)?|WORKSPACE)$/

function createToken(value: Value): CommandLineToken {
  return value instanceof Unknown ? { text: '', unknownSuffix: value } : { text: String(value) }
}

function evaluateToken(expression: Expression, config: TerragruntConfig): CommandLineToken {
  const token = createToken(evaluateExpression(expression, config))
  if (!token.unknownSuffix || expression.kind !== 'template') return token
  const parts = expression.parts.map((part) => createToken(evaluateExpression(part, config)))
  const knownParts = parts.slice(
    0,
    Math.max(
      parts.findIndex(({ unknownSuffix }) => unknownSuffix),
      0,
    ),
  )
  return { ...token, text: knownParts.map(({ text }) => text).join('') }
}

function evaluateTokens({ config, block }: TerragruntBlock, name: string): CommandLineToken[] {
  const expression = findBodyAttribute(block.body, name)?.value
  if (expression?.kind === 'tuple') return expression.items.map((item) => evaluateToken(item, config))
  return [(expression && evaluateExpression(expression, config)) ?? []].flat().map(createToken)
}

/**
 * Extracts the `-var` and `-var-file` options of `tokens`. An element is undefined if an unknown value hides what it
 * sets.
 */
function parseOptions(tokens: CommandLineToken[]): (VariableOption | undefined)[] {
  const options: (VariableOption | undefined)[] = []
  const iterator = tokens.values()
  for (const token of iterator) {
    const [, flag, inlineValue] = /^--?(var|var-file)(?:=(.*))?$/s.exec(token.text) ?? []
    if (token.unknownSuffix && !token.text.includes('=')) options.push(undefined)
    if (!flag) continue
    const { text = '', unknownSuffix } =
      (inlineValue === undefined ? iterator.next().value : { ...token, text: inlineValue }) ?? {}
    const index = text.indexOf('=')
    if (flag === 'var-file') options.push(unknownSuffix ? undefined : { path: text })
    else
      options.push(
        index < 0 ? undefined : { name: text.slice(0, index).trim(), text: unknownSuffix ?? text.slice(index + 1) },
      )
  }
  return options
}

function readArgumentsBlock(configBlock: TerragruntBlock): ExtraArguments {
  const { config, block } = configBlock
  const readFileOptions = (name: string, isOptional: boolean): (VariableOption | undefined)[] =>
    evaluateTokens(configBlock, name).map(({ text, unknownSuffix }) =>
      unknownSuffix ? undefined : { path: text, isOptional },
    )
  const options = [
    ...parseOptions(evaluateTokens(configBlock, 'arguments')),
    ...readFileOptions('required_var_files', false),
    ...readFileOptions('optional_var_files', true),
  ]
  const variables = config.evaluateArgument(block.body, 'env_vars') ?? {}
  const env: ExtraArguments['env'] = {}
  let isComplete = isValueObject(variables) && !options.includes(undefined)
  for (const [name, value] of Object.entries(isValueObject(variables) ? variables : {})) {
    if (!RELEVANT_ENVIRONMENT_VARIABLE.test(name)) continue
    if (!(value instanceof Unknown)) env[name] = String(value ?? '')
    else if (name.startsWith('TF_VAR_')) env[name] = value
    else isComplete = false
  }
  const nextStep = 'Write its arguments, variable files and env_vars out.'
  return {
    options: options.filter((option) => option !== undefined),
    env,
    gaps: isComplete
      ? []
      : [createUnevaluatedValuesGap(config, block, `The extra_arguments "${block.labels[0]}"`, nextStep)],
  }
}

function combineArguments(blocks: ExtraArguments[]): ExtraArguments {
  return {
    options: blocks.flatMap(({ options }) => options),
    env: Object.fromEntries(blocks.flatMap(({ env }) => Object.entries(env))),
    gaps: blocks.flatMap(({ gaps }) => gaps),
  }
}

/** Reads the blocks for `plan` and `apply`: either decides what is deployed, since `apply` may take a saved plan. */
export function readExtraArguments(configs: TerragruntConfig[]): ExtraArguments {
  const blocks = mergeTerraformBlocks(configs, 'extra_arguments').flatMap((configBlock) => {
    const { config, block } = configBlock
    const { options, env, gaps } = readArgumentsBlock(configBlock)
    if (options.length + Object.keys(env).length + gaps.length === 0) return []
    const commands = config.evaluateArgument(block.body, 'commands') ?? ['plan', 'apply']
    if (!isWhollyKnown(commands))
      gaps.push(createUnevaluatedValuesGap(config, block, `The commands of "${block.labels[0]}"`, 'Write them out.'))
    const isUsedBy = (command: string): boolean =>
      !isWhollyKnown(commands) || (Array.isArray(commands) && commands.includes(command))
    return { ...configBlock, options, env, gaps, isForPlan: isUsedBy('plan'), isForApply: isUsedBy('apply') }
  })
  const combined = combineArguments(blocks.filter(({ isForPlan, isForApply }) => isForPlan || isForApply))
  const planOnly = blocks.filter(({ isForPlan, isForApply }) => isForPlan && !isForApply)
  const applyOnly = blocks.filter(({ isForPlan, isForApply }) => isForApply && !isForPlan)
  if (planOnly[0] && applyOnly[0] && !isDeepStrictEqual(combineArguments(planOnly), combineArguments(applyOnly))) {
    const { config, block } = applyOnly[0]
    const subject = 'The values that are deployed, which differ between plan and apply,'
    combined.gaps.push(createUnevaluatedValuesGap(config, block, subject, 'Pass the same values to both commands.'))
  }
  return combined
}

/** The expressions from which `extra_arguments` may compute a variable. */
export function listExtraArgumentDefinitions(configs: TerragruntConfig[]): TerragruntDefinition[] {
  return mergeTerraformBlocks(configs, 'extra_arguments').flatMap(({ config, block }) =>
    ['arguments', 'env_vars'].flatMap((name) => listArgumentDefinitions(config, block.body, name)),
  )
}
