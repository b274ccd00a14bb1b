import { dirname } from 'node:path'
import { describe, expect, test } from 'vitest'
import { UserError } from '../../src/errors.ts'
import { loadHclParser } from '../../src/hcl/parser/grammar.ts'
import { checkMatrixFiles } from '../../src/matrix/entries/check-files.ts'
import type { Matrix } from '../../src/matrix/entries/model.ts'
import { deriveUncoveredRules, loadMatrix } from '../../src/matrix/load.ts'
import { listSchemaHistories } from '../../src/matrix/schema/history.ts'
import { UNBOUNDED_ORDINAL } from '../../src/versions/ordinal.ts'
import { readMatrixExamples } from '../support/matrix-examples.ts'
import { TEAM_MATRIX, writeTeamMatrixFile } from './team-file.ts'

const CLUSTER = 'azurerm_kubernetes_cluster'
const loadTeamMatrix = (content) => loadMatrix([writeTeamMatrixFile(content)])
const listTeamRules = (matrix: Matrix, subject = CLUSTER) =>
  matrix.getRules(subject).filter(({ entry }) => entry.id === 'team-fault')

describe('the built-in matrix', () => {
  test('orders rules by release, changes first', async () => {
    const keys = (await loadMatrix())
      .getRules(CLUSTER)
      .map(({ range, entry }) => range.from * 2 + Number(entry.kind === 'fault'))
    expect(keys.length).toBeGreaterThan(100)
    expect(keys).toEqual(keys.toSorted((a, b) => a - b))
  })

  test('returns the same object for an entry from every accessor', async () => {
    const matrix = await loadMatrix()
    const isRetired = ({ id }) => id === 'retired-preview-api'
    const findRetiredEntry = (subject) => matrix.getRules(subject).find(({ entry }) => isRetired(entry)).entry
    expect(findRetiredEntry(CLUSTER)).toBe(findRetiredEntry(`data.${CLUSTER}`))
    expect(findRetiredEntry(CLUSTER)).toBe(matrix.listEntries().find(isRetired))
    expect(matrix.getRules('constructor')).toEqual([])
  })

  test('stores the derived rules that a run would compute', async () => {
    await loadHclParser()
    const matrix = await loadMatrix()
    for (const { subject } of listSchemaHistories())
      expect(matrix.listDerivedRules(subject)).toEqual(deriveUncoveredRules(subject, matrix.getRules(subject)))
  })
})

describe("a team's file", () => {
  const crlf = `\ufeff${TEAM_MATRIX.replaceAll('\n', '\r\n')}`
  test.each([
    ['LF', TEAM_MATRIX],
    ['CRLF and a byte order mark', crlf],
    ['UTF-16', Buffer.from(crlf, 'utf16le')],
    ['no final line end', TEAM_MATRIX.trimEnd()],
  ])('loads with %s', async (_, content) => {
    expect(listTeamRules(await loadTeamMatrix(content))).toMatchObject([
      {
        range: { from: 4_010_000, until: UNBOUNDED_ORDINAL },
        entry: { title: "Our policy refuses the café's clusters" },
      },
    ])
  })

  test('replaces a stored derived rule that one of its entries covers', async () => {
    const [subject, path] = ['azurerm_storage_account', 'allow_blob_public_access']
    const listDerivedIds = (matrix) => matrix.listDerivedRules(subject).map(({ entry }) => entry.id)
    const content = TEAM_MATRIX.replace(CLUSTER, subject).replace('4.10.0', '2.20.0')
    const teamMatrix = await loadTeamMatrix(`${content}    edit: [set: { path: ${path}, to: true }]\n`)
    const derivedId = `schema/default/${subject}.${path}@2.20.0`
    expect(listDerivedIds(await loadMatrix())).toContain(derivedId)
    expect(listDerivedIds(teamMatrix)).not.toContain(derivedId)
  })

  test('produces rules only for the variants of an entry that has them', async () => {
    const matrix = await loadTeamMatrix(`${TEAM_MATRIX}    fixed: 4.20.0
    when: |
      filled(config.tags) &&
        anytrue([for key, value in config.tags : key == value])
    variants:
      - { resource: provider, when: null, fixed: null }
      - { introduced: 4.15.0, edit: [set: { path: sku_tier, to: null }] }
`)
    expect(listTeamRules(matrix, 'provider')).toMatchObject([{ when: undefined, range: { until: UNBOUNDED_ORDINAL } }])
    expect(listTeamRules(matrix)).toMatchObject([
      {
        range: { from: 4_015_000, until: 4_020_000 },
        when: { expression: { operator: '&&' } },
        edits: [{ kind: 'set', path: 'sku_tier', to: { text: 'null' } }],
      },
    ])
  })

  test('may waive an entry by its alias', async () => {
    const { waivers } = await loadTeamMatrix(
      'formatVersion: 1\nwaivers: [{ id: 3.51.0/cluster/sku_tier, reason: Known }]',
    )
    expect(waivers).toEqual([{ id: 'sku-tier-paid-removed', reason: 'Known' }])
  })

  test('derives the versions of an example from the range of its entry', async () => {
    const file = writeTeamMatrixFile(`${TEAM_MATRIX}    examples: { fires: {}, quiet: { to: 4.1.0 } }\n`)
    expect(await readMatrixExamples([file])).toEqual([
      {
        id: 'team-fault',
        subject: CLUSTER,
        fires: { config: '', resource: CLUSTER, from: '4.9.0', to: '4.10.0' },
        quiet: { config: '', resource: CLUSTER, from: '4.0.1', to: '4.1.0' },
      },
    ])
  })
})

describe('a malformed file is rejected with its line and cause', () => {
  const appendField = (line) => `${TEAM_MATRIX}    ${line}\n`
  const aliasBomb = Array.from(
    { length: 12 },
    (_, index) => `a${index + 1}: &a${index + 1} [${`*a${index}, `.repeat(9)}]`,
  ).join('\n')
  test.each([
    [appendField('wen: true'), 12, 'unknown key "wen"'],
    [appendField('fixed: 4.20'), 12, 'three parts'],
    [appendField('fixed: 4.9.0'), 12, 'later than "introduced"'],
    [appendField('from: about four'), 12, '"from"'],
    [appendField('when: config.a =='), 12, '"when"'],
    [appendField('when: confg.sku_tier == "Free"'), 12, 'unknown name "confg"'],
    [appendField('when: filed(config.tags)'), 12, 'unknown function "filed"'],
    [appendField('when: same(config.tags)'), 12, 'takes 2'],
    [appendField('when: matches(config.name, "(")'), 12, 'regular expression'],
    [appendField('when: !filled(config.tags)'), 12, 'in quotes'],
    [appendField('edit: [rename: { from: a, to: b }]'), 12, 'unknown key "rename"'],
    [appendField('edit: [{ remove: { path: a }, addBlock: { path: b } }]'), 12, 'exactly one'],
    [appendField('edit: [remove: { path: a.0.b }]'), 12, 'without indexes'],
    [appendField('edit: [move: { from: a, to: b, as: [value] }]'), 12, 'in quotes'],
    [appendField('edit: [set: { path: a, to: filled(config.b) }]'), 12, 'unknown function "filled"'],
    [appendField('aliases: [retired-preview-api]'), 12, 'taken by the built-in matrix'],
    [appendField('kind: change'), 12, 'unique'],
    [TEAM_MATRIX + TEAM_MATRIX.split('entries:\n')[1], 12, 'team.yaml:3'],
    [TEAM_MATRIX.replace('class: blocks', 'class: fatal'), 6, 'blocks-with-state'],
    [TEAM_MATRIX.replace(/ +sources.*\n/, ''), 3, '"sources" is missing'],
    [TEAM_MATRIX.replace(/ +introduced.*\n/, ''), 3, '"introduced" is missing'],
    [TEAM_MATRIX.replace('https:', 'javascript:'), 11, 'must be a link'],
    [TEAM_MATRIX.replace('    kind', '\tkind'), 5, 'not valid YAML'],
    [`${TEAM_MATRIX}waivers:\n  - id: team-fault\n`, 13, '"reason" is missing'],
    ['formatVersion: 2', 1, 'must be 1'],
    ['', 1, '"formatVersion" is missing'],
    ['- id: a', 1, 'mapping'],
    ['entries: &self [*self]', 1, 'alias'],
    [`a0: &a0 x\n${aliasBomb}`, 1, 'alias'],
  ])('%#: line $1, $2', async (content, line, cause) => {
    const file = writeTeamMatrixFile(content)
    const error = await loadMatrix([file]).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(UserError)
    expect(error).toMatchObject({ location: { file, line }, message: expect.stringContaining(cause) })
  })

  test('an oversized file, a directory and a missing file are rejected too', async () => {
    const file = writeTeamMatrixFile(' '.repeat(5_000_000))
    await expect(loadMatrix([file])).rejects.toThrow('limit of 4 MB')
    await expect(loadMatrix([dirname(file)])).rejects.toThrow('it is a directory')
    await expect(loadMatrix([`${file}.gone`])).rejects.toThrow('does not exist')
  })
})

test('a check warns of an unknown release or waiver id', async () => {
  const file = writeTeamMatrixFile(`${TEAM_MATRIX}    fixed: 4.999.0
    when: config.default_node_pool.vm_size == "a" && config.tags.owner == "b"
waivers: [{ id: team-falt, reason: Known }]
`)
  const { problems, warnings } = await checkMatrixFiles([file])
  expect(problems).toEqual([])
  expect(warnings.map(({ line, message }) => `${line} ${message}`)).toEqual([
    '3 team-fault: 4.999.0 is not a known release',
    '14 no entry has the id "team-falt"',
  ])
})
