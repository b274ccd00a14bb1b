import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { assessFiles } from '../support/assess-files.ts'
import { RBAC_BLOCK, renderClusterBlock, upgradeFiles } from '../support/upgrades.ts'

const BODY_FRAGMENTS = [
  'api_server_authorized_ip_ranges = VALUE(["203.0.113.0/24"])',
  'automatic_channel_upgrade = VALUE("patch")',
  'sku_tier = VALUE("Paid")',
  'private_link_enabled = VALUE(true)',
  'addon_profile {\n\tazure_policy {\n\t\tenabled = VALUE(true)\n\t}\n\toms_agent {\n\t\tenabled = VALUE(false)\n\t\tlog_analytics_workspace_id = var.id\n\t}\n}',
  'auto_scaler_profile {}',
  'network_profile {\n\tnetwork_plugin = "azure"\n\tload_balancer_sku = VALUE("Standard")\n\tdocker_bridge_cidr = "172.17.0.1/16"\n}',
  'lifecycle {\n\tignore_changes = [tags, private_link_enabled]\n}',
]

const UNTOUCHED = 'tags   =   {  "é🙂" : "a" }'
const BEFORE = '# naïve 🙂\nvariable   "id" {}\nvariable "on" { default=true }\n\n\n'
const AFTER = '\n\nlocals {\n      spaced    =  1\n}\n/* no final line end */'

const workspace = fc
  .record({
    parts: fc.shuffledSubarray(BODY_FRAGMENTS, { minLength: 1 }),
    choices: fc.iterator(fc.nat(5), { minLength: Infinity }),
    indent: fc.constantFrom('  ', '\t', '    '),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    byteOrderMark: fc.constantFrom('', '\uFEFF'),
    to: fc.constantFrom('3.117.1', '4.74.0', '5.2.0'),
  })
  .map(({ parts, choices, indent, lineEnd, byteOrderMark, to }) => {
    const nextChoice = () => choices.next().value
    let commentCount = 0
    const createComment = () => `note-${++commentCount}-`
    const lines = [RBAC_BLOCK, UNTOUCHED, ...parts]
      .join('\n')
      .replace(/VALUE\((.*)\)/g, (_match, value) => (nextChoice() < 3 ? value : `var.on ? ${value} : ${value}`))
      .split('\n')
      .map((line) => `\t${line}`.replaceAll('\t', indent))
      .map(
        (line) =>
          [
            line,
            `${line} # ${createComment()}`,
            `${indent}// ${createComment()}\n${line}`,
            `\n${line}`,
            `/* ${createComment()} */\n\n${line}`,
            line,
          ][nextChoice()],
      )
    const convertLineEndings = (text) => text.replaceAll('\n', lineEnd)
    return {
      before: byteOrderMark + convertLineEndings(BEFORE),
      block: convertLineEndings(renderClusterBlock(lines.join('\n'))),
      after: convertLineEndings(AFTER),
      lineEnd,
      to,
    }
  })

test('edits preserve every other byte, comment and line ending, and are complete and idempotent', async () => {
  const property = fc.asyncProperty(workspace, async ({ before, block, after, lineEnd, to }) => {
    const { files, verdict } = await upgradeFiles({ 'main.tf': before + block + after }, '2.98.0', to)
    const text = files['main.tf']
    expect(verdict).toBe('safe-with-edits')
    expect(text.startsWith(before) && text.endsWith(after)).toBe(true)
    expect(text).toContain(UNTOUCHED)
    expect(text.match(/note-\d+-/g)?.sort()).toEqual(block.match(/note-\d+-/g)?.sort())
    expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([lineEnd]))

    const secondRun = await assessFiles(files, { to })
    expect(secondRun.root.candidates[0].verdict).toBe('safe')
    expect((await secondRun.patches()).patches).toEqual([])
  })
  await fc.assert(property, { seed: 20270102, numRuns: 80 })
})
