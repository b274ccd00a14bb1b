import { EMPTY_SCOPE, evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { createUnsupportedUnknown } from '../../hcl/evaluator/failure.ts'
import { convertToType } from '../../hcl/evaluator/types/convert.ts'
import { parseTypeConstraint } from '../../hcl/evaluator/types/type-constraint.ts'
import { Unknown, type Value, type ValueType } from '../../hcl/evaluator/value.ts'
import { tryParseJson } from '../files/text-file.ts'
import { createUnsetVariableUnknown } from '../instances/unknowns.ts'
import type { AttributeAssignment, MergedBlock } from '../model.ts'
import { getMergedAttribute, getMergedBoolean } from '../modules/module-queries.ts'

/**
 * Evaluates a variable default or a variable file entry. In JSON syntax these are literal data: `${` starts no
 * template.
 */
export function evaluateConstantAssignment({ file, attribute: { name, value } }: AttributeAssignment): Value {
  if (file.syntax === 'native') return evaluateExpression(value, EMPTY_SCOPE)
  const data = tryParseJson(file.text.slice(value.start, value.end)) as Value | undefined
  return data === undefined ? createUnsupportedUnknown(`var.${name}`) : data
}

const declaredTypeCache = new WeakMap<MergedBlock, ReturnType<typeof parseTypeConstraint> | undefined>()

/** The type constraint of `variable`, if it has one. */
export function getDeclaredType(variable: MergedBlock): ValueType | undefined {
  return declaredTypeCache.getOrInsertComputed(variable, () => {
    const assignment = getMergedAttribute(variable, 'type')
    return assignment && parseTypeConstraint(assignment.attribute.value)
  })
}

function convertToDeclaredType(variable: MergedBlock, value: Value): Value {
  const type = getDeclaredType(variable)
  return type ? convertToType(value, type) : value
}

/** Returns the value of `variable` for the `inputValue`, if any, that the caller or the environment supplies. */
export function resolveVariableValue(variable: MergedBlock, inputValue: Value | undefined): Value {
  const isNonNullable = getMergedBoolean(variable, 'nullable') === false
  if (inputValue instanceof Unknown && isNonNullable && !inputValue.facts.isNotNull) {
    // A null among the possible values would be replaced by the default.
    return convertToDeclaredType(variable, new Unknown(inputValue.causes, { isNotNull: true }))
  }
  if (inputValue !== undefined && !(inputValue === null && isNonNullable))
    return convertToDeclaredType(variable, inputValue)
  const defaultAssignment = getMergedAttribute(variable, 'default')
  return defaultAssignment
    ? convertToDeclaredType(variable, evaluateConstantAssignment(defaultAssignment))
    : createUnsetVariableUnknown(variable.name, isNonNullable)
}
