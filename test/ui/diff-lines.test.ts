import { beforeAll, expect, test } from 'vitest'
import { loadHclParser } from '../../src/hcl/parser/grammar.ts'
import { NO_COLOUR_PALETTE } from '../../src/report/terminal/palette.ts'
import { formatDiffPreview } from '../../src/rewrite/patch/format-patch.ts'
import { renderDiffLines } from '../../src/ui/diff-lines.ts'

beforeAll(loadHclParser)

const renderChange = (name: string, before: string, after: string) =>
  renderDiffLines(formatDiffPreview([{ path: `/repository/${name}`, before, after }], '/repository'), {
    palette: NO_COLOUR_PALETTE,
    width: 40,
  })

test('a change has its location and one line of context, with CRLF and a non-ASCII file name', () => {
  const renderFile = (middleLine: string) => ['a = z', 'b = z', 'c = z', middleLine, 'e = z', 'f = z'].join('\r\n')
  expect(renderChange('my café/main.tf', renderFile('d = 4'), renderFile('\td = "\u001b[2J"'))).toEqual([
    'my café/main.tf:3',
    '  c = z',
    '- d = 4',
    '+   d = "\\u001b[2J"',
    '  e = z',
  ])
})

test('a secret in a changed line is redacted', () => {
  expect(renderChange('main.tf', 'client_secret = "hush"\n', 'app_secret = "hush"\n')).toEqual([
    'main.tf:1',
    '- client_secret = (hidden)',
    '+ app_secret = (hidden)',
  ])
})

test('a line that is only realigned is context, in its new alignment', () => {
  const before = 'a = z\nb = z\nold = z\nc = z\n'
  const after = 'a         = z\nb         = z\nlong_name = z\nc         = z\n'
  expect(renderChange('main.tf', before, after)).toEqual([
    'main.tf:2',
    '  b         = z',
    '- old = z',
    '+ long_name = z',
    '  c         = z',
  ])
})

test('a realigned secret is not shown, and whitespace inside a string is a change', () => {
  expect(renderChange('main.tf', 'secret = "hush"\nold = z\n', 'secret    = "hush"\nlong_name = z\n')).toEqual([
    'main.tf:2',
    '- old = z',
    '+ long_name = z',
  ])
  expect(renderChange('main.tf', 'secret = "a # b"\n', 'secret   = "a  # b"\n')).toEqual([
    'main.tf:1',
    '- secret = (hidden)',
    '+ secret   = (hidden)',
  ])
})
