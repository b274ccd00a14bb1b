import type { ValueComparator } from '../evaluator/equality.ts'
import type { Value, ValueType } from '../evaluator/value.ts'

export interface FunctionCallContext {
  /** Returns the type of the argument at `index`, even if the argument is null or unknown. */
  getArgumentType(index: number): ValueType
  compare: ValueComparator
  /** Whether `contains` and `index` accept null as the search value, which matrix conditions require. */
  isNullComparable: boolean
}

/** May throw an `EvaluationFailure`, or an `Unknown` argument that it needs. The functions in `coerce.ts` do both. */
export type BuiltInFunction = (this: FunctionCallContext, ...args: Value[]) => Value

export type BuiltInFunctionTable = Record<string, BuiltInFunction>
