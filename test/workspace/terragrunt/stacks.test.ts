import { relative } from 'node:path'
import { expect, test } from 'vitest'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { openProject } from '../../../src/planner/project.ts'
import { assessProject } from '../../../src/planner/report/project-report.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { evaluateInRoot, loadFirstRoot, loadRootPaths, loadTestWorkspace, RESOURCE_GROUP_BLOCK } from '../fixtures.ts'

const UNIT_PATH = 'live/.terragrunt-stack/aks'
const createUnit = (extraBody = '', source = '../catalog/aks') =>
  `unit "aks" {\n source = "${source}"\n path = "aks"\n ${extraBody}\n}\n`
const CATALOG = {
  'catalog/aks/main.tf': RESOURCE_GROUP_BLOCK + 'variable "a" { default = "default" }',
  'catalog/aks/terragrunt.hcl': 'inputs = { a = values.a }',
}
const STACK = { ...CATALOG, 'live/terragrunt.stack.hcl': createUnit('values = { a = "stack" }') }
const GENERATED = {
  [`${UNIT_PATH}/main.tf`]: CATALOG['catalog/aks/main.tf'] + '\n' + renderVersionPin('2.0.0'),
  [`${UNIT_PATH}/terragrunt.hcl`]: CATALOG['catalog/aks/terragrunt.hcl'],
  [`${UNIT_PATH}/terragrunt.values.hcl`]: 'a = "generated"',
}

test.each([undefined, 'live', UNIT_PATH])(
  'a stale generated unit is read from its catalog (--root %s)',
  async (root) => {
    const files = { ...STACK, ...GENERATED, 'catalog/aks/versions.tf': renderVersionPin('3.0.0') }
    const { roots, directory } = await loadTestWorkspace(files, { roots: root && [root] })
    expect(roots.map(({ path }) => path)).toEqual([UNIT_PATH])
    expect(evaluateInRoot(roots[0], 'var.a')).toBe('stack')
    expect(roots[0].pins.map(({ file }) => relative(directory, file.path))).toEqual(['catalog/aks/versions.tf'])
  },
)

test('a unit that is not generated can be named, and reloaded with an edit', async () => {
  const autoinclude = `autoinclude {\n generate "v" {\n path = "v.tf"\n contents = <<EOT\n${renderVersionPin('3.0.0')}EOT\n}\n}`
  const workspace = await loadTestWorkspace(
    { ...CATALOG, 'live/terragrunt.stack.hcl': createUnit(autoinclude) },
    { roots: [UNIT_PATH] },
  )
  const [{ file }] = workspace.roots[0].pins
  const edited = workspace.reload(workspace.roots[0], new Map([[file.path, file.text.replace('3.0.0', '4.0.0')]]))
  expect(edited.pins).toMatchObject([{ constraint: '4.0.0' }])
})

test('templates are not roots, unless no stack exists', async () => {
  const unusedTemplates = {
    'catalog/unused/terragrunt.hcl': 'include { path = find_in_parent_folders("root.hcl") }\ninputs = values.inputs',
    'catalog/stack/terragrunt.stack.hcl': createUnit('values = { a = values.a }', '../aks'),
  }
  const { roots, broken } = await loadTestWorkspace({ ...STACK, ...unusedTemplates })
  expect([roots.map(({ path }) => path), broken]).toEqual([[UNIT_PATH], []])
  expect(evaluateInRoot(await loadFirstRoot(CATALOG), 'var.a')).toBeInstanceOf(Unknown)
})

test('a deployed unit that a stack also copies is a root', async () => {
  const files = {
    'dev/main.tf': RESOURCE_GROUP_BLOCK,
    'dev/terragrunt.hcl': '',
    'live/terragrunt.stack.hcl': createUnit('', '../dev'),
  }
  expect(await loadRootPaths(files)).toEqual(['dev', UNIT_PATH])
})

test('evaluates expansion, enabled and a values block', async () => {
  const { roots } = await loadTestWorkspace({
    ...CATALOG,
    'catalog/aks/terragrunt.hcl': `values {
      value "a" { type = string }
      value "b" { default = "default" }
    }
    inputs = { a = "\${values.a} \${values.b}" }`,
    'live/terragrunt.stack.hcl': `unit "aks" {
      expansion { for_each = toset(["dev", "off", "prod"]) }
      enabled = each.key != "off"
      source  = "../catalog/aks"
      path    = each.key
      values  = { a = each.key }
    }`,
  })
  expect(roots.map((root) => evaluateInRoot(root, 'var.a'))).toEqual(['dev default', 'prod default'])
})

test('a remote unit is read from its generated copy, with the current values', async () => {
  const stack = createUnit('values = { a = "stack" }', 'git::https://example.test/catalog.git//aks')
  expect(evaluateInRoot(await loadFirstRoot({ ...GENERATED, 'live/terragrunt.stack.hcl': stack }), 'var.a')).toBe(
    'stack',
  )
})

test.each([
  ['a remote source', createUnit('', 'git::https://user:hush@example.test/catalog.git//aks')],
  ['a missing source', createUnit('', '../absent')],
  ['an unknown path', createUnit().replace('path = "aks"', 'path = run_cmd("name")')],
  [
    'an unknown expansion',
    createUnit('expansion { count = run_cmd("count") }').replace('path = "aks"', 'path = "a${count.index}"'),
  ],
  ['a syntax error', 'unit "aks" {'],
  ['itself as its source', 'stack "again" {\n source = get_terragrunt_dir()\n path = "again"\n}'],
])('a stack with %s is a gap', async (_, text) => {
  const { roots } = await loadTestWorkspace({ 'catalog/aks/terragrunt.hcl': '', 'live/terragrunt.stack.hcl': text })
  const gaps = roots.flatMap((root) => root.gaps)
  expect(gaps).toMatchObject([{ kind: 'unevaluated-values', reason: expect.stringContaining('terragrunt.stack.hcl') }])
  expect(JSON.stringify(gaps)).not.toContain('hush')
})

test('the project file configures a unit that is not generated', async () => {
  const project = `roots: { ${UNIT_PATH}: { environments: { prod: { vars: { a: project } } } } }`
  const { roots } = await loadTestWorkspace({ ...STACK, 'aks-upgrade.yaml': project })
  expect(roots.map((root) => evaluateInRoot(root, 'var.a'))).toEqual(['project'])
})

test.each([
  [{ 'terragrunt.stack.hcl': 'unit "aks" {' }],
  [{ 'terragrunt.hcl': 'terraform { source = "git::https://example.test/modules.git//aks" }' }],
])('a unit with no configuration file needs review %#', async (files) => {
  const { root } = await assessFiles(files, { from: '3.62.1', to: '4.74.0' })
  expect(root.candidates.map(({ verdict }) => verdict)).toEqual(['needs-review'])
})

test("a patch edits a unit's catalog, and neither its generated copy nor that copy's lock file", async () => {
  const { patches, directory } = await assessFiles(
    {
      ...STACK,
      ...GENERATED,
      'catalog/aks/versions.tf': renderVersionPin('4.59.0'),
      [`${UNIT_PATH}/versions.tf`]: renderVersionPin('4.59.0'),
      [`${UNIT_PATH}/.terraform.lock.hcl`]:
        'provider "registry.terraform.io/hashicorp/azurerm" {\n version = "4.59.0"\n}\n',
    },
    { to: '4.74.0' },
  )
  expect((await patches()).changes.map(({ path }) => relative(directory, path))).toEqual(['catalog/aks/versions.tf'])
})

test('--base compares a unit with the stack at the ref, and accepts a new unit', async () => {
  const directory = createTemporaryDirectory({ ...STACK, 'catalog/aks/versions.tf': renderVersionPin('4.59.0') })
  await commitAllFiles(directory)
  const stack = STACK['live/terragrunt.stack.hcl']
  writeFiles(directory, {
    'catalog/aks/versions.tf': renderVersionPin('4.74.0'),
    'live/terragrunt.stack.hcl': stack + stack.replaceAll('"aks"', '"new"'),
  })
  const project = await openProject({ directory, env: {}, base: 'HEAD' })
  const { roots } = await assessProject(project, { trial: 'none', cacheDirectory: createTemporaryDirectory() })
  expect(roots.map(({ path, current }) => [path, current.version])).toEqual([
    [UNIT_PATH, '4.59.0'],
    ['live/.terragrunt-stack/new', '4.74.0'],
  ])
})
