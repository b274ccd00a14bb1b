import { failEvaluation } from '../evaluator/failure.ts'
import { convertToKindOrFail } from '../evaluator/types/convert.ts'
import type { BuiltInFunction, BuiltInFunctionTable } from './built-in.ts'

const returnArgument: BuiltInFunction = (value = failEvaluation('a missing argument')) => value

export const CONVERSION_FUNCTIONS: BuiltInFunctionTable = {
  tobool: (value) => convertToKindOrFail(value, 'bool'),
  tolist: (value) => convertToKindOrFail(value, 'list'),
  tomap: (value) => convertToKindOrFail(value, 'map'),
  tonumber: (value) => convertToKindOrFail(value, 'number'),
  toset: (value) => convertToKindOrFail(value, 'set'),
  tostring: (value) => convertToKindOrFail(value, 'string'),
  sensitive: returnArgument,
  nonsensitive: returnArgument,
}
