import { beforeAll, expect, it } from 'vitest'
import { loadHclParser } from '../../../src/hcl/parser/grammar.ts'
import { parseExpression } from '../../../src/hcl/parser/parse.ts'
import { parenthesizeOperand } from '../../../src/hcl/printer/print.ts'

beforeAll(loadHclParser)

it.each([
  ['a.b', 'a.b'],
  ['"${a || b}"', '"${a || b}"'],
  ['a || b', '(a || b)'],
  ['!a', '(!a)'],
  ['a[*].b', '(a[*].b)'],
  ['<<E\nx\nE', '(<<E\nx\nE\n)'],
])('parenthesizes %j as an operand if necessary', (text, operand) =>
  expect(parenthesizeOperand(text, parseExpression(text))).toBe(operand),
)
