import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { escapeControlSequences, escapeJsonText } from '../../../src/report/terminal/escape-text.ts'

test.each([
  ['a\x7fb', String.raw`"a\u007fb"`],
  ['a\x9bb', String.raw`"a\u009bb"`],
  ['é\u202e', '"é\\u202e"'],
  ['##[error]a', String.raw`"\u0023#[error]a"`],
  ['::error::a', String.raw`"\u003a:error::a"`],
])('escapeJsonText escapes %j', (text, expected) => {
  expect(escapeJsonText(JSON.stringify(text))).toBe(expected)
})

test('escapeJsonText equals escapeControlSequences on any result of JSON.stringify', async () => {
  const fragments = fc.oneof(
    fc.constantFrom('##[', '##VSO[', '::', 'error', ' ', '\x7f', '\u2028', '\ud800', 'é'),
    fc.string({ unit: 'binary-ascii' }),
  )
  const property = fc.property(fc.array(fragments), fc.constantFrom(0, 2), (parts, indent) => {
    const json = JSON.stringify({ text: parts.join('') }, null, indent)
    expect(escapeJsonText(json)).toBe(escapeControlSequences(json))
  })
  await fc.assert(property, { seed: 1, numRuns: 500 })
})
