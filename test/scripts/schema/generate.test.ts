import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { addSchemaRelease, rebuildSchemaHistory } from '../../../scripts/schema/generate.ts'
import { readHistoryFiles, writeHistoryFiles } from '../../../scripts/schema/history.ts'
import { findSubjectHistory } from '../../../src/matrix/schema/tsv-format.ts'
import { resolvePackagePath } from '../../../src/package-files.ts'
import { createTemporaryDirectory, writeFiles } from '../../support/directories.ts'

let directory
beforeEach(() => {
  directory = createTemporaryDirectory({}, 'schema history ')
})

function writeFixture(path, content) {
  writeFiles(directory, { [path]: content })
  return join(directory, path)
}
const readFixture = (path) => readFileSync(join(directory, path), 'utf8')

/** Enough identical types that a schema file which changes all of them is detected as an outlier. */
const TYPES = Array.from({ length: 25 }, (_, index) => `azurerm_thing${index}`)
const optional = { optional: true }
const createStringFields = (fields, type) =>
  Object.fromEntries(Object.entries(fields).map(([name, flags]) => [name, { type, ...flags }]))
const mapAllTypes = (schema) => Object.fromEntries(TYPES.map((type) => [type, schema]))

const createBuildSchema = (fields) => ({
  provider_schemas: {
    'registry.terraform.io/hashicorp/azurerm': {
      provider: { block: {} },
      resource_schemas: mapAllTypes({ block: { attributes: createStringFields(fields, 'string') } }),
    },
  },
})
const createSchemaFile = (fields) => ({
  providerSchema: { schema: {}, resources: mapAllTypes({ schema: createStringFields(fields, 'TypeString') }) },
})

/** Each release has the fields of a `build` and of a schema `file`. */
function rebuildFromReleases(releases) {
  const runGit = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: join(directory, 'clone'),
    })
  writeFixture('clone/README', '')
  runGit('init', '-q')
  for (const [version, { build, file }] of Object.entries(releases)) {
    if (build) writeFixture(`builds/${version}.json`, createBuildSchema(build))
    if (file) writeFixture('clone/.release/provider-schema.json', createSchemaFile(file))
    else rmSync(join(directory, 'clone/.release'), { recursive: true, force: true })
    runGit('add', '.')
    runGit('commit', '-q', '--allow-empty', '-m', version)
    runGit('tag', `v${version}`)
  }
  const releaseLines = Object.keys(releases).map((version) => `  ${version}: 2020-01-01\n`)
  writeFixture('matrices/releases.yaml', `# Releases.\ndate: 2020-01-01\nreleases:\n${releaseLines.join('')}`)
  rebuildSchemaHistory(join(directory, 'matrices'), join(directory, 'builds'), join(directory, 'clone'))
}

function readHistoryLines() {
  const [, subjectText] = readFixture('matrices/schema/t.tsv').split('\nazurerm_thing0\tobject\n')
  return subjectText
    .split('\n\n')[0]
    .split('\n')
    .map((line) => line.trim().replaceAll('\t', ' | '))
}
const readSchemaSources = () => JSON.parse(readFixture('matrices/schema/sources.json'))
const addReleaseSchemas = (version, ...schemas) =>
  addSchemaRelease(join(directory, 'matrices'), {
    version,
    date: '2021-02-03',
    today: '2021-02-04',
    schemas: schemas.map((schema, index) => writeFixture(`new${index}.json`, schema)),
  })

test('only changes are recorded, with the releases between which each lies', () => {
  rebuildFromReleases({
    '1.0.0': { build: { same: optional, old: optional, later: optional } },
    '1.1.0': {},
    '1.2.0': { build: { same: optional, old: optional, later: { required: true }, added: optional } },
    '1.3.0': {},
    '2.0.0': {},
    '2.1.0': { build: { same: optional, later: { required: true }, added: optional } },
  })
  expect(readHistoryLines()).toEqual([
    'added | 1.1.0..1.2.0 string optional',
    'later | string optional | 1.1.0..1.2.0 string required',
    'old | string optional | 2.0.0 removed',
    'same | string optional',
  ])
})

test("a schema file that shows the next major, or repeats the previous release's, is excluded", () => {
  const [current, next] = [{ old: optional }, { renamed: optional }]
  rebuildFromReleases({
    '1.0.0': { build: current, file: current },
    '1.1.0': { file: next },
    '1.2.0': { file: current },
    '1.3.0': { file: { ...current, added: optional } },
    '1.4.0': { file: next },
    '2.0.0': { file: { ...next, added: optional } },
  })
  expect(Object.keys(readSchemaSources().distrusted)).toEqual(['1.1.0', '1.2.0', '1.4.0'])
  expect(readHistoryLines()).toEqual([
    'added | 1.1.0..1.3.0 string optional',
    'old | string optional | 2.0.0 removed',
    'renamed | 1.3.0..2.0.0 string optional',
  ])
})

test('a build overrides the schema file, which adds details that builds lack and may lag by a release', () => {
  rebuildFromReleases({
    '1.0.0': {
      build: { a: { ...optional, sensitive: true } },
      file: { a: { required: true, default: 'x y' }, b: optional },
    },
    '1.1.0': { file: { a: { ...optional, default: 'x y', forceNew: true } } },
    '1.2.0': { file: { a: { ...optional, default: 'x y', forceNew: true }, c: optional } },
    '1.3.0': { build: { a: { ...optional, sensitive: true }, c: { ...optional, sensitive: true } } },
  })
  expect(readHistoryLines()).toEqual([
    'a | string optional sensitive default="x y" | 1.1.0 string optional sensitive forceNew default="x y"',
    'c | 1.1.0..1.2.0 string optional sensitive',
  ])
})

test('a default that keeps alternating is not recorded', () => {
  const createRelease = (minor) => [`1.${minor}.0`, { file: { a: { ...optional, default: `v${minor % 2}` } } }]
  rebuildFromReleases({
    '1.0.0': { build: { a: optional } },
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map(createRelease)),
  })
  expect(readHistoryLines()).toEqual(['a | string optional | 1.1.0 string optional unsteady'])
})

test('a new release needs only the history and its own schema, and is added to releases.yaml', () => {
  rebuildFromReleases({ '1.0.0': { build: { a: optional } } })
  rmSync(join(directory, 'builds'), { recursive: true })
  addReleaseSchemas('2.0.0', createBuildSchema({ b: optional }), createSchemaFile({ b: { ...optional, default: 'x' } }))
  addReleaseSchemas('1.1.0', createBuildSchema({ a: optional }))
  expect(readHistoryLines()).toEqual(['a | string optional | 2.0.0 removed', 'b | 2.0.0 string optional default="x"'])
  expect(readFixture('matrices/releases.yaml')).toBe(
    '# Releases.\ndate: 2021-02-04\nreleases:\n  1.0.0: 2020-01-01\n  1.1.0: 2021-02-03\n  2.0.0: 2021-02-03\n',
  )
})

test.each([
  ['1.1.0', createSchemaFile({ b: optional }), /takes arguments from 25 types/],
  ['1.1.0', '{', /cannot be read/],
  ['1.1.0', {}, /no azurerm schema/],
  ['v1.1', createBuildSchema({}), /not a release/],
])('adding %s with invalid input changes nothing (%#)', (version, schema, message) => {
  rebuildFromReleases({ '1.0.0': { build: { a: optional } } })
  const readOutputFiles = () =>
    ['releases.yaml', 'schema/t.tsv', 'schema/sources.json'].map((name) => readFixture(`matrices/${name}`))
  const before = readOutputFiles()
  expect(() => addReleaseSchemas(version, schema)).toThrow(message)
  expect(readOutputFiles()).toEqual(before)
})

test('the committed history round-trips, and parses the same with CRLF', () => {
  const committed = resolvePackagePath('matrices/schema')
  writeHistoryFiles(directory, readHistoryFiles(committed))
  const text = readFixture('k.tsv')
  expect(text === readFileSync(join(committed, 'k.tsv'), 'utf8')).toBe(true)
  const listShardPaths = (shard) =>
    [...findSubjectHistory(shard, 'azurerm_key_vault').children].map(([name, { steps }]) => [name, steps])
  expect(listShardPaths(text.replaceAll('\n', '\r\n'))).toEqual(listShardPaths(text))
})
