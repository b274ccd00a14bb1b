import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadWorkspace } from '../../../../src/workspace/load-workspace.ts'
import { createWorkspaceDirectory, evaluateInRoot, loadTestWorkspace, RESOURCE_GROUP_BLOCK } from '../../fixtures.ts'

const PROVIDER = 'provider "azurerm" {\n  features {}\n}\n'
const renderRoot = (poolSettings = 'default = "default"') =>
  `${PROVIDER}${RESOURCE_GROUP_BLOCK}variable "pool" { ${poolSettings} }\nvariable "size" { default = 1 }\nvariable "location" { default = "" }\n`
const ROOT_TEXT = renderRoot()
const renderPoolAssignment = (value) => `pool = "${value}"\n`

const summarizeRoot = (root) =>
  Object.fromEntries(
    root.environments.map((environment) => [environment.name, evaluateInRoot(root, 'var.pool', { environment })]),
  )

describe('the environments of the root infra', () => {
  test.each([
    [{ 'environments/prod.tfvars': renderPoolAssignment('p') }, { default: 'default', prod: 'p' }],
    [{ 'prod.tfvars.json': { pool: 'p' } }, { default: 'default', prod: 'p' }],
    [{ '.github/vars/prod.tfvars': renderPoolAssignment('p') }, { default: 'default', '.github/prod': 'p' }],
    [{ 'common.tfvars': renderPoolAssignment('c') }, { default: 'default', 'common.tfvars': 'c' }],
    [
      { 'live/prod/terraform.tfvars': renderPoolAssignment('p'), 'live/prod/backend.tf': '' },
      { default: 'default', 'live/prod': 'p' },
    ],
    [
      { 'infra/deploy/a.tfvars': renderPoolAssignment('a'), 'infra/deploy/b.tfvars': 'size = 2' },
      { 'deploy/a': 'a', 'deploy/b': 'default' },
    ],
    [{ 'infra/terraform.tfvars.prod': renderPoolAssignment('p') }, { 'terraform.tfvars.prod': 'p' }],
    [{ 'infra/tfvars/acme': renderPoolAssignment('a') }, { acme: 'a' }],
    [
      { 'infra/config/acme.json': { pool: 'a' }, 'infra/qa.hcl': renderPoolAssignment('q') },
      { acme: 'a', qa: 'q' },
    ],
    [{ 'infra/env/dist-prod.tfvars': renderPoolAssignment('d') }, { 'dist-prod': 'd' }],
    [
      { 'e2e/terraform.tfvars': renderPoolAssignment('e'), 'prod/terraform.tfvars': renderPoolAssignment('p') },
      { default: 'default', e2e: 'e', prod: 'p' },
    ],
    [
      { 'infra/env/shared.tfvars': renderPoolAssignment('s'), 'infra/env/prod.tfvars': renderPoolAssignment('p') },
      { shared: 's', prod: 'p' },
    ],
    [
      { 'infra/env/shared/a.tfvars': renderPoolAssignment('s'), 'infra/env/prod/a.tfvars': renderPoolAssignment('p') },
      { shared: 's', prod: 'p' },
    ],
    [{ 'infra/env/shared.tfvars': renderPoolAssignment('s'), 'infra/env/prod.tfvars': 'size = 2' }, { prod: 's' }],
    [
      { 'infra/env/prod/weu.tfvars': renderPoolAssignment('w'), 'infra/env/prod/eus2.tfvars': 'size = 2' },
      { 'prod/weu': 'w', 'prod/eus2': 'default' },
    ],
    [
      { 'infra/env/prod/aks1.tfvars': renderPoolAssignment('a'), 'infra/env/prod/aks2.tfvars': 'size = 2' },
      { 'prod/aks1': 'a', 'prod/aks2': 'default' },
    ],
    [{ 'infra/backend-api.tfvars': renderPoolAssignment('b') }, { 'backend-api': 'b' }],
    [
      { 'infra/env/prod.json': { pool: 'p' }, 'infra/qa.vars': renderPoolAssignment('q') },
      { prod: 'p', qa: 'q' },
    ],
    [{ 'all.tfvars': `${renderPoolAssignment('p')}a = 1\nb = 2` }, { default: 'default', '../all.tfvars': 'p' }],
    [
      { 'infra/terraform.tfvars': renderPoolAssignment('t'), 'infra/prod.tfvars': renderPoolAssignment('p') },
      { default: 't', prod: 'p' },
    ],
    [
      { 'infra/terraform.tfvars': renderPoolAssignment('t'), 'infra/secrets.tfvars': renderPoolAssignment('s') },
      { default: 't', 'secrets.tfvars': 's' },
    ],
    [
      { 'infra/prod.tfvars': renderPoolAssignment('a'), 'infra/env/prod.tfvars': renderPoolAssignment('b') },
      { prod: 'a', 'prod (2)': 'b' },
    ],
    [
      { 'infra/env/prod/a.tfvars': renderPoolAssignment('a'), 'infra/env/prod/b.tfvars': renderPoolAssignment('b') },
      { 'prod/a': 'a', 'prod/b': 'b' },
    ],
    [
      { 'infra/env/prod/eastus.tfvars': renderPoolAssignment('e'), 'infra/env/prod/westus.tfvars': 'size = 2' },
      { 'prod/eastus': 'e', 'prod/westus': 'default' },
    ],
    [
      { 'infra/env/prod/aks.tfvars': renderPoolAssignment('a'), 'infra/env/prod/network.tfvars': 'size = 2' },
      { prod: 'a' },
    ],
    [{ 'infra/prod.tfvars': 'size = 2', 'infra/prod.secrets.tfvars': renderPoolAssignment('s') }, { prod: 's' }],
    [
      {
        'infra/env/prod/common.tfvars': renderPoolAssignment('c'),
        'infra/env/prod/a.tfvars': 'size = 2',
        'infra/env/prod/b.tfvars': 'size = 3',
        'infra/env/dev/a.tfvars': 'size = 4',
      },
      { dev: 'default', 'prod/a': 'c', 'prod/b': 'c' },
    ],
  ])('with %j are %j', async (files, expectedPools) => {
    const topDirectory = createWorkspaceDirectory({ '.git/HEAD': '', 'infra/main.tf': ROOT_TEXT, ...files })
    for (const directory of [topDirectory, join(topDirectory, 'infra')]) {
      const [root] = (await loadWorkspace(directory, { env: {} })).roots
      expect([summarizeRoot(root), root.gaps]).toEqual([expectedPools, []])
    }
  })

  test.each([
    [{ 'other/a.tfvars': 'colour = "blue"' }],
    [{ 'other/a.tfvars': 'location = "x"\nbucket = "b"\nzone = "z"' }],
    [{ 'other/a.tfvars': 'colour = = 1' }],
    [{ 'other/main.tf': `${ROOT_TEXT}variable "a" {}\nvariable "b" {}`, 'prod.tfvars': 'size = 1\na = 1\nb = 1' }],
    [
      {
        'other/main.tf': ROOT_TEXT,
        'other/prod.tfvars': renderPoolAssignment('x'),
        'other/terraform.tfvars': renderPoolAssignment('x'),
      },
    ],
    [{ 'team/aks/main.tf': ROOT_TEXT, 'team/env/prod.tfvars': renderPoolAssignment('x') }],
    [{ 'other/main.tf': ROOT_TEXT, 'vars/other-prod.tfvars': renderPoolAssignment('x') }],
    [
      {
        'examples/a.tfvars': renderPoolAssignment('x'),
        'tests/a.tfvars': renderPoolAssignment('x'),
        'test/a.tfvars': renderPoolAssignment('x'),
      },
    ],
    [{ 'infra/prod.tfvars.bak': renderPoolAssignment('x'), 'infra/terraform.tfvars.dist': renderPoolAssignment('x') }],
    [{ 'infra/prod.env': 'pool=$POOL\nexport A=1' }],
    [{ 'env/settings.json': { pool: 'x', theme: 'dark' } }],
    [{ 'old/a.tfvars': renderPoolAssignment('x'), 'aks-upgrade.yaml': 'exclude: [old]' }],
    [
      {
        'a.tfvars': renderPoolAssignment('x'),
        'other/main.tf': ROOT_TEXT,
        'other/a.auto.tfvars': { link: '../a.tfvars' },
      },
    ],
  ])('ignore the unrelated %j', async (files) => {
    const [root] = (await loadTestWorkspace({ 'infra/main.tf': ROOT_TEXT, ...files })).roots
    expect([summarizeRoot(root), root.gaps]).toEqual([{ default: 'default' }, []])
  })

  test('omit terraform.tfvars alone if it lacks a required value that another file sets', async () => {
    const files = {
      'infra/main.tf': renderRoot(''),
      'infra/terraform.tfvars': 'size = 2',
      'prod.tfvars': renderPoolAssignment('p'),
    }
    expect((await loadTestWorkspace(files)).roots.map(summarizeRoot)).toEqual([{ prod: 'p' }])
  })

  test.each([
    ['pool = #{canary}#'],
    [Buffer.from(`\uFEFF${renderPoolAssignment('canary')}`, 'utf16le')],
    [Buffer.from('\0GITCRYPT\0\xff\xfe', 'latin1')],
  ])('have a gap for a file elsewhere that cannot be read %#', async (content) => {
    const { roots, directory } = await loadTestWorkspace({ 'infra/main.tf': ROOT_TEXT, 'env/prod.tfvars': content })
    expect(roots[0].gaps).toMatchObject([
      { kind: 'unevaluated-values', location: { file: join(directory, 'env/prod.tfvars') } },
    ])
    expect(JSON.stringify(roots[0].gaps)).not.toContain('canary')
  })
})

test('a variable file next to a module still applies to a more distant root', async () => {
  const files = {
    'infra/main.tf': ROOT_TEXT,
    'shared/modules/aks/main.tf': ROOT_TEXT,
    'shared/prod.tfvars': renderPoolAssignment('p'),
  }
  expect(Object.values(summarizeRoot((await loadTestWorkspace(files)).roots[0]))).toEqual(['default', 'p'])
})

describe('many roots with the same variables', () => {
  const loadManyRoots = (getPath) => {
    const entries = Array.from({ length: 150 }, (_, index) => [
      [`stacks/r${index}/main.tf`, ROOT_TEXT],
      [getPath(index), renderPoolAssignment(index)],
    ])
    return loadTestWorkspace(Object.fromEntries(entries.flat()))
  }

  test('each use the variable files whose paths name them', async () => {
    const { roots } = await loadManyRoots((index) => `config/r${index}/prod.tfvars`)
    expect(roots.map(summarizeRoot)).toEqual(
      roots.map(({ path }) => ({ default: 'default', prod: path.slice('stacks/r'.length) })),
    )
  })

  test('have a gap if too many file paths name no root', async () => {
    const { roots } = await loadManyRoots((index) => `config/f${index}.tfvars`)
    expect(roots.map(({ gaps }) => gaps.map(({ kind }) => kind))).toEqual(roots.map(() => ['unevaluated-values']))
  })
})
