// Substitutes placeholders for values that the current release rejects, which therefore cannot be the deployed values.
import { isDeepStrictEqual } from 'node:util'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Value, ValueSet, type ValueType } from '../../hcl/evaluator/value.ts'
import { isEmptyValue } from '../../rewrite/draft/state-values.ts'
import { createUnsetVariableUnknown } from '../../workspace/instances/unknowns.ts'
import type { MergedBlock } from '../../workspace/model.ts'
import { resolveVariableValue } from '../../workspace/variables/variable-value.ts'
import {
  type ConfigurationLine,
  getArgumentName,
  getArgumentSymbol,
  type TerraformError,
} from '../configuration/model.ts'
import type { StateValuePath } from '../plan/differences.ts'
import type { PlanAttempt, PlanExecutor } from '../plan/plan-executor.ts'
import { getTerraformErrorLocationKey } from '../process/diagnostics.ts'
import { findDiagnosticLines, isStructuralError, isTrialLimitation } from './adjustments.ts'
import {
  createVariableSubstitutes,
  getVariableType,
  PLACEHOLDER_UNKNOWN,
  type VariableSubstitute,
  withVariableValues,
} from './missing-variables.ts'
import { createTypePlaceholder } from './values.ts'

/** Descriptive text instead of a value, such as `<your client id>`. */
const DESCRIPTIVE_TEXT = /[\s<>]/
const FORMAT_ERROR =
  /valid|pars(e|ing)|decod(e|ing)|empty|characters|not a complete|must (start|begin|end|contain|match)/i
/** A value that is well-formed and not supported is a fault of the configuration, not a missing value. */
const ENUMERATION_ERROR = /to be one of/
const MIN_QUOTED_LENGTH = 3

/** A primitive, null or empty collection within the value of a root variable. */
interface VariableLeaf {
  variable: MergedBlock
  path: StateValuePath
  value: Value
  type: ValueType
}

function getMemberType(type: ValueType, step: string | number): ValueType {
  if (type.kind === 'object') return type.attributes.get(String(step))?.type ?? { kind: 'any' }
  if (type.kind === 'tuple') return type.elements[Number(step)] ?? { kind: 'any' }
  return 'element' in type ? type.element : { kind: 'any' }
}

function listLeaves(leaf: VariableLeaf): VariableLeaf[] {
  const { value, path, type } = leaf
  const entries = Array.isArray(value) ? [...value.entries()] : isValueObject(value) ? Object.entries(value) : []
  if (entries.length === 0) return [leaf]
  return entries.flatMap(([step, value]) =>
    listLeaves({ ...leaf, value, path: [...path, step], type: getMemberType(type, step) }),
  )
}

function replaceValueAtPath(value: Value, [step, ...rest]: StateValuePath, replacement: Value): Value {
  if (step === undefined) return replacement
  if (isValueObject(value)) return { ...value, [step]: replaceValueAtPath(value[step]!, rest, replacement) }
  const items = (value as Value[]).map((item, index) =>
    index === step ? replaceValueAtPath(item, rest, replacement) : item,
  )
  return value instanceof ValueSet ? ValueSet.from(items) : items
}

/** Undefined if `root` does not declare the variable `name`. */
function getVariableValue({ root, environment }: PlanExecutor, name: string): Value | undefined {
  const variable = root.tree.module.variables.get(name)
  return variable && resolveVariableValue(variable, environment.variables.get(name)?.value)
}

/** The lines of the arguments that `problem` reports as malformed; empty for any other kind of error. */
function findMalformedLines(problem: TerraformError): ConfigurationLine[] {
  const { message, configuration } = problem
  if (!FORMAT_ERROR.test(message) || ENUMERATION_ERROR.test(message)) return []
  const lines = findDiagnosticLines(problem, configuration!)
  // `lines` includes a block header if the error names no argument.
  return lines.every(({ uses }) => uses) ? lines : []
}

/** The smallest set of leaves that likely causes `problem`, since a replaced leaf is not validated. */
function findRejectedLeaves(problem: TerraformError, current: PlanExecutor, target: PlanExecutor): VariableLeaf[] {
  const configuration = problem.configuration!
  const diagnosticLines = findDiagnosticLines(problem, configuration)
  const symbols = configuration.collectUpstreamSymbols(diagnosticLines)
  const upstreamLines = [
    ...diagnosticLines,
    ...symbols.values().flatMap((symbol) => configuration.getSymbolLines(symbol)),
  ]
  const referencedNames = new Set(
    upstreamLines.flatMap(({ text, uses }) => (uses?.length ? (text.match(/[\w-]+/g) ?? []) : [])),
  )
  const leaves = [...current.root.tree.module.variables.values()].flatMap((variable) => {
    const { name } = variable
    if (!symbols.has(`var.${name}`) || current.context.substitutes.has(name)) return []
    const value = getVariableValue(current, name)!
    // The same placeholder in both configurations would hide a change to the variable.
    if (!isWhollyKnown(value) || !isDeepStrictEqual(value, getVariableValue(target, name) ?? value)) return []
    return listLeaves({ variable, value, path: [], type: getVariableType(variable) })
  })
  const isReferenced = ({ path }: VariableLeaf): boolean => {
    const key = path.findLast((step) => typeof step === 'string')
    return key === undefined || referencedNames.has(key)
  }
  const stringLeaves = leaves.filter(({ value }) => typeof value === 'string' && value.length >= MIN_QUOTED_LENGTH)
  const quotedLeaves = stringLeaves.filter(({ value }) => problem.message.includes(String(value).replace(/\s+/g, ' ')))
  const blankLeaves = leaves.filter(
    (leaf) => isReferenced(leaf) && isEmptyValue(leaf.value) && leaf.value !== false && leaf.value !== 0,
  )
  const isMalformed = findMalformedLines(problem).length > 0
  const tiers = [
    quotedLeaves.filter(({ value }) => DESCRIPTIVE_TEXT.test(String(value))),
    isMalformed ? quotedLeaves : [],
    blankLeaves.filter(({ value }) => value === ''),
    blankLeaves,
    isMalformed ? leaves.filter((leaf) => typeof leaf.value === 'string' && isReferenced(leaf)) : [],
  ]
  return tiers.find((tier) => tier.length > 0) ?? []
}

/** Replaces `leaves`, which belong to one variable, with placeholders. The rest of its value is unchanged. */
function createSubstitute(leaves: VariableLeaf[], executor: PlanExecutor): VariableSubstitute {
  const { variable, path } = leaves[0]!
  const { name } = variable
  if (path.length === 0) {
    const environment = withVariableValues(
      executor.environment,
      new Map([[name, createUnsetVariableUnknown(name, false)]]),
    )
    return createVariableSubstitutes([[executor.root, environment]]).get(name)!
  }
  const replaceLeaves = (createValue: (leaf: VariableLeaf) => Value): Value => {
    return leaves.reduce<Value>(
      (value, leaf) => replaceValueAtPath(value, leaf.path, createValue(leaf)),
      getVariableValue(executor, name)!,
    )
  }
  const value = replaceLeaves(({ type, path }) => createTypePlaceholder(type, [name, ...path].map(String).reverse()))
  return { variable, value, isFromState: false, partlyUnknownValue: replaceLeaves(() => PLACEHOLDER_UNKNOWN) }
}

function listValueErrors({ problems }: PlanAttempt): TerraformError[] {
  return problems.filter(
    (problem) => problem.line && !problem.line.omittable && !isStructuralError(problem) && !isTrialLimitation(problem),
  )
}

/** Handles errors of the current release that no omission avoids. Returns whether any variable got a placeholder. */
export function substituteRejectedVariables(
  attempt: PlanAttempt,
  current: PlanExecutor,
  target: PlanExecutor,
): boolean {
  const { adjustments, substitutes } = current.context
  const leaves = listValueErrors(attempt).flatMap((problem) => {
    const rejectedLeaves = findRejectedLeaves(problem, current, target)
    if (rejectedLeaves.some(({ value }) => !isEmptyValue(value))) adjustments.rejections.push(problem)
    return rejectedLeaves
  })
  for (const [name, group] of Map.groupBy(leaves, ({ variable }) => variable.name)) {
    substitutes.set(name, createSubstitute(group, current))
    adjustments.restoreDependents(`var.${name}`)
  }
  return leaves.length > 0
}

/**
 * Handles a malformed value that no root variable supplies, such as a literal or a file. The argument becomes unknown
 * if both releases reject it. Returns whether any argument became unknown.
 */
export function substituteRejectedArguments(
  attempt: PlanAttempt,
  targetAttempt: PlanAttempt,
  { context }: PlanExecutor,
): boolean {
  const targetLocations = new Set(listValueErrors(targetAttempt).map(getTerraformErrorLocationKey))
  const rejections = listValueErrors(attempt).filter((problem) => {
    const lines = findMalformedLines(problem)
    const isOneArgument = new Set(lines.map(getArgumentName)).size === 1 && lines[0]!.isDeployed
    if (!isOneArgument || !targetLocations.has(getTerraformErrorLocationKey(problem))) return false
    return context.adjustments.setUnknown(getArgumentSymbol(lines[0]!, getArgumentName(lines[0]!)))
  })
  context.adjustments.rejections.push(...rejections)
  return rejections.length > 0
}
