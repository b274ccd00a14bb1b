import { EMPTY_SCOPE, evaluateExpression, withBindings } from '../../hcl/evaluator/evaluate.ts'
import { parseTypeConstraint } from '../../hcl/evaluator/types/type-constraint.ts'
import { isWhollyKnown, listAllUnknowns } from '../../hcl/evaluator/value-operations.ts'
import { Unknown, type Value, ValueSet, type ValueType } from '../../hcl/evaluator/value.ts'
import { findBodyAttribute, walkExpression } from '../../hcl/walk.ts'
import { isEmptyValue } from '../../rewrite/draft/state-values.ts'
import type { Environment, MergedBlock, Root } from '../../workspace/model.ts'
import { getMergedAttribute, getMergedNestedBlocks } from '../../workspace/modules/module-queries.ts'
import { resolveVariableValue } from '../../workspace/variables/variable-value.ts'
import { type InstanceArgument, listInstanceArguments } from '../configuration/instance-arguments.ts'
import { getValueAtPath } from '../plan/differences.ts'
import type { TrialAdjustments } from './adjustments.ts'
import { createTypePlaceholder, createZeroValue, PLACEHOLDER_TEXT } from './values.ts'

const MARKER = 'aks0trial0marker'
const MAX_CANDIDATES = 8

export const PLACEHOLDER_UNKNOWN = new Unknown([{ kind: 'variable', name: PLACEHOLDER_TEXT }])

/** The substitute for a root variable that has no value, or whose value the current release rejects. */
export interface VariableSubstitute {
  variable: MergedBlock
  /** The value inferred from state, or else a placeholder. */
  value: Value
  isFromState: boolean
  /** If only parts of `value` are placeholders, `value` with those parts unknown. */
  partlyUnknownValue?: Value
}

export function withVariableValues(environment: Environment, values: ReadonlyMap<string, Value>): Environment {
  const entries = [...values].map(([name, value]) => [name, { value }] as const)
  return { ...environment, variables: new Map([...environment.variables, ...entries]) }
}

export function getVariableType(variable: MergedBlock): ValueType {
  const type = getMergedAttribute(variable, 'type')
  return type ? parseTypeConstraint(type.attribute.value) : { kind: 'any' }
}

/** The first candidate that passes the `validation` rules of `variable`. Their literals supply further candidates. */
function createVariablePlaceholder(variable: MergedBlock, uses: InstanceArgument[]): Value {
  const type = getVariableType(variable)
  const conditions = getMergedNestedBlocks(variable, 'validation').flatMap(
    ({ block }) => findBodyAttribute(block.body, 'condition')?.value ?? [],
  )
  const defaultPlaceholder = createTypePlaceholder(type, [
    variable.name,
    ...uses.map(({ path }) => String(path.at(-1))),
  ])
  const literals: Value[] = []
  for (const condition of conditions) {
    walkExpression(condition, (expression) => {
      if (expression.kind !== 'literal' || expression.value === null) return
      const { value } = expression
      if (typeof value === 'number')
        literals.push(
          ...(type.kind === 'number' ? [value, value + 1] : ['a'.repeat(Math.min(Math.abs(value), 64) + 1).slice(1)]),
        )
      else literals.push(value, ...(String(value).match(/[\w-]+/g) ?? []))
    })
  }
  const isCollection = type.kind === 'list' || type.kind === 'set'
  const candidates = [
    // The default, if there is one, is known to be accepted.
    resolveVariableValue(variable, undefined),
    defaultPlaceholder,
    ...[...literals, 'abc', 'A1', '1'].map((value) => (isCollection ? [value] : value)),
    createZeroValue(type.kind),
  ]
  const isValid = (candidate: Value): boolean => {
    const value = resolveVariableValue(variable, candidate)
    const scope = withBindings(EMPTY_SCOPE, { var: { [variable.name]: value } })
    return isWhollyKnown(value) && conditions.every((condition) => evaluateExpression(condition, scope) === true)
  }
  return candidates.find((candidate) => candidate !== null && isValid(candidate)) ?? defaultPlaceholder
}

const getStateValue = ({ instance, path }: InstanceArgument): Value | undefined =>
  getValueAtPath(instance.deployed?.[0], path)
const getArgumentKey = ({ instance, path }: InstanceArgument): string => JSON.stringify([instance.address, path])

/**
 * Tries the state values of `uses` as the value of `variable`, and returns the one that reproduces the most of them.
 */
function inferValueFromState(
  variable: MergedBlock,
  uses: InstanceArgument[],
  root: Root,
  environment: Environment,
): Value | undefined {
  const stateValues = new Map(uses.map((use) => [getArgumentKey(use), getStateValue(use) ?? null]))
  if (![...stateValues.values()].some((value) => value !== null)) return undefined
  const evaluateUses = (value: Value): [Value, Value][] =>
    listInstanceArguments(root, withVariableValues(environment, new Map([[variable.name, value]])))
      .filter((argument) => stateValues.has(getArgumentKey(argument)))
      .map((argument) => [
        evaluateExpression(argument.expression, argument.scope),
        stateValues.get(getArgumentKey(argument))!,
      ])
  // For a template such as "${var.prefix}-aks", the candidate is the substring between the literal parts.
  const substrings = evaluateUses(MARKER).flatMap(([text, stateValue]) => {
    const [prefix, suffix] = typeof text === 'string' ? text.split(MARKER) : []
    return typeof stateValue === 'string' && suffix !== undefined
      ? stateValue.slice(prefix!.length, stateValue.length - suffix.length)
      : []
  })
  const firstElements = [...stateValues.values()].flatMap((value) => (Array.isArray(value) ? value.slice(0, 1) : []))
  const possibleValues = [
    ...(getVariableType(variable).kind === 'bool' ? [true, false] : []),
    ...substrings,
    ...stateValues.values(),
    ...firstElements,
  ]
  const candidates = [
    ...new Map(
      possibleValues.filter((value) => value !== null).map((value) => [JSON.stringify(value), value]),
    ).values(),
  ]
  const isMatch = ([value, stateValue]: [Value, Value]): boolean =>
    (isEmptyValue(value) && isEmptyValue(stateValue)) ||
    JSON.stringify(value).replaceAll('"', '') === JSON.stringify(stateValue).replaceAll('"', '')
  const scoredCandidates = candidates
    .slice(0, MAX_CANDIDATES)
    .map((value) => ({ value, score: evaluateUses(value).filter(isMatch).length }))
  const [bestCandidate] = scoredCandidates.sort((a, b) => b.score - a.score)
  return bestCandidate?.score ? bestCandidate.value : undefined
}

/** The substitutes by variable name. The current root must be first in `roots`, since state was written from it. */
export function createVariableSubstitutes(roots: [Root, Environment][]): Map<string, VariableSubstitute> {
  const substitutes = new Map<string, VariableSubstitute>()
  for (const [root, environment] of roots) {
    const unsetVariables = [...root.tree.module.variables.values()].filter(
      (variable) =>
        !substitutes.has(variable.name) &&
        !isWhollyKnown(resolveVariableValue(variable, environment.variables.get(variable.name)?.value)),
    )
    if (unsetVariables.length === 0) continue
    const usesByName = new Map<string, InstanceArgument[]>()
    for (const argument of listInstanceArguments(root, environment)) {
      const causes = listAllUnknowns(evaluateExpression(argument.expression, argument.scope)).flatMap(
        ({ causes }) => causes,
      )
      for (const name of new Set(causes.map(({ name }) => name))) usesByName.getOrInsert(name, []).push(argument)
    }
    const inferredValues = new Map<string, Value>()
    for (const variable of unsetVariables) {
      const uses = usesByName.get(`var.${variable.name}`) ?? []
      const inferredValue = inferValueFromState(variable, uses, root, withVariableValues(environment, inferredValues))
      if (inferredValue !== undefined) inferredValues.set(variable.name, inferredValue)
      substitutes.set(variable.name, {
        variable,
        value: inferredValue ?? createVariablePlaceholder(variable, uses),
        isFromState: inferredValue !== undefined,
      })
    }
  }
  return substitutes
}

/**
 * A value with known collections and booleans, as `count` and `for_each` need, and nothing that a provider can reject.
 */
function createEmptyValue(type: ValueType, isNested = false): Value {
  if (type.kind === 'object')
    return Object.fromEntries([...type.attributes].map(([name, { type }]) => [name, createEmptyValue(type, true)]))
  const isPrimitiveOrStringList =
    type.kind === 'string' || type.kind === 'number' || (type.kind === 'list' && type.element.kind === 'string')
  if (type.kind === 'any' || type.kind === 'tuple' || (isNested && isPrimitiveOrStringList)) return PLACEHOLDER_UNKNOWN
  return type.kind === 'set' ? new ValueSet() : createZeroValue(type.kind)
}

/** The value to plan with for each of `substitutes`, after `adjustments`. The values may contain unknowns. */
export function resolveSubstituteValues(
  substitutes: Map<string, VariableSubstitute>,
  adjustments: TrialAdjustments,
): Map<string, Value> {
  const getValue = ({ variable, value, partlyUnknownValue }: VariableSubstitute): Value => {
    const placeholderKind = adjustments.getPlaceholderKind(`var.${variable.name}`)
    if (placeholderKind === 'unknown') return partlyUnknownValue ?? PLACEHOLDER_UNKNOWN
    return placeholderKind === 'empty' ? (partlyUnknownValue ?? createEmptyValue(getVariableType(variable))) : value
  }
  return new Map([...substitutes].map(([name, substitute]) => [name, getValue(substitute)]))
}
