import { MAX_NESTING_DEPTH, MAX_TOKENS_PER_FILE } from '../limits.ts'

/** A syntax error at `offset`. The message never quotes the source, which may contain secrets. */
export class HclSyntaxError extends Error {
  offset: number

  constructor(message: string, offset: number) {
    super(message)
    this.offset = offset
  }
}

/** The source may be valid, but it exceeds a limit in `limits.ts`. */
export class ParserLimitError extends HclSyntaxError {}

export function createNestingLimitError(offset: number): ParserLimitError {
  return new ParserLimitError(`Nesting is deeper than the limit of ${MAX_NESTING_DEPTH} levels`, offset)
}

export function createTokenLimitError(offset: number): ParserLimitError {
  return new ParserLimitError(
    `The file has more than the limit of ${MAX_TOKENS_PER_FILE.toLocaleString('en')} tokens`,
    offset,
  )
}

export function createChainLimitError(offset: number): ParserLimitError {
  return new ParserLimitError('An expression chains too many operators, steps or directives', offset)
}
