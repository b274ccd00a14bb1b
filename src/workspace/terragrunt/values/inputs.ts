import { UserError } from '../../../errors.ts'
import { evaluateExpression } from '../../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown, listAllUnknowns, mergeUnknowns } from '../../../hcl/evaluator/value-operations.ts'
import { isOpenObject, isValueObject, Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import { callBuiltInFunction } from '../../../hcl/functions/registry.ts'
import type { Body, Expression } from '../../../hcl/syntax.ts'
import { findBodyAttribute } from '../../../hcl/walk.ts'
import type { Gap } from '../../../verdict/gap.ts'
import { createUnsetVariableUnknown } from '../../instances/unknowns.ts'
import type { Module, TerragruntDefinition, VariableInput } from '../../model.ts'
import { getMergedAttribute } from '../../modules/module-queries.ts'
import { catchUserError } from '../../user-errors.ts'
import { readProcessEnvLayer, type VariableLayer } from '../../variables/variable-layers.ts'
import { getDeclaredType } from '../../variables/variable-value.ts'
import type { TerragruntConfig } from '../config.ts'
import { mergeDeeply } from '../deep-merge.ts'
import { createUnevaluatedValuesGap } from './gaps.ts'

/** The file through which Terragrunt passes each `kind` of a `variables` block other than `env`. */
const FILE_NAMES_BY_KIND = new Map<Value | undefined, string>([
  ['tfvar', 'terragrunt.auto.tfvars'],
  ['json', 'terragrunt.auto.tfvars.json'],
])

/** The file through which Terragrunt passes null values, which an environment variable cannot hold. */
const NULL_VALUES_FILE = '.terragrunt-null-vars.auto.tfvars.json'

interface TerragruntInput extends VariableInput {
  definitions: TerragruntDefinition[]
  /** The variable file that passes the input; undefined for a `TF_VAR_*` environment variable. */
  fileName?: string
  /** Set if the value is a placeholder for unevaluated inputs that may set the variable. */
  gap?: Gap
}

type InputsByName = Map<string, TerragruntInput>

export interface TerragruntUnitInputs {
  /** The values of the `TF_VAR_*` environment variables that Terragrunt sets. */
  layer: VariableLayer
  /** The variable files that Terragrunt writes, by name. */
  files: Map<string, VariableLayer>
  /** Includes the inputs that no variable receives. */
  names: string[]
  gaps: Gap[]
}

/** Evaluates `merge` arguments and object items separately, so that one unknown part does not hide the others. */
function evaluateInputs(expression: Expression, config: TerragruntConfig, module: Module): [string, TerragruntInput][] {
  if (expression.kind === 'call' && expression.name === 'merge' && !expression.expandsLast)
    return expression.args.flatMap((argument) => evaluateInputs(argument, config, module))
  if (expression.kind === 'object') {
    const names = expression.items.map(({ key }) => evaluateExpression(key, config))
    if (names.every((name) => typeof name === 'string')) {
      return expression.items.map(({ key, value }, index) => {
        const attribute = { name: names[index]!, value, start: key.start, end: value.end }
        return [
          attribute.name,
          {
            value: evaluateExpression(value, config),
            assignment: { file: config.file, attribute },
            definitions: [{ expression: value, scope: config, keys: [] }],
          },
        ]
      })
    }
  }
  const inputs = evaluateExpression(expression, config) ?? {}
  if (isValueObject(inputs) && !isOpenObject(inputs))
    return Object.entries(inputs).map(([name, value]) => [
      name,
      { value, definitions: [{ expression, scope: config, keys: [name] }] },
    ])
  // These inputs may set any variable, so no default can be trusted.
  const gap = createUnevaluatedValuesGap(
    config,
    expression,
    'The names of the inputs',
    'Write each input as NAME = VALUE.',
  )
  return [...module.variables.keys()].map((name) => [
    name,
    { value: createUnsetVariableUnknown(name), definitions: [], gap },
  ])
}

/** The `inputs` attribute and the `variables` blocks of one file. */
function readFileInputs(config: TerragruntConfig, module: Module): InputsByName {
  const evaluateBody = (body: Body): [string, TerragruntInput][] => {
    const attribute = findBodyAttribute(body, 'inputs')
    return attribute ? evaluateInputs(attribute.value, config, module) : []
  }
  const inputs = new Map(evaluateBody(config.body))
  for (const { body } of config.listBlocks('variables')) {
    const fileName = FILE_NAMES_BY_KIND.get(config.evaluateArgument(body, 'kind'))
    const isNullable = config.evaluateArgument(body, 'nullable') === true
    for (const [name, input] of evaluateBody(body))
      if (input.value !== null || isNullable) inputs.set(name, { ...input, fileName })
  }
  return inputs
}

/** Merges as Terragrunt does: the autoinclude over the file, then the result over each include, last include first. */
function mergeInputs(config: TerragruntConfig, module: Module, autoinclude?: TerragruntConfig): InputsByName {
  const inputs = new Map([...readFileInputs(config, module), ...(autoinclude ? mergeInputs(autoinclude, module) : [])])
  for (const { config: parent, strategy, label = '' } of config.listMergedIncludes().toReversed()) {
    for (const [name, inherited] of readFileInputs(parent, module)) {
      const input = inputs.get(name)
      if (!input) inputs.set(name, { ...inherited, includeLabel: label })
      if (!input || strategy !== 'deep') continue
      const value = mergeDeeply(inherited.value, input.value)
      const definitions = [...inherited.definitions, ...input.definitions]
      if (value !== input.value) inputs.set(name, { value, definitions, fileName: input.fileName, gap: inherited.gap })
    }
  }
  return inputs
}

/**
 * Returns `value` as Terraform receives it. Terragrunt encodes non-strings as JSON, which is parsed only for a variable
 * with a type other than `string`.
 */
function passThroughEnvironment(name: string, value: Value, module: Module): Value {
  if (value instanceof Unknown) return value
  if (typeof value === 'string') {
    const layer = catchUserError(() => readProcessEnvLayer(module, { [`TF_VAR_${name}`]: value }))
    return layer instanceof UserError ? value : layer[0]![1].value
  }
  const variable = module.variables.get(name)!
  const staysEncoded = typeof value === 'object' && getDeclaredType(variable)?.kind === 'string'
  if (getMergedAttribute(variable, 'type') && !staysEncoded) return value
  return isWhollyKnown(value) ? callBuiltInFunction('jsonencode', [value]) : mergeUnknowns(listAllUnknowns(value))
}

export function readUnitInputs(
  unitConfig: TerragruntConfig,
  autoinclude: TerragruntConfig | undefined,
  module: Module,
): TerragruntUnitInputs {
  const layer: VariableLayer = []
  const files = new Map<string, VariableLayer>()
  const gaps = new Set<Gap>()
  const inputs = mergeInputs(unitConfig, module, autoinclude)
  for (const [name, input] of inputs) {
    if (!module.variables.has(name)) continue
    if (input.gap) gaps.add(input.gap)
    const fileName = input.fileName ?? (input.value === null ? NULL_VALUES_FILE : undefined)
    const value = fileName ? input.value : passThroughEnvironment(name, input.value, module)
    // An included file is shared with other units, so it is not editable.
    const isEditable = value === input.value && input.assignment?.file === unitConfig.file
    const targetLayer = fileName ? files.getOrInsert(fileName, []) : layer
    const assignment = isEditable ? input.assignment : undefined
    const listDefinitions = isWhollyKnown(value) ? undefined : () => input.definitions
    targetLayer.push([name, { value, assignment, includeLabel: input.includeLabel, listDefinitions }])
  }
  return { layer, files, names: [...inputs.keys()], gaps: [...gaps] }
}
