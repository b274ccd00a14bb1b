import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { beforeAll, expect, it } from 'vitest'
import { UserError } from '../../src/errors.ts'
import { EMPTY_SCOPE, evaluateExpression, withBindings } from '../../src/hcl/evaluator/evaluate.ts'
import { compareValueContents, isWhollyKnown } from '../../src/hcl/evaluator/value-operations.ts'
import { Unknown } from '../../src/hcl/evaluator/value.ts'
import { loadHclParser } from '../../src/hcl/parser/grammar.ts'
import { parseExpression, parseHclFile } from '../../src/hcl/parser/parse.ts'
import { printValue } from '../../src/hcl/printer/print.ts'
import { listChildExpressions, walkBody, walkExpression } from '../../src/hcl/walk.ts'

const OPTIONS = { seed: 20270102, numRuns: 3000 }
const SAMPLE_EXPRESSIONS = readFileSync(new URL('expressions.txt', import.meta.url), 'utf8')
const FUNCTIONS = [...new Set(SAMPLE_EXPRESSIONS.match(/\w+(?=\()/g))]
const SYNTAX_FRAGMENTS = [
  ...'{}[]()"\n\\,.:?=!-*~#$%<a1 é',
  '${',
  '%{',
  '<<E\n',
  '\nE\n',
  '...',
  '=>',
  'for ',
  ' if ',
  '/*',
  '::',
]

const mutatedText = fc
  .tuple(
    fc.constantFrom(...SAMPLE_EXPRESSIONS.split('\n')),
    fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...SYNTAX_FRAGMENTS)), { maxLength: 3 }),
  )
  .map(([line, mutations]) =>
    mutations.reduce((text, [offset, deleteCount, fragment]) => {
      const start = offset % (text.length + 1)
      return text.slice(0, start) + fragment + text.slice(start + deleteCount)
    }, line),
  )

beforeAll(loadHclParser)

it('either rejects mutated text or returns an evaluable tree with nested spans', () => {
  const checkParseResult = (path: string, text: string) => {
    let file
    try {
      file = parseHclFile(path, text)
    } catch (error) {
      return void expect(error).toBeInstanceOf(UserError)
    }
    walkBody(file.body, ({ value }) => {
      walkExpression(value, (part) => {
        expect(
          listChildExpressions(part).every(({ start, end }) => part.start <= start && start <= end && end <= part.end),
        ).toBe(true)
      })
      expect(evaluateExpression(value, EMPTY_SCOPE)).toBeDefined()
    })
  }
  const property = fc.property(mutatedText, (text) => {
    checkParseResult('main.tf', `b {\n  a = ${text}\n}\n`)
    checkParseResult('main.tf', text)
    checkParseResult('main.tf.json', JSON.stringify({ a: `\${${text}}` }))
    checkParseResult('main.tf.json', text)
  })
  return fc.assert(property, OPTIONS)
})

const VALUES = [
  'null',
  'true',
  'false',
  '0',
  '2',
  '-1',
  '""',
  '"a"',
  '"1"',
  '[]',
  '["a", "b"]',
  '[[1], []]',
  '{}',
  '{ a = 1 }',
]

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('u', 'u', 'u', 'u', 'u', ...VALUES),
    fc
      .tuple(fc.constantFrom(...FUNCTIONS), fc.array(tie('expression'), { maxLength: 3 }))
      .map(([name, args]) => `${name}(${args})`),
    fc
      .tuple(
        fc.constantFrom(
          ...['(A == B)', '(A != null)', '(A && B)', '(A || B)', '(A + B)', '(A < B)', '(!A)', '(A ? B : C)', '[A, B]'],
          ...['{ a = A }', '(A)[B]', '(A).a', '(A)[*]', '"x${A}"', '[for x in A : x if B]', 'try(A, B)', 'can(A)'],
        ),
        fc.array(tie('expression'), { minLength: 3, maxLength: 3 }),
      )
      .map(([form, parts]) => form.replace(/[ABC]/g, (letter) => parts['ABC'.indexOf(letter)])),
  ),
}))

it('never returns a result for an unknown input that a known input contradicts', () => {
  const property = fc.property(expression, (text) => {
    const evaluateWithInput = (u) => evaluateExpression(parseExpression(text), withBindings(EMPTY_SCOPE, { u }))
    const predicted = evaluateWithInput(new Unknown([]))
    expect(predicted).toBeDefined()
    for (const input of VALUES) {
      const actual = evaluateWithInput(evaluateExpression(parseExpression(input), EMPTY_SCOPE))
      // An unknown has no type, so it cannot cause a number in the other branch to be converted to a string.
      const printWithoutQuotes = (value) => (isWhollyKnown(value) ? printValue(value).replaceAll('"', '') : value)
      const isConsistent =
        compareValueContents(predicted, actual) !== false ||
        printWithoutQuotes(predicted) === printWithoutQuotes(actual)
      expect(isConsistent || !isWhollyKnown(actual), input).toBe(true)
    }
  })
  return fc.assert(property, OPTIONS)
})

it('parses every printed value back to an equal value', () => {
  const text = fc.string({ unit: fc.constantFrom(...'$%{}"\\\n\0a😀') })
  const property = fc.property(fc.dictionary(text, fc.oneof(text, fc.integer(), fc.array(text))), (value) => {
    expect(compareValueContents(evaluateExpression(parseExpression(printValue(value)), EMPTY_SCOPE), value)).toBe(true)
  })
  return fc.assert(property, { ...OPTIONS, numRuns: 500 })
})
