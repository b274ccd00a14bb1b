import { beforeAll, expect, it } from 'vitest'
import { loadHclParser } from '../../../src/hcl/parser/grammar.ts'
import { parseHclFile } from '../../../src/hcl/parser/parse.ts'
import { preserveAlignment } from '../../../src/hcl/printer/align.ts'
import { runTerraformWithFiles } from '../run-terraform.ts'

const runTerraformFmt = (input: string) => runTerraformWithFiles(['fmt', '-'], { input }).stdout
const alignText = (before: string, after: string) => preserveAlignment(parseHclFile('main.tf', before), after)

const SAMPLE_SOURCE = `resource "a" "b" {
  name     = "é" # one
  old_name = 1   # two
  # A comment ends a run.
  x    = a == b
  old2 = <<EOT
text = 1
EOT
  y    = { old3 = 1, b = 2 }
  tags = {
    "größe" = 1 // three
    old4    = "\${f({ a = 1 })}"
  }
  z = [ # four
    1,  # five
  ]
  old5 { a = 1 }
  /* c */ w = 1
}
`

beforeAll(loadHclParser)

it.each([
  ['a longer name', (text) => text.replaceAll('old', 'a_much_longer_')],
  ['a shorter name', (text) => text.replaceAll(/old_?/g, 'o')],
  ['a removed line', (text) => text.replace(/.*old_name.*\n/, '').replace(/.*A comment.*\n/, '')],
  ['added lines', (text) => text.replace('  tags', '  added_argument = 1\n\n  p = 1\n  qq = 2 # six\n  tags')],
  ['a value that becomes several lines', (text) => text.replace('= 1   # two', '= [\n    1,\n  ]')],
])('matches terraform fmt after %s', (_change, applyEdit) => {
  const before = runTerraformFmt(SAMPLE_SOURCE)
  const after = applyEdit(before)
  const toCrlfWithBom = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
  expect(after).not.toBe(runTerraformFmt(after))
  expect(alignText(before, after)).toBe(runTerraformFmt(after))
  expect(alignText(toCrlfWithBom(before), toCrlfWithBom(after))).toBe(toCrlfWithBom(runTerraformFmt(after)))
})

it('leaves previously unaligned groups of lines unchanged', () => {
  const before = 'a = 1\nbb = 2\n\nc  = 1\ndd = 2\n\ne    = 1\n'
  expect(alignText(before, before.replace('bb', 'bbb').replace('dd', 'ddd'))).toBe(
    'a = 1\nbbb = 2\n\nc   = 1\nddd = 2\n\ne    = 1\n',
  )
})

it('matches groups of lines by position, not by attribute names', () => {
  const before = 'x {\n  a = 1\n  bb = 2\n}\ny {\n  a  = 1\n  bb = 2\n}\nz {\n  a = 1\n}\n'
  expect(alignText(before, before.replaceAll('  bb', '  bbb').replace('z {', 'z {\n  cc = 1'))).toBe(
    'x {\n  a = 1\n  bbb = 2\n}\ny {\n  a   = 1\n  bbb = 2\n}\nz {\n  cc = 1\n  a  = 1\n}\n',
  )
})

it('leaves JSON unchanged', () => {
  expect(preserveAlignment(parseHclFile('main.tf.json', '{}'), '{"a": 1}')).toBe('{"a": 1}')
})
