import { join } from 'node:path'
import { expect, test } from 'vitest'
import { walkBody } from '../../../src/hcl/walk.ts'
import { mapEnumValuesAtSource } from '../../../src/rewrite/literals/map-at-source.ts'
import { listModuleNodes } from '../../../src/workspace/modules/module-queries.ts'
import { loadTestWorkspace, renderModuleCall } from '../../workspace/fixtures.ts'
import { getEditedFiles } from '../edited-files.ts'

const VALUE_MAPPING = { Paid: 'Standard', Overlay: 'overlay' }

const renderCluster = (value, extraArguments = '') =>
  `resource "azurerm_kubernetes_cluster" "main" {\n${extraArguments}\n sku_tier = ${value}\n}\n`
const renderVariable = (body = 'default = "Paid"') => `variable "tier" {\n${body}\n}\n`
const TIER = renderCluster('var.tier')

async function mapSkuTier(files, options = {}) {
  const workspace = await loadTestWorkspace(files, options)
  const [root] = workspace.roots
  const node = listModuleNodes(root.tree).find(({ module }) => module.resources.has('azurerm_kubernetes_cluster.main'))
  const { file, block } = node.module.resources.get('azurerm_kubernetes_cluster.main').declarations[0]
  let expression
  walkBody(block.body, ({ name, value }) => name === 'sku_tier' && (expression = value))
  const edits = mapEnumValuesAtSource(root, node, file, expression, (text) => VALUE_MAPPING[text] ?? text)
  return edits && getEditedFiles(workspace, edits)
}

/** In the cases below, `KEPT` marks a "Paid" that must not change. Every other "Paid" must change. */
const createMainFile = (text) => ({ 'main.tf': text })
const mapTexts = (files, mapEntry) => Object.fromEntries(Object.entries(files).flatMap(mapEntry))

test.each([
  ['a default', createMainFile(renderVariable() + TIER)],
  [
    'locals and conditionals',
    createMainFile(`locals { a = var.on ? "Paid" : var.tier }\n${renderVariable()}${renderCluster('"${local.a}"')}`),
  ],
  [
    'one key of an object',
    createMainFile(
      `locals { a = { tier = "Paid", note = "KEPT" } }\n${renderCluster('local.a.tier', 'name = local.a.note')}`,
    ),
  ],
  [
    'lookup',
    createMainFile(
      `locals { a = { prod = "Paid" } }\n${renderCluster('lookup(local.a, terraform.workspace, "Paid")')}`,
    ),
  ],
  [
    'each.value',
    createMainFile(
      `locals { a = { KEPT = { tier = "Paid" } } }\n${renderCluster('each.value.tier', 'for_each = local.a\nname = each.key')}`,
    ),
  ],
  [
    'an iterator',
    createMainFile(
      `${renderVariable()}resource "azurerm_kubernetes_cluster" "main" {\n dynamic "b" {\n for_each = [var.tier]\n content { sku_tier = b.value }\n}\n}`,
    ),
  ],
  [
    'an optional attribute',
    createMainFile(
      renderVariable('type = map(object({ t = optional(string, "Paid") }))\ndefault = {}') +
        renderCluster('var.tier["a"].t'),
    ),
  ],
  [
    'a comparison',
    createMainFile(`${renderVariable()}${TIER}output "sla" { value = var.tier == "Paid" && var.other == "KEPT" }`),
  ],
  ['the same argument twice', createMainFile(renderVariable() + TIER + TIER.replace('main', 'second'))],
  [
    'a validation rule',
    createMainFile(
      renderVariable(
        'default = "Paid"\nvalidation {\n condition = contains(["Free", "Paid"], var.tier)\n error_message = "Use Free or `Paid`, not ${var.tier}."\n}',
      ) + TIER,
    ),
  ],
  [
    'every variable file',
    {
      'main.tf': renderVariable('') + TIER,
      'env/dev.tfvars': 'tier = "Free"\r\n',
      'env/prod.tfvars': 'tier = "Paid" # é\r\nname = "KEPT"\r\n',
      'env/test.tfvars.json': '{ "tier": "Paid" }',
    },
  ],
  [
    'every call of a module',
    {
      'main.tf':
        renderVariable() +
        renderModuleCall('a', './m', 'tier = var.tier') +
        renderModuleCall('b', './m', 'tier = "Paid"'),
      'm/main.tf': renderVariable() + TIER,
    },
  ],
  [
    'a template in JSON',
    { 'main.tf': renderCluster('local.a'), 'a.tf.json': '{"locals": {"a": "${var.on ? \\"Paid\\" : null}"}}' },
  ],
  ['Terragrunt inputs', { 'main.tf': renderVariable('') + TIER, 'terragrunt.hcl': 'inputs = {\n tier = "Paid"\n}\n' }],
])('an enum value is mapped through %s', async (_name, files) => {
  const before = mapTexts(files, ([name, text]) => [[name, text.replaceAll('KEPT', 'Paid')]])
  const after = mapTexts(files, ([name, text]) =>
    text.includes('Paid') ? [[name, text.replaceAll('Paid', 'Standard').replaceAll('KEPT', 'Paid')]] : [],
  )
  expect(await mapSkuTier(before)).toEqual(after)
})

test('a use through lower() permits a change of case', async () => {
  const text = `${renderVariable('default = "Overlay"')}${TIER}output "a" { value = lower(var.tier) }`
  expect(await mapSkuTier(createMainFile(text))).toEqual(createMainFile(text.replace('Overlay', 'overlay')))
})

test.each([
  ['an output', `${renderVariable()}${TIER}output "a" { value = var.tier }`],
  ['a tag', renderVariable() + renderCluster('var.tier', 'tags = { sku_tier = var.tier }')],
  ['a name', renderVariable() + renderCluster('var.tier', 'name = "aks-${var.tier}"')],
  ['another argument', renderVariable() + renderCluster('var.tier', 'name = var.tier')],
  ['a key', renderVariable() + renderCluster('var.tier', 'name = local.names[var.tier]')],
  ['an address', `locals { a = ["Paid"] }\n${renderCluster('each.value', 'for_each = toset(local.a)')}`],
  ['a module that was not read', renderVariable() + TIER + renderModuleCall('a', 'x/y/azurerm', 'tier = var.tier')],
  ['a comparison that would start to hold', `${renderVariable()}${TIER}output "a" { value = var.tier == "Standard" }`],
  ['a comparison with something unknown', `${renderVariable()}${TIER}output "a" { value = var.tier == data.x.y.z }`],
  ['a pattern', renderVariable('default = "Paid"\nvalidation {\n condition = can(regex("Paid", var.tier))\n}') + TIER],
  ['a variable with no value', renderVariable('') + TIER],
  ['a function', renderVariable() + renderCluster('title(var.tier)')],
  ['a directive', renderVariable('default = "${var.on ? "Free" : "%{ if true }Paid%{ endif }"}"') + TIER],
])('a value is left to be converted in place for %s', async (_name, text) => {
  expect(await mapSkuTier(createMainFile(text))).toBeUndefined()
})

test('a value from outside the root is not edited', async () => {
  const files = { 'root/main.tf': renderVariable() + TIER, 'shared.tfvars': 'tier = "Paid"' }
  expect(await mapSkuTier(files, { variables: [{ assignment: 'tier=Paid' }] })).toBeUndefined()
  expect(await mapSkuTier(files, { env: { TF_VAR_tier: 'Paid' } })).toBeUndefined()
  expect(
    await mapSkuTier(files, (directory) => ({ variables: [{ file: join(directory, 'shared.tfvars') }] })),
  ).toBeUndefined()
})
