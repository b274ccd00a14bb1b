import { MAX_BUDGET_EXHAUSTIONS, MAX_EVALUATION_COST, MAX_STRING_LENGTH } from '../limits.ts'
import { Unknown, type Value } from './value.ts'

/** Thrown where Terraform reports an error that `try` and `can` catch. Not an `Error`, to avoid capturing a stack. */
export class EvaluationFailure {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

/** Thrown when the evaluation budget runs out. Terraform has no such limit, so `try` must not catch it. */
class BudgetExhausted {}

let remainingBudget = Infinity
/** Set during `runObservingErrors`: the unknown operands whose operation may fail once they are known. */
let uncheckedOperands: Unknown[] | undefined

/** Prevents a block with thousands of instances from exhausting a full budget for each instance. */
const exhaustionCountsByInput = new Map<unknown, number>()

const TOO_LARGE_REASON = 'an expression that is too large'

export function failEvaluation(reason: string): never {
  throw new EvaluationFailure(reason)
}

export function createUnsupportedUnknown(name: string, facts?: Unknown['facts']): Unknown {
  return new Unknown([{ kind: 'unsupported', name }], facts)
}

export function consumeEvaluationBudget(cost: number): void {
  if ((remainingBudget -= cost) < 0) throw new BudgetExhausted()
}

/** Call before allocating a string of `length` characters. */
export function consumeStringBudget(length: number): void {
  consumeEvaluationBudget(length > MAX_STRING_LENGTH ? Infinity : length / 16)
}

/** Returns the result of `compute`, or the `EvaluationFailure` that it throws. */
export function catchEvaluationFailure<Result>(compute: () => Result): Result | EvaluationFailure {
  try {
    return compute()
  } catch (error) {
    if (error instanceof EvaluationFailure) return error
    throw error
  }
}

/**
 * Like `catchEvaluationFailure`, for contexts such as `try` where an error changes the result. Elsewhere an error makes
 * the configuration invalid, so checks that only detect type errors are skipped.
 */
export function runObservingErrors<Result>(
  compute: () => Result,
  unchecked: Unknown[] = [],
): Result | EvaluationFailure {
  const outerOperands = uncheckedOperands
  uncheckedOperands = unchecked
  try {
    return catchEvaluationFailure(compute)
  } finally {
    uncheckedOperands = outerOperands
  }
}

export function areErrorsObserved(): boolean {
  return uncheckedOperands !== undefined
}

/** Adds `result` to the `unchecked` list of `runObservingErrors`: its operation may fail once it is known. */
export function recordUncheckedOperand(result: Unknown): Unknown {
  uncheckedOperands?.push(result)
  return result
}

/** Runs `compute` with a new budget of `MAX_EVALUATION_COST`. A failure or an exhausted budget yields an `Unknown`. */
export function runWithEvaluationBudget<Input, Context>(
  compute: (input: Input, context: Context) => Value,
  input: Input,
  context: Context,
): Value {
  if (exhaustionCountsByInput.size > 0 && (exhaustionCountsByInput.get(input) ?? 0) >= MAX_BUDGET_EXHAUSTIONS)
    return createUnsupportedUnknown(TOO_LARGE_REASON)
  const outerBudget = remainingBudget
  const outerOperands = uncheckedOperands
  remainingBudget = MAX_EVALUATION_COST
  uncheckedOperands = undefined
  try {
    return compute(input, context)
  } catch (error) {
    if (error instanceof Unknown) return error
    if (error instanceof EvaluationFailure) return createUnsupportedUnknown(error.reason)
    if (error instanceof BudgetExhausted)
      exhaustionCountsByInput.set(input, (exhaustionCountsByInput.get(input) ?? 0) + 1)
    else if (!(error instanceof RangeError)) throw error
    return createUnsupportedUnknown(TOO_LARGE_REASON)
  } finally {
    remainingBudget = outerBudget
    uncheckedOperands = outerOperands
  }
}
