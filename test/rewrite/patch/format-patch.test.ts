import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { beforeAll, describe, expect, test } from 'vitest'
import { UserError } from '../../../src/errors.ts'
import { loadHclParser } from '../../../src/hcl/parser/grammar.ts'
import { formatDiffPreview, formatPatch } from '../../../src/rewrite/patch/format-patch.ts'
import { createWorkspaceDirectory } from '../../workspace/fixtures.ts'

beforeAll(loadHclParser)

const HEADER = { subject: 'Move azurerm', reasons: ['A name\ndiff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@'] }

const readText = (...names) => readFileSync(join(...names), 'utf8')

/** Writes the `[name, before, after]` triples, applies their patch with git, and returns the patch. */
async function expectPatchToApply(triples) {
  const directory = createWorkspaceDirectory(Object.fromEntries(triples.filter(([, before]) => before !== undefined)))
  const changes = triples.map(([name, before, after]) => ({ path: join(directory, name), before, after }))
  const patch = await formatPatch(changes, directory, HEADER)
  execFileSync('git', ['init', '-q'], { cwd: directory })
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply'], { cwd: directory, input: patch, stdio: 'pipe' })
  expect(triples.map(([name]) => readText(directory, name))).toEqual(triples.map(([, , after]) => after))
  return patch
}

describe('a patch', () => {
  test('applies for any file name, line ending and byte order mark', async () => {
    await expectPatchToApply([
      ['a b/é 😀.tf', '\uFEFFa\r\nb', '\uFEFFc\r\nb'],
      ['"quoted"\tname.tf', 'a\n', 'a'],
      ['new folder/new.tf', undefined, 'a\n'],
      ['new empty.tf', undefined, ''],
      ['emptied.tf', 'a\n', ''],
      ['same.tf', 'a\n', 'a\n'],
    ])
  })

  test('applies for any two texts', async () => {
    const line = fc.constantFrom('a', 'b', '', '', '}', '}', '-- x', '++ y', '\\ z', 'password = "x"', 'é\r')
    const row = fc.tuple(line, fc.constantFrom(0, 0, 0, 0, 0, 1, 2))
    const pair = fc.tuple(fc.array(row, { maxLength: 30, size: 'max' }), fc.boolean(), fc.boolean())
    const renderText = (rows, skippedSide, hasFinalNewline) =>
      rows.flatMap(([text, side]) => (side === skippedSide ? [] : text)).join('\n') + (hasFinalNewline ? '\n' : '')
    await expectPatchToApply(
      (await fc.sample(pair, { seed: 11, numRuns: 300 })).map(([rows, a, b], index) => [
        `${index}.${index % 3 ? 'tf' : 'tfvars'}`,
        renderText(rows, 1, a),
        renderText(rows, 2, b),
      ]),
    )
  })

  const renderResource = (body) => `resource "azurerm_kubernetes_cluster" "a" {\n${body}\n}\n`
  const renderProvider = (body) => `provider "azurerm" {\n${body}\n}\n`

  test.each([
    ['main.tf', (sku) => renderResource(`  anything = "hunter2"\n  sku_tier = "${sku}"\n  other = "hunter2"`)],
    ['main.tf', (sku) => renderResource(`  # hunter2\n  sku_tier = "${sku}"\n  /*\n  name = "hunter2"\n  */`)],
    ['main.tf', (sku) => `locals {\n  a = <<EOT\nhunter2\nEOT\n  sku = "${sku}"\n  name = "hunter2"\n}\n`],
    ['main.tf', (sku) => renderProvider(`  version = "${sku}"\n  client_secret = "hunter2"`)],
    ['main.tf.json', (sku) => `{"locals": {\n"a": "hunter2",\n"sku": "${sku}",\n"b": "hunter2"\n}}`],
    ['prod.tfvars', (sku) => `a = "hunter2"\r\nsku = "${sku}"\r\nb = "hunter2"`],
    ['terragrunt.hcl', (sku) => `inputs = {\n  a = "hunter2"\n  sku = "${sku}"\n  b = "hunter2"\n}\n`],
    [
      'root.hcl',
      (sku) => `generate "a" {\n  contents = <<EOT\n${renderProvider(`version = "${sku}"\na = "hunter2"`)}EOT\n}\n`,
    ],
  ])('of %s is text without the values around the edit (%#)', async (name, renderFile) => {
    const patch = await expectPatchToApply([[name, renderFile('Paid'), renderFile('Standard')]])
    expect(patch).toMatch(/^\+.*Standard/m)
    expect(patch).not.toContain('hunter2')
  })

  test.each([
    [
      'main.tf',
      renderProvider('  a = true\n  anything = "hunter2"'),
      renderProvider('  long_name = true\n  anything  = "hunter2"'),
    ],
    ['main.tf', renderResource('  http_proxy = "hunter2"'), renderResource('  http_proxy   = "hunter2"')],
    ['main.tf', renderResource('  anything = "hunter2"'), renderResource('  anything   = "hunter2"')],
    ['main.tf', renderResource('  anything = "hunter2"'), renderResource('')],
    ['main.tf', renderResource('  tags = {\n    a = "hunter2"\n  }'), renderResource('')],
    ['main.tf', renderResource('  name = "a" # hunter2'), renderResource('  name   = "a" # hunter2')],
    ['main.tf', renderResource('/*\nhunter2\n*/'), renderResource('  /*\n  hunter2\n  */')],
    [
      'main.tf',
      'variable "a" {\n  sensitive = true\n  default = "hunter2"\n}\n',
      'variable "a" {\n  sensitive = true\n}\n',
    ],
    ['main.tf', renderResource('  server_app_secret = "hunter2"'), renderResource('')],
    [
      'main.tf',
      renderResource('  a = {\n    b = "hunter2"\n  }'),
      renderResource('  c {\n    a = {\n      b = "hunter2"\n    }\n  }'),
    ],
    [
      'main.tf',
      'locals {\n  a = <<EOT\nhunter2 ${x.old}\nEOT\n}\n',
      'locals {\n  a = <<EOT\nhunter2 ${x.new}\nEOT\n}\n',
    ],
    [
      'main.tf.json',
      '{"resource": {"azurerm_a": {"a": {\n"b": "hunter2",\n"c": true\n}}}}',
      '{"resource": {"azurerm_a": {"a": {\n"c": true\n}}}}',
    ],
    ['prod.tfvars.json', '{"sku":"Paid","a":"hunter2"}', '{"sku":"Standard","a":"hunter2"}'],
    ['terragrunt.hcl', 'inputs = { sku = "Paid", a = "hunter2" }\n', 'inputs = { sku = "Free", a = "hunter2" }\n'],
  ])('of %s is a binary delta if a changed line may hold a secret (%#)', async (name, before, after) => {
    const patch = await expectPatchToApply([
      ['a.tf', 'a = 1\n', 'a = 2\n'],
      [name, before, after],
      ['z.tf', 'a = 1\n', 'a = 2\n'],
    ])
    expect(patch).toMatch(/\(hidden\).*GIT binary patch\ndelta /s)
    expect(patch + formatDiffPreview([{ path: `/a/${name}`, before, after }], '/a')).not.toContain('hunter2')
  })

  test('shows a realigned setting, and hides a number that the schema marks as sensitive', async () => {
    const formatRealignment = (block, name, value) =>
      expectPatchToApply([
        ['main.tf', ...['', '  '].map((padding) => renderResource(`${block} {\n${name}${padding} = ${value}\n}`))],
      ])
    expect(await formatRealignment('network_profile', 'service_cidr', '"10.0.0.0/16"')).toMatch(
      /^\+service_cidr +=.*10/m,
    )
    expect(await formatRealignment('windows_profile', 'admin_password', '1234567890')).not.toContain('1234567890')
  })

  test('masks only the comment of a line whose code may be shown', async () => {
    const [before, after] = ['count', 'node_count'].map((name) => renderResource(`  ${name} = 3 # hunter2`))
    expect(await expectPatchToApply([['main.tf', before, after]])).toContain('# +  node_count = 3 # (hidden)\n')
  })

  test('contains no unchanged text in a binary delta', async () => {
    const secret = hash('sha512', 'seed').repeat(2) + hash('sha512', 'other seed')
    const patch = await expectPatchToApply([['a.tfvars', `a = ["${secret}", 1]\n`, `b = 1\nc = [2,\n "${secret}"]\n`]])
    expect(Number(/^delta (\d+)/m.exec(patch)[1])).toBeLessThan(64)
  })

  test.each([
    [[], 'true'],
    [[], 'false'],
    [['--object-format=sha256'], 'true'],
  ])('applies a binary delta to CRLF after git init %j, with core.autocrlf %s', async (initArgs, autocrlf) => {
    const [before, after] = ['a = ["x", 1]\r\n', 'a = ["x", 2]\r\n']
    const cwd = createWorkspaceDirectory({ 'a.tfvars': before })
    execFileSync('git', ['init', '-q', ...initArgs], { cwd })
    execFileSync('git', ['config', 'core.autocrlf', autocrlf], { cwd })
    const input = await formatPatch([{ path: join(cwd, 'a.tfvars'), before, after }], cwd, HEADER)
    execFileSync('git', ['apply'], { cwd, input })
    expect([input.includes('GIT binary patch'), readText(cwd, 'a.tfvars')]).toEqual([true, after])
  })

  test('keeps three lines of context that hold no value', async () => {
    const renderFile = (value) =>
      renderResource(`  a = true\n  name = "a"\n  secret = var.secret\n  b = ${value}\n\n  c {\n  }`)
    expect(await expectPatchToApply([['main.tf', renderFile(1), renderFile(2)]])).toContain(
      '@@ -2,7 +2,7 @@\n   a = true\n',
    )
  })

  test('edits a symlink target once, and nothing outside the repository', () => {
    const directory = createWorkspaceDirectory({
      'repo/real.tf': 'a\n',
      'repo/link.tf': { link: 'real.tf' },
      'out.tf': 'a\n',
      'repo/out.tf': { link: '../out.tf' },
    })
    const createChange = (name, after = 'b\n') => ({ path: join(directory, 'repo', name), before: 'a\n', after })
    const formatDiff = (...changes) => formatDiffPreview(changes, join(directory, 'repo'))
    expect(formatDiff(createChange('link.tf'), createChange('real.tf'))).toBe(
      'diff --git a/real.tf b/real.tf\n--- a/real.tf\n+++ b/real.tf\n@@ -1,1 +1,1 @@\n-a\n+b\n',
    )
    expect(() => formatDiff(createChange('link.tf'), createChange('real.tf', 'c\n'))).toThrow(/different edits/)
    expect(() => formatDiff(createChange('out.tf'))).toThrow(/outside the repository/)
    expect(() => formatDiff(createChange('../out.tf'))).toThrow(UserError)
  })
})
