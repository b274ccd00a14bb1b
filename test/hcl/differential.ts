import { mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { evaluateNamedValue } from '../../src/hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../src/hcl/evaluator/value-operations.ts'
import { Unknown } from '../../src/hcl/evaluator/value.ts'
import { parseExpression } from '../../src/hcl/parser/parse.ts'
import { listResourceInstances } from '../../src/workspace/instances/resource-instances.ts'
import { loadWorkspace } from '../../src/workspace/load-workspace.ts'
import { GENERATED_VARIABLES } from './expression-generator.ts'
import { evaluateInTerraformConsole } from './run-terraform.ts'

const ERROR = 'ERROR'

/** Declares each variable, and a local value of the same name that refers to it. */
function declareVariables(isSet: (index: number) => boolean) {
  const declarations = GENERATED_VARIABLES.map(({ name, type, value }, index) => {
    const variable = `variable "${name}" {\n type = ${type}\n ${isSet(index) ? `default = ${value}` : ''}\n}\n`
    return `${variable}locals {\n ${name} = var.${name}\n}\n`
  })
  return declarations.join('')
}

async function loadScope(isSet: (index: number) => boolean) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'aks-upgrade-differential-'))
  writeFileSync(join(directory.path, 'main.tf'), `provider "azurerm" {}\n${declareVariables(isSet)}`)
  const [root] = (await loadWorkspace(directory.path, { env: {} })).roots
  return listResourceInstances(root, root.environments[0])[0].scope
}

/** Whether every known part of `actual`, including the facts of its unknown values, matches `expected`. */
function isConsistent(actual, expected): boolean {
  if (actual instanceof Unknown) {
    const { isNotNull, isNotEmpty, oneOf } = actual.facts
    const isListed = !oneOf || oneOf.some((option) => isConsistent(option, expected))
    return isListed && !(isNotNull && expected === null) && !(isNotEmpty && expected === '')
  }
  if (typeof actual === 'number' && typeof expected === 'number') {
    return Math.abs(actual - expected) <= Math.abs(expected) * 1e-14
  }
  if (typeof actual !== 'object' || typeof expected !== 'object' || !actual || !expected) return actual === expected
  // A partly unknown member has no fixed index in a set.
  if (Array.isArray(actual) !== Array.isArray(expected)) return false
  const keys = Object.keys(actual)
  return keys.length === Object.keys(expected).length && keys.every((key) => isConsistent(actual[key], expected[key]))
}

/** Evaluates each expression with every variable set and with every third one unset, against `terraform console`. */
export async function compareWithTerraform(expressions: string[]) {
  const wrapped = expressions.map((expression) => `try([${expression}], "${ERROR}")`)
  const encoded = wrapped.map((expression) => `try(jsonencode(${expression}), "null")`)
  const configuration = `${declareVariables(() => true)}locals {\n all = [\n${encoded.join(',\n')}\n]\n}\n`
  const results = evaluateInTerraformConsole('local.all', { 'main.tf': configuration }).map((text) => JSON.parse(text))
  const completeScope = await loadScope(() => true)
  const partialScope = await loadScope((index) => (index + expressions.length) % 3 !== 0)

  const differences = []
  let [validCount, certainCount] = [0, 0]
  for (const [index, expression] of expressions.entries()) {
    const expected = results[index]
    // JSON has no infinity.
    if (expected === null) continue
    const actual = evaluateNamedValue(parseExpression(wrapped[index]), completeScope)
    if (!isConsistent(actual, expected)) differences.push({ expression, actual, expected })
    if (expected === ERROR) continue
    validCount++
    if (isWhollyKnown(actual)) certainCount++
    const partial = evaluateNamedValue(parseExpression(`[${expression}]`), partialScope)
    if (!isConsistent(partial, expected)) differences.push({ expression, partial, expected })
  }
  return { differences, validCount, certainCount }
}
