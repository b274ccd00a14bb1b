import { expect, test } from 'vitest'
import { assessFiles } from '../../support/assess-files.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock, upgradeFiles } from '../../support/upgrades.ts'

const CLUSTER = 'azurerm_kubernetes_cluster.shop'
const OLD_TEMPLATE = 'channel   = ${cluster.automatic_channel_upgrade}\nid = 1\n'
const NEW_TEMPLATE = 'channel   = ${cluster.automatic_upgrade_channel}\nid = 1\n'

const renderCall = (path = '"${path.module}/a.tftpl"', variables = `{ cluster = ${CLUSTER} }`) =>
  `templatefile(${path}, ${variables})`
const renderRoot = (expression = renderCall()) => `${renderClusterBlock()}\nlocals {\n  text = ${expression}\n}\n`
const upgradeToMajor4 = (files, options = {}) => upgradeFiles(files, '3.62.1', '4.74.0', options)
const listBlockingFindings = ({ findings, candidates }) =>
  findings.filter(
    ({ key, impact }) => candidates[0].findings.includes(key) && ['unsafe', 'needs-review'].includes(impact),
  )

test.each([
  ['alignment', OLD_TEMPLATE, NEW_TEMPLATE],
  [
    'a BOM and CRLF',
    `\uFEFFé\r\n${OLD_TEMPLATE.replaceAll('\n', '\r\n')}`,
    `\uFEFFé\r\n${NEW_TEMPLATE.replaceAll('\n', '\r\n')}`,
  ],
  [
    'escapes and literal text',
    '$${cluster.automatic_channel_upgrade} "\\ ${cluster["automatic_channel_upgrade"]}',
    '$${cluster.automatic_channel_upgrade} "\\ ${cluster["automatic_upgrade_channel"]}',
  ],
  [
    'directives',
    '%{ for p in cluster.default_node_pool ~}\n%{ if p.enable_auto_scaling }on%{ endif }\n%{ endfor }',
    '%{ for p in cluster.default_node_pool ~}\n%{ if p.auto_scaling_enabled }on%{ endif }\n%{ endfor }',
  ],
])('a template is rewritten and keeps %s', async (_name, before, after) => {
  const { files, verdict } = await upgradeToMajor4({ 'main.tf': renderRoot(), 'a.tftpl': before })
  expect([files['a.tftpl'], verdict]).toEqual([after, 'safe-with-edits'])
})

test.each([
  [
    'merged variables',
    renderRoot(renderCall(undefined, `merge(var.extra, { cluster = ${CLUSTER} })`)) + 'variable "extra" {}\n',
  ],
  ['a path in a variable', renderRoot(renderCall('var.path')) + 'variable "path" {\n  default = "a.tftpl"\n}\n'],
  ['a branch that is not selected', renderRoot(renderCall('true ? "b.tftpl" : "a.tftpl"'))],
  [
    'a path from each.key',
    `${renderClusterBlock()}resource "terraform_data" "a" {\n  for_each = toset(["a", "b"])\n  input = ${renderCall('"${each.key}.tftpl"')}\n}\n`,
  ],
])('a template is found with %s', async (_name, main) => {
  const { files, verdict } = await upgradeToMajor4({ 'main.tf': main, 'a.tftpl': OLD_TEMPLATE, 'b.tftpl': '' })
  expect([files['a.tftpl'], verdict]).toEqual([NEW_TEMPLATE, 'safe-with-edits'])
})

test('the template of a module without resources is rewritten', async () => {
  const { files } = await upgradeToMajor4({
    'main.tf': `${renderClusterBlock()}module "text" {\n  source = "./text"\n  cluster = ${CLUSTER}\n}\n`,
    'text/main.tf': `variable "cluster" {}\noutput "a" {\n  value = ${renderCall(undefined, '{ cluster = var.cluster }')}\n}\n`,
    'text/a.tftpl': OLD_TEMPLATE,
  })
  expect(files['text/a.tftpl']).toBe(NEW_TEMPLATE)
})

test.each([
  [
    'another call passes a plain object',
    `[${renderCall()}, ${renderCall(undefined, '{ cluster = { automatic_channel_upgrade = "a" } }')}]`,
    OLD_TEMPLATE,
  ],
  ['its variables are the attributes', renderCall(undefined, CLUSTER), '${name} ${automatic_channel_upgrade}'],
])('a template is a finding and is unchanged if %s', async (_name, expression, template) => {
  const { files, root, verdict } = await upgradeToMajor4({ 'main.tf': renderRoot(expression), 'a.tftpl': template })
  expect([files['a.tftpl'], verdict]).toEqual([template, 'unsafe'])
  expect(listBlockingFindings(root)).toMatchObject([{ file: 'a.tftpl', line: 1 }])
})

test.each([
  ['is missing', renderCall('"b.tftpl"'), 'does not exist'],
  ['has a syntax error', renderCall(), 'line 2'],
  ['has an unknown path', renderCall(`${CLUSTER}.fqdn`), 'not known'],
  ['is a string', `templatestring(${CLUSTER}.fqdn, { cluster = ${CLUSTER} })`, 'not known'],
])('a template that %s needs review only where attributes change', async (_name, expression, cause) => {
  const files = { 'main.tf': renderRoot(expression), 'a.tftpl': '\n${cluster.}' }
  const { root, verdict } = await upgradeToMajor4(files)
  expect(verdict).toBe('needs-review')
  expect(listBlockingFindings(root)).toMatchObject([{ file: 'main.tf', title: expect.stringContaining(cause) }])
  expect((await upgradeFiles(files, '4.73.0', '4.74.0')).verdict).toBe('safe')
})

test('an unread template that is given only strings is no finding', async () => {
  const main = renderRoot(renderCall(undefined, `{ channel = ${CLUSTER}.automatic_channel_upgrade }`))
  expect((await upgradeToMajor4({ 'main.tf': main })).verdict).toBe('safe-with-edits')
})

test.each([
  ['is upgraded too', `{ cluster = ${CLUSTER} }`, undefined, true],
  ['stays on its release', `{ cluster = ${CLUSTER} }`, ['a'], false],
  ['passes a plain object', '{ cluster = { automatic_channel_upgrade = "a" } }', undefined, false],
])('a template is shared with a root that %s', async (_name, variables, roots, isSafe) => {
  const header = renderVersionPin('3.62.1') + PROVIDER_BLOCK
  const path = '"${path.module}/../a/a.tftpl"'
  const { patches } = await assessFiles(
    {
      'a/main.tf': header + renderRoot(renderCall(path)),
      'a/a.tftpl': OLD_TEMPLATE,
      'b/main.tf': header + renderRoot(renderCall(path, variables)),
    },
    { to: '4.74.0', project: { roots } },
  )
  const patchSet = await patches()
  expect(patchSet.changes.filter(({ path }) => path.endsWith('.tftpl'))).toMatchObject([{ after: NEW_TEMPLATE }])
  expect(patchSet.isSafe).toBe(isSafe)
})

test('a trial plans the edited template', async () => {
  stubTerraformEnv({ azurerm: ['3.62.1', '4.74.0'] })
  const main =
    renderClusterBlock('  automatic_channel_upgrade = "patch"') +
    `output "a" {\n  value = ${renderCall()}\n  sensitive = true\n}\n`
  const { root } = await upgradeToMajor4({ 'main.tf': main, 'a.tftpl': OLD_TEMPLATE }, { trial: 'offline' })
  expect(root.candidates[0]).toMatchObject({ verdict: 'safe-with-edits' })
})
