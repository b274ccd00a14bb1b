import { describe, expect, test } from 'vitest'
import {
  applyReferenceChange,
  createDraftReference,
  type DraftReference,
} from '../../../src/rewrite/references/draft.ts'
import { findAttributeReferences } from '../../../src/workspace/references/find-references.ts'
import { loadFirstRoot, renderModuleCall } from '../../workspace/fixtures.ts'
import {
  applyClusterChanges,
  CLUSTERS,
  createMoveChange,
  expandClusterNames,
  listClusterChanges,
} from './cluster-changes.ts'

async function rewriteReferences(text, otherFiles = {}) {
  const files = await applyClusterChanges({
    'clusters.tf': CLUSTERS,
    'main.tf': expandClusterNames(text),
    ...otherFiles,
  })
  return files['main.tf'] ?? expandClusterNames(text)
}

async function createChangedDrafts(text, otherFiles = {}): Promise<DraftReference[]> {
  const root = await loadFirstRoot({ 'main.tf': CLUSTERS + expandClusterNames(text), ...otherFiles })
  return findAttributeReferences(root).map((reference) =>
    listClusterChanges().reduce(applyReferenceChange, createDraftReference(reference)),
  )
}

const renderLocal = (expression) => `locals {\n  a = ${expression}\n}\n`

test.each([
  ['ONE.private_link_enabled', 'ONE.private_cluster_enabled'],
  ['ONE["private_link_enabled"]', 'ONE["private_cluster_enabled"]'],
  ['lookup(ONE, "private_link_enabled", false)', 'lookup(ONE, "private_cluster_enabled", false)'],
  ['lookup(ONE, "disabled", true)', 'try(!ONE.enabled, true)'],
  ['ONE.addon_profile.0.azure_policy.0.enabled', 'ONE.azure_policy_enabled'],
  ['ONE.addon_profile[*].azure_policy[*].enabled', '[[ONE.azure_policy_enabled]]'],
  ['ONE.addon_profile.*.oms_agent[0]', '[ONE.oms_agent][0]'],
  ['MANY[*].addon_profile[0].oms_agent[0].identity[0]', 'MANY[*].oms_agent[0].identity[0]'],
  ['ONE.addon_profile[0].oms_agent[0].enabled', 'length(ONE.oms_agent) > 0'],
  ['!ONE.addon_profile[0].oms_agent[0].enabled', '!(length(ONE.oms_agent) > 0)'],
  ['ONE.addon_profile[0].oms_agent[0].workspace', 'try(ONE.oms_agent[0].workspace, null)'],
  [
    'ONE.addon_profile[0].oms_agent[0].log_analytics_workspace_id',
    'try(ONE.oms_agent[0].log_analytics_workspace_id, "")',
  ],
  ['MANY[*].addon_profile[0].oms_agent[0].workspace', '[for item in MANY[*] : try(item.oms_agent[0].workspace, null)]'],
  ['ONE.addon_profile[0].oms_agent[0].identity[*].id', 'try(ONE.oms_agent[0].identity[*].id, [])'],
  ['merge(ONE, { a = 1 }).disabled', '!merge(ONE, { a = 1 }).enabled'],
  ['try(ONE.addon_profile[0].oms_agent[0].workspace, "")', 'try(ONE.oms_agent[0].workspace, "")'],
  ['ONE.api_server_authorized_ip_ranges', 'ONE.api_server_access_profile[0].authorized_ip_ranges'],
  ['MANY.*.api_server_authorized_ip_ranges[1]', 'MANY.*.api_server_access_profile.0.authorized_ip_ranges[1]'],
  ['MANY[*].disabled', '[for item in MANY[*] : !item.enabled]'],
  ['MANY.*.disabled[1]', '[for item in MANY[*] : !item.enabled][1]'],
  ['ONE.identity[*].user_assigned_identity_id', '[for item in ONE.identity : one(item.identity_ids)]'],
  ['ONE.default_node_pool[0].availability_zones', 'ONE.default_node_pool[0].zones'],
  ['ONE.default_node_pool[0].availability_zones.0', 'tolist(ONE.default_node_pool[0].zones).0'],
  ['element(ONE.default_node_pool[0].availability_zones, 1)', 'element(tolist(ONE.default_node_pool[0].zones), 1)'],
  ['ONE.prefix', 'tolist(ONE.ranges)[0]'],
  ['ONE.endpoints[0]', '(ONE.endpoint[*].service)[0]'],
  ['MANY[0].enable_pod_security_policy', 'false'],
  ['MANY[*].enable_pod_security_policy', '[for item in MANY[*] : false]'],
  ['ONE.default_node_pool[0].node_taints', '[]'],
  ['ONE.mode[0].name', '"v1"'],
  ['ONE.wrapper[0].id', 'ONE.id'],
  ['length(ONE.wrapper)', 'length([ONE])'],
  ['MANY[ONE.disabled ? 0 : 1].disabled', '!MANY[(!ONE.enabled) ? 0 : 1].enabled'],
  ['"é😀 ${ONE.prefix}"', '"é😀 ${tolist(ONE.ranges)[0]}"'],
  ['[for c in MANY : c.disabled]', '[for c in MANY : !c.enabled]'],
  ['one(ONE.role_based_access_control).enabled', 'ONE.role_based_access_control_enabled'],
  ['lookup(ONE.addon_profile[0].oms_agent[0], "enabled")', 'length(ONE.oms_agent) > 0'],
  ['[for r in ONE.role_based_access_control : r.enabled]', '[for r in [ONE] : r.role_based_access_control_enabled]'],
  ['ONE.kubelet_identity[0].user_assigned_identity_id', 'ONE.kubelet_identity[0].user_assigned_identity_id'],
])('%s becomes %s', async (before, after) => {
  expect(await rewriteReferences(renderLocal(before))).toBe(expandClusterNames(renderLocal(after)))
})

describe('a block held in a local', () => {
  test.each([
    [
      'ONE.default_node_pool[0]',
      'local.a.enable_auto_scaling',
      'ONE.default_node_pool[0]',
      'local.a.auto_scaling_enabled',
    ],
    [
      'ONE.default_node_pool[0].availability_zones',
      'local.a[0]',
      'ONE.default_node_pool[0].zones',
      'tolist(local.a)[0]',
    ],
    ['ONE.addon_profile[0].oms_agent', 'local.a[0].identity[0]', 'ONE.oms_agent', 'local.a[0].identity[0]'],
    ['ONE.addon_profile[0].oms_agent', 'local.a[0].enabled', 'ONE.oms_agent', 'length(ONE.oms_agent) > 0'],
    ['MANY[1].addon_profile[0]', 'local.a.azure_policy[0].enabled', 'MANY[1]', 'local.a.azure_policy_enabled'],
    ['ONE.addon_profile', 'local.a[0].azure_policy[0].enabled', '[ONE]', 'local.a[0].azure_policy_enabled'],
    ['ONE.addon_profile', 'local.a[*].oms_agent', '[ONE]', 'local.a[*].oms_agent'],
    ['ONE.addon_profile[0].oms_agent', 'local.a[0].workspace', 'ONE.oms_agent', 'try(local.a[0].workspace, null)'],
    ['ONE.wrapper', 'local.a[0].disabled', '[ONE]', '!local.a[0].enabled'],
  ])('%s, read as %s', async (localValue, reference, expectedLocalValue, expectedReference) => {
    const renderFile = (a, b) => `${renderLocal(a)}output "b" { value = ${b} }\n`
    expect(await rewriteReferences(renderFile(localValue, reference))).toBe(
      expandClusterNames(renderFile(expectedLocalValue, expectedReference)),
    )
  })

  test('keeps the removed attribute, to be reported, while another expression uses the whole block', async () => {
    const drafts = await createChangedDrafts(
      `${renderLocal('ONE.addon_profile[0]')}output "b" { value = [local.a.azure_policy[0].enabled, local.a] }`,
    )
    expect(drafts.map(({ path }) => path)).toEqual([['addon_profile'], ['azure_policy_enabled']])
  })
})

describe('a reference cannot be rewritten', () => {
  const listUnrewritablePaths = async (text, otherFiles = {}) =>
    (await createChangedDrafts(text, otherFiles))
      .filter(({ isUnrewritable }) => isUnrewritable)
      .map(({ path }) => path.join('.'))
  const moduleFiles = { 'm/main.tf': 'variable "given" {}\noutput "o" { value = var.given.private_link_enabled }' }

  test('where its source may be another value', async () => {
    const text = renderLocal('(var.on ? ONE : var.other).private_link_enabled')
    expect(await listUnrewritablePaths(text)).toEqual(['private_link_enabled'])
    expect(await rewriteReferences(text)).toBe(expandClusterNames(text))
  })

  test.each([
    '(var.on ? ONE : jsondecode("{}")).private_link_enabled',
    '(var.on ? ONE.identity[0] : ONE.kubelet_identity[0]).user_assigned_identity_id',
    'try((var.on ? ONE.addon_profile[0].oms_agent : [])[0].enabled, false)',
  ])('at %s', async (expression) => {
    expect(await listUnrewritablePaths(renderLocal(expression))).toHaveLength(1)
  })

  test('where another call passes the module something else', async () => {
    expect(
      await listUnrewritablePaths(
        renderModuleCall('a', './m', 'given = ONE') + renderModuleCall('b', './m', 'given = MANY[0]'),
        moduleFiles,
      ),
    ).toEqual([])
    expect(
      await listUnrewritablePaths(
        renderModuleCall('a', './m', 'given = ONE') + renderModuleCall('b', './m', 'given = var.x'),
        moduleFiles,
      ),
    ).toHaveLength(1)
  })

  test('where the steps that change lie in two modules', async () => {
    const module = { 'm/main.tf': 'variable "given" {}\noutput "o" { value = var.given.azure_policy[0].enabled }' }
    expect(await listUnrewritablePaths(renderModuleCall('a', './m', 'given = ONE.addon_profile[0]'), module)).toEqual([
      'addon_profile.azure_policy.enabled',
    ])
  })

  test('in an installed module', async () => {
    const manifest = {
      Modules: [{ Key: 'a', Source: 'registry.terraform.io/x/y/azurerm', Dir: '.terraform/modules/a' }],
    }
    const installed = {
      '.terraform/modules/modules.json': manifest,
      '.terraform/modules/a/main.tf': moduleFiles['m/main.tf'],
    }
    const text = renderModuleCall('a', 'x/y/azurerm', 'given = ONE')
    expect(await listUnrewritablePaths(text, installed)).toEqual(['private_link_enabled'])
    expect(await applyClusterChanges({ 'main.tf': CLUSTERS + expandClusterNames(text), ...installed })).toEqual({})
  })
})

test('a change that does not affect a reference returns the same draft', async () => {
  const drafts = await createChangedDrafts(
    `${renderLocal('ONE.kube_config[0]')}output "b" { value = nonsensitive(local.a.host) }`,
  )
  const changes = [
    createMoveChange('kube_config.other', 'x'),
    createMoveChange('kube', 'x'),
    { kind: 'nowSet', path: ['kube_config', 'host'] },
  ]
  for (const draft of drafts)
    expect([...changes, ...listClusterChanges()].reduce(applyReferenceChange, draft)).toBe(draft)
  expect(drafts.map(({ path, indexed }) => [path.join('.'), indexed])).toEqual([
    ['kube_config', [0]],
    ['kube_config.host', [0]],
  ])
})

test('replace_triggered_by stays a bare reference', async () => {
  const renderFile = (name) => `resource "terraform_data" "a" {\n lifecycle { replace_triggered_by = [ONE.${name}] }\n}`
  expect(await rewriteReferences(renderFile('disabled'))).toBe(expandClusterNames(renderFile('enabled')))
})

test('JSON stays JSON', async () => {
  const createDocument = (a, b, extraArguments = {}) => ({
    locals: { a: expandClusterNames(a) },
    output: { b: { value: expandClusterNames(b), ...extraArguments } },
  })
  const before = createDocument('"é" ${ONE["private_link_enabled"]} ${ONE.mode[0].name}', '${ONE.kube_config[0].host}')
  const after = createDocument('"é" ${ONE["private_cluster_enabled"]} ${"v1"}', '${ONE.kube_config[0].host}', {
    sensitive: true,
  })
  expect(await applyClusterChanges({ 'clusters.tf': CLUSTERS, 'main.tf.json': before })).toEqual({
    'main.tf.json': JSON.stringify(after, null, 2),
  })
})

test('a template keeps its meaning in a Terragrunt heredoc', async () => {
  const renderUnit = (value) =>
    expandClusterNames(`generate "o" {\n path = "o.tf"\n contents = <<EOT\noutput "o" { value = ${value} }\nEOT\n}\n`)
  expect(await applyClusterChanges({ 'main.tf': CLUSTERS, 'terragrunt.hcl': renderUnit('ONE.url') })).toEqual({
    'terragrunt.hcl': renderUnit('"https://$${ONE.fqdn}"'),
  })
})

describe('an attribute that becomes sensitive', () => {
  const HOST = 'ONE.kube_config[0].host'
  const renderOutput = (value, extraArguments = '') => `output "o" {\n  value = ${value}\n${extraArguments}}\n`
  const SENSITIVE_ARGUMENT = '  sensitive = true\n'

  test.each([
    [renderOutput(HOST), renderOutput(HOST, SENSITIVE_ARGUMENT)],
    [renderOutput(HOST).replaceAll('\n', '\r\n'), renderOutput(HOST, SENSITIVE_ARGUMENT).replaceAll('\n', '\r\n')],
    [`output "o" { value = ${HOST} }\n`, renderOutput(HOST, SENSITIVE_ARGUMENT)],
    [renderOutput(HOST, '  sensitive = false\n'), renderOutput(HOST, SENSITIVE_ARGUMENT)],
    [renderOutput(HOST, SENSITIVE_ARGUMENT), renderOutput(HOST, SENSITIVE_ARGUMENT)],
    [renderOutput(`nonsensitive(${HOST})`), renderOutput(`nonsensitive(${HOST})`)],
  ])('marks %j once', async (before, after) => {
    expect(await rewriteReferences(before)).toBe(expandClusterNames(after))
  })

  test.each([
    ['"https://${upper(local.a.host)}"', SENSITIVE_ARGUMENT],
    ['local.a', SENSITIVE_ARGUMENT],
    ['local.a.host == "" ? 1 : 2', SENSITIVE_ARGUMENT],
    ['local.a.name', ''],
    ['module.m.host', SENSITIVE_ARGUMENT],
    ['module.m', SENSITIVE_ARGUMENT],
    ['module.m.name', ''],
    ['local_file.f.content', SENSITIVE_ARGUMENT],
    ['local_file.f.filename', ''],
  ])('is propagated to %s', async (value, expectedArgument) => {
    const preamble = `${renderLocal(`{ host = ${HOST}, name = ONE.name }`)}${renderModuleCall('m', './m', 'given = local.a')}
resource "local_file" "f" {\n content = ${HOST}\n filename = "f"\n}\n`
    const module =
      'variable "given" {}\noutput "host" { value = var.given.host }\noutput "name" { value = var.given.name }'
    expect(await rewriteReferences(preamble + renderOutput(value), { 'm/main.tf': module })).toBe(
      expandClusterNames(preamble + renderOutput(value, expectedArgument)),
    )
  })
})
