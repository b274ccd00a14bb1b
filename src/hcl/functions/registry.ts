import { compareWithTypes } from '../evaluator/equality.ts'
import {
  areErrorsObserved,
  consumeStringBudget,
  createUnsupportedUnknown,
  failEvaluation,
} from '../evaluator/failure.ts'
import { applyPropagatingUnknowns } from '../evaluator/types/coerce.ts'
import { isTypeConvertible } from '../evaluator/types/unify-types.ts'
import { ANY_TYPE, BOOL_TYPE, getValueType, STRING_TYPE } from '../evaluator/types/value-type.ts'
import { NON_NULL_REFINEMENT } from '../evaluator/value-operations.ts'
import { Unknown, type Value, type ValueType } from '../evaluator/value.ts'
import type { BuiltInFunction, FunctionCallContext } from './built-in.ts'
import { CONVERSION_FUNCTIONS } from './conversion.ts'
import { ENCODING_FUNCTIONS } from './encoding.ts'
import { FORMAT_FUNCTIONS } from './format.ts'
import { LIST_FUNCTIONS } from './list.ts'
import { MAP_FUNCTIONS } from './map.ts'
import { NETWORK_FUNCTIONS } from './network.ts'
import { NUMBER_FUNCTIONS } from './number.ts'
import { REGEX_FUNCTIONS } from './regex.ts'
import { SET_FUNCTIONS } from './set.ts'
import { STRING_FUNCTIONS } from './string.ts'

const BUILT_IN_FUNCTIONS = new Map<string, BuiltInFunction>(
  [
    CONVERSION_FUNCTIONS,
    ENCODING_FUNCTIONS,
    FORMAT_FUNCTIONS,
    LIST_FUNCTIONS,
    MAP_FUNCTIONS,
    NETWORK_FUNCTIONS,
    NUMBER_FUNCTIONS,
    REGEX_FUNCTIONS,
    SET_FUNCTIONS,
    STRING_FUNCTIONS,
  ].flatMap((table) => Object.entries(table)),
)

const NULLABLE_FUNCTIONS = new Set(['element', 'jsondecode', 'lookup', 'one', 'yamldecode'])

/** Matches Terraform functions that are not implemented here and never return null. */
const NON_NULL_FUNCTION_PATTERN =
  /^(file\w*|template\w+|time\w+|uuid\w*|base64\w+|abspath|pathexpand|formatdate|yamlencode|bcrypt)$/

const STRING_LIST: ValueType = { kind: 'list', element: STRING_TYPE }

/**
 * Parameter types by function name, because a collection can have a wrong type even if no element has. The last type
 * applies to all remaining arguments.
 */
const PARAMETER_TYPES: Record<string, ValueType[]> = {
  alltrue: [{ kind: 'list', element: BOOL_TYPE }],
  anytrue: [{ kind: 'list', element: BOOL_TYPE }],
  compact: [STRING_LIST],
  join: [STRING_TYPE, STRING_LIST],
  sort: [STRING_LIST],
  tobool: [BOOL_TYPE],
  tolist: [{ kind: 'list', element: ANY_TYPE }],
  tomap: [{ kind: 'map', element: ANY_TYPE }],
  tonumber: [{ kind: 'number' }],
  toset: [{ kind: 'set', element: ANY_TYPE }],
  tostring: [STRING_TYPE],
  transpose: [{ kind: 'map', element: STRING_LIST }],
  zipmap: [STRING_LIST, ANY_TYPE],
}

function checkArgumentTypes(name: string, args: Value[], context: FunctionCallContext): void {
  const types = PARAMETER_TYPES[name]
  if (
    !types ||
    args.every((_value, index) => isTypeConvertible(context.getArgumentType(index), types[index] ?? types.at(-1)!))
  )
    return
  failEvaluation(`${name}() with an argument of the wrong type`)
}

export function listBuiltInFunctions(): string[] {
  return [...BUILT_IN_FUNCTIONS.keys()]
}

export function isBuiltInFunction(name: string): boolean {
  return BUILT_IN_FUNCTIONS.has(name) || name === 'try' || name === 'can'
}

function createDefaultContext(args: Value[]): FunctionCallContext {
  return { getArgumentType: (index) => getValueType(args[index]!), compare: compareWithTypes, isNullComparable: false }
}

export function callBuiltInFunction(name: string, args: Value[], context = createDefaultContext(args)): Value {
  if (areErrorsObserved()) checkArgumentTypes(name, args, context)
  const result = applyPropagatingUnknowns(
    args,
    BUILT_IN_FUNCTIONS.get(name)!.bind(context),
    NULLABLE_FUNCTIONS.has(name) ? {} : NON_NULL_REFINEMENT,
  )
  if (typeof result === 'string') consumeStringBudget(result.length)
  return result
}

const APPLY_TIME_CAUSE = /^timestamp\(\)$|(?:^|\.)time_rotating\./

/** A result that derives from `timestamp()` or `time_rotating` keeps that cause, since Terraform knows it only at apply. */
export function createUnsupportedCallResult(name: string, args: Value[]): Unknown {
  const applyTimeCause = args
    .flatMap((arg) => (arg instanceof Unknown ? arg.causes : []))
    .find((cause) => APPLY_TIME_CAUSE.test(cause.name))
  return createUnsupportedUnknown(
    applyTimeCause?.name ?? `${name}()`,
    NON_NULL_FUNCTION_PATTERN.test(name) ? NON_NULL_REFINEMENT : undefined,
  )
}
