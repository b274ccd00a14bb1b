import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadWorkspace } from '../../../src/workspace/load-workspace.ts'
import {
  captureLoadError,
  createWorkspaceDirectory,
  loadRootPaths,
  loadTestWorkspace,
  RESOURCE_GROUP_BLOCK,
} from '../fixtures.ts'

const MAIN_TEXT = `${RESOURCE_GROUP_BLOCK}variable "a" { default = "default" }\n`
const renderRoot = (path, name) => `  ${path}: { environments: { ${name}: { vars: { a: ${name} } } } }\n`
const summarizeRoots = ({ roots }) =>
  roots.map(({ path, environments }) => [path, ...environments.map(({ variables }) => variables.get('a')?.value)])

describe('a project file above the workspace directory', () => {
  const files = {
    'aks-upgrade.yaml': `matrices: [team.yaml]\nexclude: [infra/old]\nroots:\n${renderRoot('infra/aks', 'prod')}  other:\n`,
    'infra/aks/main.tf': MAIN_TEXT,
    'infra/old/main.tf': MAIN_TEXT,
    'other/main.tf': MAIN_TEXT,
  }

  test.each([[{ '.git/HEAD': '' }], [{}]])('applies relative to itself with %j', async (gitFiles) => {
    const topDirectory = createWorkspaceDirectory({ ...files, ...gitFiles })
    const workspace = await loadWorkspace(join(topDirectory, 'infra'))
    expect(summarizeRoots(workspace)).toEqual([['aks', 'prod']])
    expect(workspace.matrixFiles).toEqual([join(topDirectory, 'team.yaml')])
  })

  test('does not exclude the workspace directory', async () => {
    const topDirectory = createWorkspaceDirectory({ ...files, '.git/HEAD': '' })
    expect(summarizeRoots(await loadWorkspace(join(topDirectory, 'infra/old')))).toEqual([['.', undefined]])
  })

  test('does not apply from outside the repository', async () => {
    const topDirectory = createWorkspaceDirectory({ ...files, 'infra/aks/.git/HEAD': '' })
    expect(summarizeRoots(await loadWorkspace(join(topDirectory, 'infra/aks')))).toEqual([['.', undefined]])
  })
})

test('a project file below the workspace directory configures the environments of its roots', async () => {
  const workspace = await loadTestWorkspace({
    'a/main.tf': MAIN_TEXT,
    'a/aks-upgrade.yaml': `roots:\n${renderRoot('.', 'prod')}`,
  })
  expect(summarizeRoots(workspace)).toEqual([['a', 'prod']])
})

test('keys that name one root are merged', async () => {
  const keys = [renderRoot('infra', 'prod'), renderRoot('./infra/', 'dev'), renderRoot('alias', 'qa'), '  infra/.:\n']
  const files = { 'infra/main.tf': MAIN_TEXT, alias: { link: 'infra' }, 'aks-upgrade.yaml': `roots:\n${keys.join('')}` }
  expect(summarizeRoots(await loadTestWorkspace(files))).toEqual([['infra', 'prod', 'dev', 'qa']])
})

test.each([
  [['!prod'], ['old/a', 'old/b', 'prod']],
  [
    ['old/*', '!old/b'],
    ['old/b', 'prod'],
  ],
  [
    ['old', '!old/b/'],
    ['old/b', 'prod'],
  ],
  [['!old/b', './old'], ['prod']],
  [['old/!(a)'], ['old/a', 'prod']],
])('exclude: %j leaves %j', async (exclude, expectedPaths) => {
  const files = {
    'old/a/main.tf': RESOURCE_GROUP_BLOCK,
    'old/b/main.tf': RESOURCE_GROUP_BLOCK,
    'prod/main.tf': RESOURCE_GROUP_BLOCK,
  }
  expect(await loadRootPaths({ ...files, 'aks-upgrade.yaml': { exclude } })).toEqual(expectedPaths)
})

const manyVars = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`v${index}`, index]))

test.each([
  [
    'vars: There are more entries than the limit of 1000',
    { roots: { '.': { environments: { a: { vars: manyVars } } } } },
  ],
  ['longer than the limit of 1000', { exclude: ['a'.repeat(70_000)] }],
  ['more wildcards', { exclude: ['*a'.repeat(30)] }],
  ['limit of 2 MB', '#'.repeat(3_000_000)],
  ['duplicate key', 'exclude: []\nexclude: []'],
  ['environment prod other settings', `roots:\n${renderRoot('.', 'prod')}  ./: { environments: { prod: } }`],
])('an invalid project file is rejected: %s', async (expectedMessage, content) => {
  expect((await captureLoadError({ 'main.tf': MAIN_TEXT, 'aks-upgrade.yaml': content })).message).toContain(
    expectedMessage,
  )
})

test('a project file with the extension .yml is refused, and a workflow of that name is not', async () => {
  const error = await captureLoadError({
    'main.tf': MAIN_TEXT,
    'aks-upgrade.yml': `roots:\n${renderRoot('.', 'prod')}`,
  })
  expect(error.nextStep).toBe('Rename it to aks-upgrade.yaml.')
  expect(await loadRootPaths({ 'main.tf': MAIN_TEXT, 'aks-upgrade.yml': 'trigger: none\nsteps: []\n' })).toEqual(['.'])
})
