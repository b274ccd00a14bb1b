import { UserError } from '../../errors.ts'
import { EMPTY_SCOPE, evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import { parseExpression } from '../../hcl/parser/parse.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { SourceFile } from '../../hcl/syntax.ts'
import type { MergedBlock, Module, VariableInput } from '../model.ts'
import { getMergedAttribute } from '../modules/module-queries.ts'
import { catchUserError, createSourceError } from '../user-errors.ts'
import { evaluateConstantAssignment } from './variable-value.ts'

/** Root variable values from one source. A later layer overrides an earlier layer, variable by variable. */
export type VariableLayer = [name: string, given: VariableInput][]

export function splitVariableAssignment(assignment: string): [name: string, text: string] {
  const separatorIndex = assignment.indexOf('=')
  if (separatorIndex < 1)
    throw new UserError('A --var value is not of the form NAME=VALUE.', 'Write it as in --var tier=Standard.')
  return [assignment.slice(0, separatorIndex).trim(), assignment.slice(separatorIndex + 1)]
}

/** Terraform treats `text` as a literal string for a primitive or undeclared type, and otherwise as an expression. */
function parseVariableText(variable: MergedBlock, text: string, origin: string): Value {
  const type = getMergedAttribute(variable, 'type')?.attribute.value
  if (!type || ['string', 'number', 'bool'].includes(String(parseStaticTraversal(type)))) return text
  const value = catchUserError(() => evaluateExpression(parseExpression(text), EMPTY_SCOPE))
  if (!(value instanceof UserError) && isWhollyKnown(value)) return value
  throw new UserError(
    `The value of ${origin} is not a constant in Terraform's syntax, which the variable's type requires.`,
    'Write it as in a tfvars file, such as ["a", "b"] or { a = 1 }, and quote it for your shell.',
  )
}

export function readVariableFlagLayer({ variables }: Module, assignment: string): VariableLayer {
  const [name, text] = splitVariableAssignment(assignment)
  const variable = variables.get(name)
  return variable ? [[name, { value: parseVariableText(variable, text, `--var ${name}`) }]] : []
}

export function readProcessEnvLayer({ variables }: Module, env: NodeJS.ProcessEnv): VariableLayer {
  return [...variables].flatMap(([name, variable]): VariableLayer => {
    const text = env[`TF_VAR_${name}`]
    return text === undefined ? [] : [[name, { value: parseVariableText(variable, text, `TF_VAR_${name}`) }]]
  })
}

export function readVariableFileLayer(file: SourceFile): VariableLayer {
  const [block] = file.body.blocks
  if (block) {
    throw createSourceError(file, block, 'A variable file cannot hold a block.', 'Write each value as NAME = VALUE.')
  }
  return file.body.attributes.map((attribute) => {
    const assignment = { file, attribute }
    return [attribute.name, { value: evaluateConstantAssignment(assignment), assignment }]
  })
}
