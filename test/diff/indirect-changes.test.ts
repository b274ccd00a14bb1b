import { describe, expect, test } from 'vitest'
import { assessCommittedChange } from '../support/assess-change.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { renderClusterBlock } from '../support/upgrades.ts'

const MODULE = renderVersionPin('4.74.0') + 'variable "name" {}\n' + renderClusterBlock('', { name: 'var.name' })
const SOURCE = 'terraform {\n  source = "${get_repo_root()}/module"\n}\n'
const OUTPUT = 'dependency.group.outputs.name'
const renderDependency = (path = '../group', label = 'group') =>
  `dependency "${label}" {\n config_path = "${path}"\n}\n`
const renderInclude = (body = '') => `include "root" {\n path = "../root.hcl"\n ${body}\n}\n`
const renderLocal = (expression) => `locals {\n prefix = ${expression}\n}\n`
const renderInput = (expression) => `inputs = { name = ${expression} }\n`
const renderCommand = (value) => `run_cmd("\${get_repo_root()}/name.sh", "${value}")`
const renderGenerate = (text) =>
  `generate "a" {\n path = "a.tf"\n if_exists = "overwrite"\n contents = <<EOT\n${text}\nEOT\n}\n`
const createUnit = (body, files = {}) => ({ 'module/main.tf': MODULE, 'live/terragrunt.hcl': SOURCE + body, ...files })
const KNOWN_INPUT = renderInput('"shop"')
const assessChange = async (before, after) => (await assessCommittedChange(before, after)).summary

describe.each(
  Object.entries({
    'a local beside an output': (value) =>
      createUnit(renderDependency() + renderLocal(`"${value}"`) + renderInput(`"\${local.prefix}-\${${OUTPUT}}"`)),
    'the path of a dependency': (value) => createUnit(renderDependency(`../${value}`) + renderInput(OUTPUT)),
    'the path of an inherited dependency': (value) =>
      createUnit(renderInclude() + renderInput(OUTPUT), {
        'root.hcl': renderDependency(`\${get_repo_root()}/${value}`),
      }),
    'an unknown local': (value) => createUnit(renderLocal(renderCommand(value)) + renderInput('local.prefix')),
    'inputs in a local': (value) =>
      createUnit(renderLocal(`{ name = ${renderCommand(value)} }`) + 'inputs = local.prefix\n'),
    'an inherited input': (value) => createUnit(renderInclude(), { 'root.hcl': renderInput(renderCommand(value)) }),
    'a local of an exposed include': (value) =>
      createUnit(renderInclude('expose = true') + renderInput('include.root.locals.prefix'), {
        'root.hcl': renderLocal(renderCommand(value)),
      }),
    'a local of a file that is read': (value) =>
      createUnit(renderLocal('read_terragrunt_config("../env.hcl")') + renderInput('local.prefix.locals.prefix'), {
        'env.hcl': renderLocal(renderCommand(value)),
      }),
    'merged locals of a file that is read': (value) =>
      createUnit(renderLocal('read_terragrunt_config("../env.hcl")') + 'inputs = merge(local.prefix.locals, {})\n', {
        'env.hcl': `locals {\n name = ${renderCommand(value)}\n}\n`,
      }),
    'an encrypted file': (value) =>
      createUnit(renderInput('yamldecode(sops_decrypt_file("${get_terragrunt_dir()}/a.yaml")).name'), {
        'live/a.yaml': value,
      }),
    'an extra argument': (value) => ({
      'live/main.tf': MODULE,
      'live/terragrunt.hcl': `terraform {\n extra_arguments "a" {\n arguments = ["-var", "name=\${${renderCommand(value)}}"]\n }\n}\n`,
    }),
    'a value of a stack': (value) => ({
      'catalog/aks/main.tf': MODULE,
      'catalog/aks/terragrunt.hcl': renderInput('values.name'),
      'live/terragrunt.stack.hcl': `${renderLocal(renderCommand(value))}unit "aks" {\n source = "../catalog/aks"\n path = "aks"\n values = { name = local.prefix }\n}\n`,
    }),
    'the key of remote_state': (value) =>
      createUnit(renderInclude() + KNOWN_INPUT, {
        'root.hcl': `remote_state {\n backend = "azurerm"\n config = { key = "${value}/\${path_relative_to_include()}" }\n}\n`,
      }),
    'the path of a local remote_state': (value) =>
      createUnit(
        `${KNOWN_INPUT}remote_state = {\n backend = "local"\n config = { path = "\${get_terragrunt_dir()}/${value}" }\n}\n`,
      ),
    'the interpolated key of a generated backend': (value) =>
      createUnit(
        KNOWN_INPUT +
          renderLocal(`"${value}"`) +
          renderGenerate('terraform {\n backend "azurerm" {\n key = "${local.prefix}"\n }\n}'),
      ),
    'the interpolated subscription of a generated provider': (value) =>
      createUnit(
        KNOWN_INPUT +
          renderLocal(`"${value}"`) +
          renderGenerate('provider "azurerm" {\n features {}\n subscription_id = "${local.prefix}"\n}'),
      ),
    'a local that is interpolated into a generated resource': (value) => ({
      'live/main.tf': renderVersionPin('4.74.0'),
      'live/terragrunt.hcl':
        renderLocal(`"${value}"`) + renderGenerate(renderClusterBlock('', { name: '"${local.prefix}"' })),
    }),
    'the unknown path of a dependency': (value) =>
      createUnit(renderDependency(`../\${get_env("STAGE")}/${value}`) + renderInput(OUTPUT)),
    'a dependency of a file that is read': (value) =>
      createUnit(renderLocal('read_terragrunt_config("../env.hcl")') + renderInput(`local.prefix.${OUTPUT}`), {
        'env.hcl': renderDependency(value),
      }),
    'a template beside an included file': (value) =>
      createUnit(renderInclude(), { 'root.hcl': renderInput('templatefile("a.tftpl", {})'), 'a.tftpl': value }),
    'the file of a data source': (value) => ({
      'main.tf':
        'data "local_file" "a" {\n filename = "${path.module}/a.txt"\n}\n' +
        MODULE.replace('= var.name', '= data.local_file.a.content'),
      'a.txt': value,
    }),
    'the script of a data source': (value) => ({
      'main.tf':
        'data "external" "a" {\n program = ["sh", "a.sh"]\n}\n' +
        MODULE.replace('= var.name', '= data.external.a.result.name'),
      'a.sh': value,
    }),
    'the path of a local backend': (value) => ({
      'main.tf': `${MODULE}terraform {\n backend "local" {${value === 'old' ? '' : ' path = "a.tfstate" '}}\n}\n`,
    }),
    'a backend file in JSON': (value) => ({
      'main.tf': `${MODULE}terraform {\n backend "azurerm" {}\n}\n`,
      'backend.tfvars.json': JSON.stringify({ container_name: 'state', key: value }),
    }),
    'a file that a template reads': (value) => ({
      'main.tf': MODULE.replace('= var.name', '= templatefile("name.tftpl", { directory = path.module })'),
      'name.tftpl': '${trimspace(file("${directory}/name.txt"))}',
      'name.txt': value,
    }),
  }),
)('%s', (_name, createFiles) => {
  test('needs review if it changes', async () => {
    expect(await assessChange(createFiles('old'), createFiles('new'))).toBe('needs-review unjudged-change')
  })

  test('is safe if it stays', async () => {
    expect(await assessChange(createFiles('old'), { 'README.md': '' })).toBe('safe')
  })
})

test.each([
  [
    'a dependency is renamed',
    renderDependency('../group/', 'other') + renderInput('"a-${dependency.other.outputs.name}"'),
  ],
  [
    'a part moves to a local',
    renderDependency() + renderLocal('"a"') + renderInput(`"\${local.prefix}-\${${OUTPUT}}"`),
  ],
  ['another local is added', renderDependency() + renderLocal(renderCommand('b')) + renderInput(`"a-\${${OUTPUT}}"`)],
])('an unknown input is unchanged if %s', async (_name, body) => {
  const before = createUnit(renderDependency() + renderInput(`"a-\${${OUTPUT}}"`))
  expect(await assessChange(before, createUnit(body))).toBe('safe')
})

test.each([
  [
    'yaml',
    'CRLF, comments and another order',
    '---\r\n# Größe\r\ntags: { team: a }\r\nname: "shop" # keep\r\n',
    'safe',
  ],
  ['yaml', 'another value beside it', 'name: shop\ntags: { team: b }\n', 'safe'],
  ['yaml', 'another name', 'name: store\ntags: { team: a }\n', 'needs-review unjudged-change'],
  ['yaml', 'no name', 'tags: { team: a }\n', 'needs-review unjudged-change'],
  ['json', 'other indentation', '{\r\n\t"name": "shop",\r\n\t"tags": { "team": "a" }\r\n}', 'safe'],
  ['json', 'another name', '{ "name": "store" }', 'needs-review unjudged-change'],
  ['json', 'a syntax error', '{ "name": "shop", }', 'needs-review unjudged-change'],
])('a name from a %s file that is saved with %s', async (format, _name, text, expected) => {
  const settings = `locals {\n settings = ${format}decode(file("\${path.module}/settings"))\n}\n`
  const before = {
    'main.tf': settings + MODULE.replace('= var.name', '= local.settings.name'),
    settings: '{"name": "shop", "tags": {"team": "a"}}',
  }
  expect(await assessChange(before, { settings: text })).toBe(expected)
})
