import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  captureLoadError,
  createResourceGroupState,
  createStateDocument,
  evaluateInRoot,
  loadFirstRoot,
  loadTestWorkspace,
  renderModuleCall,
  RESOURCE_GROUP_BLOCK,
} from '../fixtures.ts'

const MAIN_FILES = {
  'main.tf': `${RESOURCE_GROUP_BLOCK}variable "a" { default = "default" }\nvariable "b" { default = "default" }\n`,
}
const REMOTE_BACKEND_FILES = { 'backend.tf': 'terraform {\n  backend "azurerm" {}\n}' }

/** Returns each environment of `root` as its name, its value of `var.a` and the resource group name in its state. */
const summarizeEnvironments = (root) =>
  root.environments.map((environment) => [
    environment.name,
    evaluateInRoot(root, 'var.a', { environment }),
    environment.state?.instances.get('azurerm_resource_group.main').attributes.name,
  ])

describe('variables', () => {
  test('flags apply in command-line order', async () => {
    const files = { ...MAIN_FILES, 'x.tfvars': '\uFEFFa = "file"\r\nb = "file"' }
    const createVariableFlags = (directory) => [
      { assignment: 'a=flag' },
      { file: join(directory, 'x.tfvars') },
      { assignment: 'b=x=y' },
    ]
    const root = await loadFirstRoot(files, (directory) => ({ variables: createVariableFlags(directory) }))
    expect(evaluateInRoot(root, '[var.a, var.b]')).toEqual(['file', 'x=y'])
  })

  test('an unset variable is unknown, with its name as the cause', async () => {
    const root = await loadFirstRoot({ 'main.tf': `${RESOURCE_GROUP_BLOCK}variable "tier" { type = string }` })
    expect(evaluateInRoot(root, 'var.tier').causes).toEqual([{ kind: 'variable', name: 'var.tier' }])
  })

  test.each([
    [{ assignment: 'canary' }, 'NAME=VALUE'],
    [{ assignment: 'typo=canary' }, 'no root declares'],
    [{ assignment: 'list=[canary' }, '--var list'],
    [{ file: 'gone.tfvars' }, 'does not exist'],
  ])('%o is rejected without printing its value', async (flag, expectedMessage) => {
    const error = await captureLoadError(
      { 'main.tf': `${RESOURCE_GROUP_BLOCK}variable "list" { type = list(string) }` },
      { variables: [flag] },
    )
    expect(error.message).toContain(expectedMessage)
    expect(error.message + error.nextStep).not.toContain('canary')
  })
})

describe('environments discovered from variable files', () => {
  test('each file defines an environment, with its state', async () => {
    const root = await loadFirstRoot({
      ...MAIN_FILES,
      'terraform.tfvars': 'a = "automatic"',
      'backend.tfvars': 'key = "x"',
      'sample.tfvars': 'a = "sample"',
      'examples/x.tfvars': 'a = "example"',
      'qa.tfvars.json': { b: 'qa' },
      'env/common.tfvars': 'b = "common"',
      'env/dev.tfvars': 'a = "dev"',
      'env/dev.tfstate': createResourceGroupState('dev'),
      'env/prod/terraform.tfvars': 'a = "prod"',
      'terraform.tfstate.d/prod/terraform.tfstate': createResourceGroupState('prod'),
    })
    expect(summarizeEnvironments(root)).toEqual([
      ['default', 'automatic', undefined],
      ['qa', 'automatic', undefined],
      ['dev', 'dev', 'dev'],
      ['prod', 'prod', 'prod'],
    ])
    expect(root.environments.map((environment) => evaluateInRoot(root, 'var.b', { environment }))).toEqual([
      'common',
      'qa',
      'common',
      'common',
    ])
    expect(root.environments.map(({ workspace }) => workspace)).toEqual(['default', undefined, undefined, 'prod'])
  })

  test('a state that matches no variable file adds an environment', async () => {
    const states = {
      'terraform.tfstate': createResourceGroupState('plain'),
      'dev.tfstate': createResourceGroupState('dev'),
    }
    const root = await loadFirstRoot({ ...MAIN_FILES, ...states, 'dev.tfvars': 'a = "dev"' })
    expect(summarizeEnvironments(root)).toEqual([
      ['default', 'default', 'plain'],
      ['dev', 'dev', 'dev'],
    ])
  })

  test('an unreadable file is a gap, and the other files are still loaded', async () => {
    const root = await loadFirstRoot({ ...MAIN_FILES, 'dev.tfvars': 'a = "dev"', 'prod.tfvars': 'a = #{canary}#' })
    expect(summarizeEnvironments(root)).toEqual([['dev', 'dev', undefined]])
    expect(root.gaps).toMatchObject([{ location: { file: join(root.directory, 'prod.tfvars') } }])
    expect(JSON.stringify(root.gaps)).not.toContain('canary')
  })

  test('--var-file selects one environment, and the other files are still listed', async () => {
    const files = { ...MAIN_FILES, 'dev.tfvars': 'a = "dev"', 'prod.tfvars': 'a = "prod"' }
    const root = await loadFirstRoot(files, (directory) => ({ variables: [{ file: join(directory, 'prod.tfvars') }] }))
    expect(summarizeEnvironments(root)).toEqual([['default', 'prod', undefined]])
    expect(root.listVariableFiles()).toHaveLength(2)
  })
})

describe('state', () => {
  const states = {
    'terraform.tfstate': createResourceGroupState('plain'),
    'terraform.tfstate.d/prod/terraform.tfstate': createResourceGroupState('prod'),
  }

  test.each([
    [{}, {}, 'plain'],
    [{}, { TF_WORKSPACE: 'prod' }, 'prod'],
    [{ '.terraform/environment': 'prod' }, {}, 'prod'],
    [{}, { TF_WORKSPACE: 'new' }, undefined],
    [REMOTE_BACKEND_FILES, {}, undefined],
    [{ 'override.tf': 'terraform {\n cloud {}\n}' }, {}, undefined],
    [
      { 'b.tf': 'terraform {\n backend "local" { path = "x.state" }\n}', 'x.state': createResourceGroupState('x') },
      {},
      'x',
    ],
    [{ 'terraform.tfstate': '' }, {}, undefined],
  ])('is the one that Terraform would use %#', async (files, env, expectedName) => {
    expect(summarizeEnvironments(await loadFirstRoot({ ...MAIN_FILES, ...states, ...files }, { env }))[0][2]).toBe(
      expectedName,
    )
  })

  test('the workspace is unknown with a remote backend until one is selected', async () => {
    const evaluateWorkspace = async (files, env) =>
      evaluateInRoot(await loadFirstRoot({ ...MAIN_FILES, ...files }, { env }), 'terraform.workspace')
    expect(await evaluateWorkspace({}, {})).toBe('default')
    expect(await evaluateWorkspace(REMOTE_BACKEND_FILES, { TF_WORKSPACE: 'prod' })).toBe('prod')
    expect((await evaluateWorkspace(REMOTE_BACKEND_FILES, {})).causes).toMatchObject([{ name: 'terraform.workspace' }])
  })

  test.each([
    [{ 'a/main.tf': RESOURCE_GROUP_BLOCK, 'b/main.tf': RESOURCE_GROUP_BLOCK }, '--root a'],
    [{ ...MAIN_FILES, 'dev.tfvars': 'a = 1', 'prod.tfvars': 'a = 2' }, '--var-file'],
  ])('--state is rejected when it is ambiguous %#', async (files, nextStep) => {
    const error = await captureLoadError({ ...files, state: createResourceGroupState('x') }, (directory) => ({
      stateFile: join(directory, 'state'),
    }))
    expect(error.nextStep).toContain(nextStep)
  })

  test('an unrelated state is a gap', async () => {
    const root = await loadFirstRoot({
      ...MAIN_FILES,
      'terraform.tfstate': createStateDocument({ 'azurerm_subnet.other': {} }),
    })
    expect(root.gaps).toMatchObject([{ reason: expect.stringContaining('holds none') }])
  })
})

describe('Terraform workspaces', () => {
  const listWorkspaces = async (files, options = {}) =>
    (await loadFirstRoot({ ...MAIN_FILES, ...files }, options)).environments.map(({ workspace }) => workspace)
  const createLocalsFile = (expression) => ({
    'x.tf': `locals {\n  alias = lower(terraform.workspace)\n  map = { dev = 1, prod = 2 }\n  x = ${expression}\n}`,
  })

  test.each([
    ['terraform.workspace == "prod" ? 1 : 2', [undefined, 'prod']],
    ['"aks-prod" != "aks-${local.alias}"', [undefined, 'prod']],
    ['contains(["qa", "prod"], local.alias)', [undefined, 'qa', 'prod']],
    ['lookup(local.map, terraform.workspace, 0)', [undefined, 'dev', 'prod']],
    ['try(local.map[terraform.workspace], 0)', [undefined, 'dev', 'prod']],
    ['local.map[terraform.workspace]', ['dev', 'prod']],
    ['var.a == "prod" ? terraform.workspace : ""', [undefined]],
  ])('%s with a remote backend gives %j', async (expression, expectedWorkspaces) => {
    expect(await listWorkspaces({ ...REMOTE_BACKEND_FILES, ...createLocalsFile(expression) })).toEqual(
      expectedWorkspaces,
    )
  })

  test.each([
    ['terraform.workspace == "default" ? 1 : 2', ['default', undefined]],
    ['can(regex("^prod", local.alias))', ['default', undefined]],
    ['substr(terraform.workspace, 0, 4) == "prod"', ['default', undefined]],
    ['[for name, size in local.map : size if name == terraform.workspace]', ['default', undefined]],
    ['substr("aks-${terraform.workspace}", 0, 12)', ['default']],
  ])('%s with the local backend gives %j', async (expression, expectedWorkspaces) => {
    expect(await listWorkspaces(createLocalsFile(expression))).toEqual(expectedWorkspaces)
  })

  test('a name is found in a module that is passed the workspace', async () => {
    const module = 'variable "stage" {}\nlocals { x = var.stage == "prod" }'
    const files = { 'call.tf': renderModuleCall('m', './m', 'stage = terraform.workspace'), 'm/main.tf': module }
    expect(await listWorkspaces(files)).toEqual(['default', 'prod'])
  })

  test('a variable file is assigned the workspace with its name', async () => {
    const files = {
      ...REMOTE_BACKEND_FILES,
      ...createLocalsFile('local.map[terraform.workspace]'),
      'prod.tfvars': 'a = "prod"',
    }
    expect(summarizeEnvironments(await loadFirstRoot({ ...MAIN_FILES, ...files }))).toEqual([
      ['prod', 'prod', undefined],
      ['dev', 'default', undefined],
    ])
    const createOptions = (directory) => ({ variables: [{ file: join(directory, 'prod.tfvars') }] })
    expect(await listWorkspaces(files, createOptions)).toEqual(['prod'])
  })

  test('each local state is paired with the variable file that matches it', async () => {
    const root = await loadFirstRoot({
      'main.tf': 'variable "a" {}\nresource "azurerm_resource_group" "main" { name = var.a }',
      'one.tfvars': 'a = "first"',
      'two.tfvars': 'a = "second"',
      'terraform.tfstate': createResourceGroupState('second'),
      'terraform.tfstate.d/live/terraform.tfstate': createResourceGroupState('first'),
    })
    expect(summarizeEnvironments(root)).toEqual([
      ['one', 'first', 'first'],
      ['two', 'second', 'second'],
    ])
    expect(root.environments.map(({ workspace }) => workspace)).toEqual(['live', 'default'])
  })

  test('an invalid state in an unselected workspace is a gap', async () => {
    const root = await loadFirstRoot({ ...MAIN_FILES, 'terraform.tfstate.d/old/terraform.tfstate': '{' })
    expect(root.gaps).toMatchObject([{ kind: 'unread-configuration', scope: { name: 'old' } }])
  })
})

describe('an encrypted state', () => {
  const files = { ...MAIN_FILES, 'terraform.tfstate': { encrypted_data: 'AAAA', encryption_version: 'v0' } }

  test('is a gap if it is found', async () => {
    const root = await loadFirstRoot(files)
    expect(summarizeEnvironments(root)).toEqual([['default', 'default', undefined]])
    expect(root.gaps).toMatchObject([{ kind: 'unread-state', reason: expect.stringContaining('encrypted') }])
  })

  test('is an error if --state names it', async () => {
    const error = await captureLoadError(files, (directory) => ({ stateFile: join(directory, 'terraform.tfstate') }))
    expect(error.message).toContain('encrypted')
  })
})

describe('TF_CLI_ARGS', () => {
  const files = { ...MAIN_FILES, 'terraform.tfvars': 'a = "automatic"', 'my values.txt': 'a = "file"' }

  test.each([
    [{ TF_CLI_ARGS_plan: '-no-color --var a=x\\ y' }, ['x y']],
    [{ TF_CLI_ARGS_plan: `-var='a="x" $y'` }, ['"x" $y']],
    [{ TF_CLI_ARGS_plan: '-var "a=\\"x" -var undeclared=1' }, ['"x']],
    [{ TF_CLI_ARGS_plan: '-var a=1;2' }, ['1']],
    [{ TF_CLI_ARGS_apply: '-var a=1 -var-file="my values.txt"' }, ['file']],
    [{ TF_CLI_ARGS: '-var a=general', TF_CLI_ARGS_plan: '-var a=plan' }, ['general']],
    [{ TF_CLI_ARGS_plan: '-var a=plan', TF_CLI_ARGS_apply: '-var a=apply' }, ['plan', 'apply']],
    [{ TF_CLI_ARGS_init: '-var a=init' }, ['automatic']],
  ])('%j gives %j', async (env, expectedValues) => {
    expect(summarizeEnvironments(await loadFirstRoot(files, { env })).map(([, value]) => value)).toEqual(expectedValues)
  })

  test('--var takes precedence', async () => {
    const root = await loadFirstRoot(files, { env: { TF_CLI_ARGS: '-var a=x' }, variables: [{ assignment: 'a=flag' }] })
    expect(evaluateInRoot(root, 'var.a')).toBe('flag')
  })

  test('the file of one environment does not apply to the others', async () => {
    const env = { TF_CLI_ARGS: '-var-file=prod.tfvars' }
    const root = await loadFirstRoot({ ...MAIN_FILES, 'dev.tfvars': 'b = "dev"', 'prod.tfvars': 'a = "prod"' }, { env })
    expect(summarizeEnvironments(root)).toEqual([
      ['dev', 'default', undefined],
      ['prod', 'prod', undefined],
    ])
  })

  test('a missing file is a gap', async () => {
    const root = await loadFirstRoot(files, { env: { TF_CLI_ARGS: '-var-file=gone.tfvars' } })
    expect(root.gaps).toMatchObject([{ kind: 'unevaluated-values', reason: expect.stringContaining('gone.tfvars') }])
  })

  test.each(['-var "a=canary', '-var canary'])('%s is rejected without printing its value', async (TF_CLI_ARGS) => {
    const { message } = await captureLoadError(files, { env: { TF_CLI_ARGS } })
    expect(message).toContain('TF_CLI_ARGS')
    expect(message).not.toContain('canary')
  })
})

describe('project file', () => {
  test('configures matrices, exclusions and environments', async () => {
    const { roots, matrixFiles, directory } = await loadTestWorkspace({
      'aks/main.tf': MAIN_FILES['main.tf'],
      'aks/one.tfvars': 'a = "one"',
      'states/one.json': createResourceGroupState('one'),
      'old/x/main.tf': '{',
      'aks-upgrade.yaml': `\uFEFFmatrices: [team.yaml]
exclude: [o*/]
roots:
  ./aks:
    environments:
      dev: { varFiles: [one.tfvars], state: ../states/one.json }
      prod: { varFiles: [one.tfvars], vars: { a: [1] }, workspace: live }
`.replaceAll('\n', '\r\n'),
    })
    expect(roots.map(summarizeEnvironments)).toEqual([
      [
        ['dev', 'one', 'one'],
        ['prod', [1], undefined],
      ],
    ])
    expect(roots[0].environments[1].workspace).toBe('live')
    expect(matrixFiles).toEqual([join(directory, 'team.yaml')])
  })

  test.each([
    ['roots:\n  .:\n    environments:\n      dev:\n        varfiles: [canary]\n', 5, 'varfiles'],
    ['exclude:\n  - a\n  - [canary]\n', 3, 'exclude.1'],
    ['roots:\n  gone: {}\n', 2, 'gone does not exist'],
    ['matrices: []\nroots: canary: x\n', 2, 'not valid YAML'],
    ['roots: *canary\n', 1, 'alias'],
  ])('%j is rejected with its line number', async (text, line, expectedMessage) => {
    const { message, location } = await captureLoadError({ ...MAIN_FILES, 'aks-upgrade.yaml': text })
    expect([message, location.line]).toEqual([expect.stringContaining(expectedMessage), line])
    expect(message).not.toContain('canary')
  })
})
