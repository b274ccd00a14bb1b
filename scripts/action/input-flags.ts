import { parseArgs } from 'node:util'
import type { CommandFlag } from '../../src/planner/options.ts'

/** Parses the action's `args` input, which has one argument to a line. A value follows its flag after `=` or on the next line. */
export function parseInputFlags(text = ''): CommandFlag[] {
  const { tokens } = parseArgs({ args: text.split('\n').filter(Boolean), strict: false, tokens: true })
  return tokens.flatMap((token, index): CommandFlag[] => {
    if (token.kind !== 'option') return []
    const nextToken = tokens[index + 1]
    return [[token.name, token.value ?? (nextToken?.kind === 'positional' ? nextToken.value : undefined)]]
  })
}
