import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, it } from 'vitest'
import { EMPTY_SCOPE, evaluateExpression } from '../../src/hcl/evaluator/evaluate.ts'
import { convertToType } from '../../src/hcl/evaluator/types/convert.ts'
import { parseTypeConstraint } from '../../src/hcl/evaluator/types/type-constraint.ts'
import { loadHclParser } from '../../src/hcl/parser/grammar.ts'
import { parseExpression, parseHclFile } from '../../src/hcl/parser/parse.ts'
import { printAsJsonSyntax, printExpression, printValue } from '../../src/hcl/printer/print.ts'
import { evaluateAllInTerraformConsole, evaluateInTerraformConsole } from './run-terraform.ts'

const SINGLE_LINE_EXPRESSIONS = readFileSync(new URL('expressions.txt', import.meta.url), 'utf8')
  .trim()
  .split(/\r?\n/)

const MULTILINE_EXPRESSIONS = [
  '<<EOT\nEOT',
  '<<EOT\n  a \\n "b" $${c}\n # ${1}\n EOT2\nEOT',
  '<<-EOT\n    a\n\n      b\n  \n    ${1} c\n    EOT',
  '<<-EOT\n    a\n${1}\n  EOT',
  '<<-EOT\r\n\ta\r\n\t\tb\r\n\tEOT\r',
  '<<-EOT\n  %{ for x in [1, 2] ~}\n    - ${x}\n  %{ endfor ~}\n  end\n  EOT',
  '<<-EOT\n  a\n  %{~ if true }\n  b\n  %{~ endif }\n  EOT',
  '<<EOT\n${<<INNER\nx\nINNER\n}y\nEOT',
  '<<ÉOT\na\n  ÉOT',
  '{\n  a = 1\n  ("b") = 2 # note\n  -1 = 3,\n\n  c = [\n1, /* x */\n2,\n]\n}',
  '{\n  for k, v in { a = 1 } :\n  k\n  => v\n  if true\n}',
  '(1 +\n2 // note\n* 3)',
  '"${\n1\n}a"',
]

const EXPRESSIONS = [...SINGLE_LINE_EXPRESSIONS, ...MULTILINE_EXPRESSIONS]

const evaluateText = (text: string) => evaluateExpression(parseExpression(`try(${text}\n, "ERROR")`), EMPTY_SCOPE)
const toPlainJson = (value: unknown) => JSON.parse(JSON.stringify(value))

beforeAll(loadHclParser)

describe('expressions, against terraform console', () => {
  let expected: unknown[]
  beforeAll(() => {
    expected = evaluateAllInTerraformConsole(EXPRESSIONS)
  })

  it.each(EXPRESSIONS.map((text, index) => [text, index] as const))('%j', (text, index) => {
    expect(toPlainJson(evaluateText(text))).toEqual(expected[index])
  })

  it('prints expressions and values that Terraform evaluates to the original values', () => {
    expect(evaluateAllInTerraformConsole(EXPRESSIONS.map((text) => printExpression(parseExpression(text))))).toEqual(
      expected,
    )
    expect(evaluateAllInTerraformConsole(EXPRESSIONS.map((text) => printValue(evaluateText(text))))).toEqual(expected)
  })

  it('prints JSON syntax that Terraform and the parser evaluate to the original values', () => {
    const validExpressions = EXPRESSIONS.filter((_text, index) => expected[index] !== 'ERROR')
    const text = `{"locals": {"all": [${validExpressions.map(printAsJsonSyntax).join(',\n')}]}}`
    const values = expected.filter((value) => value !== 'ERROR')
    expect(evaluateInTerraformConsole('local.all', { 'main.tf.json': text })).toEqual(values)
    const { attributes } = parseHclFile('main.tf.json', text).body
    expect(toPlainJson(evaluateExpression(attributes[0].value, EMPTY_SCOPE))).toEqual({ all: values })
  })
})

it('converts to a variable type as Terraform does', () => {
  const cases = [
    ['string', '1.5'],
    ['number', '"3"'],
    ['bool', '"true"'],
    ['any', '[1, "a"]'],
    ['list', '[1, "a"]'],
    ['set(string)', '[2, 10, 2]'],
    ['map(any)', '{ a = 1, b = true, c = "x" }'],
    ['map(any)', '{ a = { n = 1 }, b = { n = 2, s = "x" } }'],
    ['map(any)', '{ a = { n = 1, s = "y" }, b = { n = 2, s = "x" } }'],
    ['tuple([string, number])', '[1, "2"]'],
    ['object({ a = string })', '{ a = 1, extra = 2 }'],
    ['object({ a = optional(string, "x"), b = optional(bool), c = optional(number, "1") })', '{ a = null }'],
    ['map(object({ a = optional(object({ b = optional(number, 1) }), {}) }))', '{ x = {}, y = null }'],
    ['list(object({ a = optional(set(string), ["b", "a"]) }))', '[{}, { a = [] }]'],
  ]
  const text = cases.map(([type, value], index) => `variable "v${index}" {\n type = ${type}\n default = ${value}\n}\n`)
  const expected = evaluateInTerraformConsole(`[${cases.map((_case, index) => `var.v${index}`)}]`, {
    'main.tf': text.join(''),
  })
  expect(
    toPlainJson(
      cases.map(([type, value]) => convertToType(evaluateText(value), parseTypeConstraint(parseExpression(type)))),
    ),
  ).toEqual(expected)
})
