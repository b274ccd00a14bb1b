// Gives a partly unknown string one fingerprint, however its templates and `format` and `join` calls are nested.
import { evaluateExpression } from '../hcl/evaluator/evaluate.ts'
import type { Scope } from '../hcl/evaluator/value.ts'
import type { Expression, ExpressionOfKind } from '../hcl/syntax.ts'
import { hashParts } from './hash-parts.ts'

/** Known text, or the fingerprint of an unknown part. */
export type StringSegment = string | { fingerprint: string }

/** Stops the exponential growth of a string that is doubled repeatedly. */
const MAX_FLATTENED_LENGTH = 2000

const segmentsByFingerprint = new Map<string, StringSegment[]>()

/** Returns the segments of the string that has `fingerprint`. */
export function getStringSegments(fingerprint: string): StringSegment[] {
  return segmentsByFingerprint.get(fingerprint) ?? [{ fingerprint }]
}

export function fingerprintSegments(segments: StringSegment[]): string {
  const merged: StringSegment[] = []
  for (const segment of segments) {
    const previous = merged.at(-1)
    if (typeof segment === 'string' && typeof previous === 'string') merged[merged.length - 1] = previous + segment
    else if (segment !== '') merged.push(segment)
  }
  const fingerprint = hashParts('concatenation', merged)
  if (JSON.stringify(merged).length <= MAX_FLATTENED_LENGTH) segmentsByFingerprint.set(fingerprint, merged)
  return fingerprint
}

/** The parts that a `format` call with only `%s` verbs, or a `join` of a tuple, concatenates. */
export function listConcatenatedParts(
  { name, args: [first, ...otherArgs], expandsLast }: ExpressionOfKind<'call'>,
  scope: Scope,
): (string | Expression)[] | undefined {
  if (expandsLast || !first || (name !== 'format' && name !== 'join')) return undefined
  const text = evaluateExpression(first, scope)
  if (typeof text !== 'string') return undefined
  if (name === 'join') {
    const [list] = otherArgs
    const isTuple = otherArgs.length === 1 && list?.kind === 'tuple'
    return isTuple ? list.items.flatMap((item) => [text, item]).slice(1) : undefined
  }
  const literals = text.split('%s')
  if (literals.length !== otherArgs.length + 1 || literals.some((literal) => literal.includes('%'))) return undefined
  return literals.flatMap((literal, index) => [literal, otherArgs[index] ?? ''])
}
