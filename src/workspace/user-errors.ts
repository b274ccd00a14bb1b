import { UserError } from '../errors.ts'
import { getSpanLocation } from '../hcl/location.ts'
import type { SourceFile, Span } from '../hcl/syntax.ts'
import type { Gap, GapKind } from '../verdict/gap.ts'
import { ROOT_SCOPE } from '../verdict/scope.ts'

export function createSourceError(file: SourceFile, span: Span, message: string, nextStep: string): UserError {
  return new UserError(message, nextStep, getSpanLocation(file, span))
}

export function convertErrorToGap(
  { message, nextStep, location }: UserError,
  kind: GapKind = 'unread-configuration',
): Gap {
  const locationField = location && { location: { ...location, line: location.line ?? 1 } }
  return { kind, scope: ROOT_SCOPE, reason: message, nextStep, ...locationField }
}

/** Runs `action` and returns a `UserError` instead of throwing it, so that one invalid input does not hide the rest. */
export function catchUserError<Result>(action: () => Result): Result | UserError {
  try {
    return action()
  } catch (error) {
    if (error instanceof UserError) return error
    throw error
  }
}

/**
 * Runs `action`, whose recursion depth depends on user input, and converts a stack overflow to a `UserError` at `path`.
 */
export function catchStackOverflow<Result>(path: string, action: () => Result): Result {
  try {
    return action()
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    const nextStep = 'Shorten the longest chain of references, or flatten the deepest value.'
    throw new UserError('References or values here go too deep to follow.', nextStep, { file: path })
  }
}
