import { beforeAll, describe, expect, it } from 'vitest'
import { UserError } from '../../../src/errors.ts'
import { MAX_NESTING_DEPTH, MAX_TOKENS_PER_FILE } from '../../../src/hcl/limits.ts'
import { getSpanLocation } from '../../../src/hcl/location.ts'
import { loadHclParser } from '../../../src/hcl/parser/grammar.ts'
import { parseEmbeddedHcl, parseExpression, parseHclFile } from '../../../src/hcl/parser/parse.ts'
import { printAsNativeSyntax } from '../../../src/hcl/printer/print.ts'
import { getLiteralString, walkExpression } from '../../../src/hcl/walk.ts'
import { runTerraformWithFiles } from '../run-terraform.ts'

const getSpanText = (file, span) => file.text.slice(span.start, span.end)

function getParseError(path: string, text: string) {
  try {
    parseHclFile(path, text)
  } catch (error) {
    if (error instanceof UserError) return error
    throw error
  }
}

beforeAll(loadHclParser)

describe('native syntax', () => {
  it('computes correct spans with a byte order mark, CRLF and emoji', () => {
    const text = '\uFEFF# 😀\r\nresource "é" b {\r\n\tgröße = f(var.a[0].b, "😀${x}") // c\r\n  e {}\r\n}\r\n'
    const file = parseHclFile('main.tf', text)
    const [block] = file.body.blocks
    const [attribute] = block.body.attributes
    const parts = []
    walkExpression(attribute.value, (part) => parts.push(getSpanText(file, part)))
    expect([block.type, block.labels, attribute.name]).toEqual(['resource', ['é', 'b'], 'größe'])
    expect(parts).toEqual(['f(var.a[0].b, "😀${x}")', 'var.a[0].b', 'var', '0', '"😀${x}"', '😀', 'x'])
    expect(attribute.value.args[0].steps.map((step) => getSpanText(file, step))).toEqual(['.a', '[0]', '.b'])
    expect(file.comments.map((span) => getSpanText(file, span))).toEqual(['# 😀', '// c'])
    expect(getSpanText(file, block.body)).toBe(text.slice(text.indexOf('{') + 1, text.lastIndexOf('}')))
    expect(getSpanLocation(file, block)).toEqual({ file: 'main.tf', line: 2, column: 1, endLine: 5, endColumn: 2 })
    expect(getSpanLocation(file, file.comments[0]).column).toBe(1)
  })

  it.each(['', '# only a comment', 'a { b = 1 }', 'for = 1\nif = 2\ntrue = 3\nnull {}', 'a "x\\"$" "" {}'])(
    'accepts %j',
    (text) => expect(getParseError('main.tf', text)).toBeUndefined(),
  )

  it('parses a body inside a heredoc, with spans into the host file', () => {
    const host = parseHclFile('terragrunt.hcl', 'contents = <<EOF\nversion = "4.0.0"\nEOF\n')
    const { body } = parseEmbeddedHcl(host, { start: 17, end: host.text.lastIndexOf('EOF') })
    expect(getSpanText(host, body.attributes[0].value)).toBe('"4.0.0"')
  })

  it.each([
    ['b = "hunter2', 'not closed on its line'],
    ['b = "hunter2\\q"', 'backslash escape'],
    ["b = 'hunter2'", 'double quotes'],
    ['b = "hunter2" c = 1', 'line break'],
    ['b = { c = "hunter2" d = 1 }', 'line break'],
    ['b = ["hunter2" 1]', 'comma'],
    ['b =\n"hunter2"', 'expression is needed'],
    ['b = 1,', 'not commas'],
    ['a = "hunter2"', 'set twice'],
    ['hunter2', '"=" or "{"'],
    ['"b" = 1', 'start with a name'],
    ['b.c = 1', 'plain name'],
    ['b = (1]', 'closes nothing'],
    ['b = 0x10', 'missing'],
    ['b = "${}"', 'empty'],
    ['b = true ? "hunter2"', 'not a valid'],
    ['b = { c }', 'not a valid'],
    ['b = "%{ endif }"', 'not a valid'],
    ['b = [for x of y : x]', 'missing'],
    ['b = <<EOT hunter2', 'heredoc'],
    ['b { c = 1\n}', 'several lines'],
    ['b { c = 1 }}', 'closes nothing'],
  ])('rejects %j on the line that Terraform reports, without quoting the source', (line, expectedMessage) => {
    const text = `z = 1\n\na = 1\n${line}\ny = 2\n`
    const { message, location } = getParseError('main.tf', text)
    expect(message).toContain(expectedMessage)
    expect(message).not.toContain('hunter2')
    expect(location).toEqual({ file: 'main.tf', line: 4 })
    expect(runTerraformWithFiles(['fmt', '-no-color'], { files: { 'main.tf': text } }).stderr).toContain(
      'main.tf line 4',
    )
  })

  it.each(['b {\n', 'b = [\n1,\n', 'b = <<EOT\nx\n', '/* x\n'])(
    'reports the opening line of an unclosed %j',
    (rest) => {
      expect(getParseError('main.tf', `a = 1\n${rest}`).location.line).toBe(2)
    },
  )
})

describe('JSON syntax', () => {
  const getLabelCount = (parents, name) =>
    name === 'resource' && parents.length === 0 ? 2 : name === 'pool' ? 0 : undefined

  it('lowers blocks, comments and templates, with spans into the file', () => {
    const text = String.raw`{"//": "x", "resource": {"t": [{"n": {"//": 1, "pool": [{}, {"a": "\u00e9\n${'${'}var.m[\"k\"]}"}]}}]}}`
    const file = parseHclFile('main.tf.json', `\uFEFF${text}`, getLabelCount)
    const [resource] = file.body.blocks
    const { value } = resource.body.blocks[1].body.attributes[0]
    expect([file.body.attributes, resource.body.attributes, resource.labels]).toEqual([[], [], ['t', 'n']])
    expect(getSpanText(file, resource.body.blocks[0])).toBe('{}')
    expect(getSpanText(file, value.parts[1])).toBe(String.raw`var.m[\"k\"]`)
    expect(printAsNativeSyntax(file, value)).toBe('"é\\n${var.m["k"]}"')
  })

  it('reads the strings of a variables file literally', () => {
    expect(getLiteralString(parseHclFile('a.tfvars.json', '{"a": "${x"}').body.attributes[0].value)).toBe('${x')
  })

  it.each([
    '{\n"a": 1,}',
    '{\n// c\n}',
    '{"a": 1,\n"a": 2}',
    '{\n"a": "${hunter2"}',
    '\n"hunter2"',
    '\n',
    '{\n"a": hunter2}',
  ])('rejects %j', (text) => {
    const { message, location } = getParseError('main.tf.json', text)
    expect(location.line).toBe(2)
    expect(message).not.toContain('hunter2')
  })
})

describe('limits', () => {
  it.each([
    ['main.tf', `a = ${'['.repeat(100_000)}`, 'deeper than'],
    ['main.tf', `a = ${'"${'.repeat(100_000)}`, 'deeper than'],
    ['main.tf', `a = 1${' + 1'.repeat(20_000)}`, 'too many operators'],
    ['main.tf', `a = ${'x ? 1 : '.repeat(20_000)}1`, 'too many operators'],
    ['main.tf', `a = [${'x : y ? '.repeat(20_000)}1]`, 'not a valid'],
    ['main.tf', `a = [${'1,'.repeat(MAX_TOKENS_PER_FILE)}]`, 'more than the limit'],
    ['main.tf.json', '['.repeat(100_000), 'deeper than'],
  ])('rejects case %#', (path, text, expectedMessage) =>
    expect(getParseError(path, text).message).toContain(expectedMessage),
  )

  it('accepts the maximum nesting depth and very long strings', () => {
    const levels = MAX_NESTING_DEPTH / 2
    expect(getParseError('main.tf', `a = ${'"${'.repeat(levels)}1${'}"'.repeat(levels)}`)).toBeUndefined()
    expect(getLiteralString(parseExpression(`"${'\\n$'.repeat(300_000)}"`))).toBe('\n$'.repeat(300_000))
  })
})
