import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { decodeLog } from '../../../src/matrix/explain/decode-log.ts'
import { explainText } from '../../../src/matrix/explain/match-entries.ts'
import { loadMatrix } from '../../../src/matrix/load.ts'

const matrix = await loadMatrix()
const describeBestMatch = (text) => {
  const [match] = explainText(text, matrix)
  return match && `${match.confidence} ${match.entry.id}`
}

const PROFILE_ERROR =
  'Error: Load balancer profile must specify one of ManagedOutboundIPs, OutboundIPPrefixes and OutboundIPs.'
const PROFILE_MATCH = 'likely invalid-load-balancer-profile-on-update'
const PANIC = 'panic: runtime error: invalid memory address or nil pointer dereference'
const POD_CIDR_ERROR = 'Error: `pod_cidr` and `azure` cannot be set together'
const ROTATION_ERROR = '`temporary_name_for_rotation` must be specified when updating any of the following properties'
const formatProviderLine = (version) => `\n+ provider registry.terraform.io/hashicorp/azurerm v${version}\n`
const formatResourceError = (type, text) =>
  `Error: Invalid\n\n  on main.tf line 9, in resource "azurerm_${type}" "a":\n\n${text}`
const formatUnsupportedArgument = (type, name) =>
  formatResourceError(type, `An argument named "${name}" is not expected here.`)
const formatReplacementPlan = (type) =>
  `-/+ resource "azurerm_${type}" "a" {\n  ~ id = "x"\n  - drain_timeout_in_minutes = 45 -> null # forces replacement`

test.each([
  ['retired-preview-api\r\n', 'exact retired-preview-api'],
  ['3.51.0/cluster/sku_tier', 'exact sku-tier-paid-removed'],
  ['schema/removed/azurerm_subnet.address_prefix', 'exact schema/removed/azurerm_subnet.address_prefix'],
  ['stale-start', 'possible maintenance-window-stale-start-date'],
  ['Error: the disk is full', undefined],
  [`${POD_CIDR_ERROR}.`, 'likely pod-cidr-left-in-state-blocks-switch-to-azure-cni'],
  [POD_CIDR_ERROR + formatProviderLine('2.20.0'), 'likely pod-cidr-with-azure-cni-rejected-only-at-apply'],
  [
    `${POD_CIDR_ERROR} unless specifying \`network_plugin_mode\` to \`overlay\`${formatProviderLine('3.61.0')}`,
    'likely overlay-with-pod-cidr-rejected',
  ],
  [PROFILE_ERROR + formatProviderLine('4.1.0'), 'possible invalid-load-balancer-profile-on-update'],
  [
    `${PANIC}\nStack trace from the terraform-provider-azurerm_v3.29.0_x5 plugin`,
    'possible public-network-access-nil-crash',
  ],
  [
    `${PANIC}\ncontainers.flattenKubernetesClusterDataSourceStorageProfile()${formatProviderLine('3.54.0')}`,
    'possible data-source-storage-profile-crash',
  ],
  [PANIC + formatProviderLine('2.20.0'), undefined],
  [
    "NoRegisteredProviderFound: API version '2022-03-02-preview' for type 'managedClusters'",
    'likely retired-preview-api',
  ],
  [
    `NoRegisteredProviderFound: API version '2023-03-02-preview' for type 'managedClusters'${formatProviderLine('3.100.0')}`,
    'likely trusted-access-retired-api-3x',
  ],
  [
    `NoRegisteredProviderFound: API version '2023-03-02-preview'${formatProviderLine('4.10.0')}`,
    'likely trusted-access-retired-api-4x',
  ],
  [`${ROTATION_ERROR} ["default_node_pool.0.name"]`, 'likely default-pool-resize-needs-temporary-name'],
  [`${ROTATION_ERROR} ["fips_enabled"]`, 'likely node-pool-change-needs-temporary-name'],
  [
    formatReplacementPlan('kubernetes_cluster') + formatProviderLine('4.1.0'),
    'likely drain-timeout-unset-replaces-cluster',
  ],
  [formatReplacementPlan('kubernetes_cluster_node_pool'), 'possible drain-timeout-unset-replaces-node-pool'],
  [
    formatResourceError('kubernetes_cluster', 'expected sku_tier to be one of ["Free" "Standard"]'),
    'likely sku-tier-paid-removed',
  ],
  [
    formatUnsupportedArgument('kubernetes_cluster', 'enable_auto_scaling'),
    'likely 4.0.0/cluster/default_node_pool.enable_auto_scaling',
  ],
  [
    formatUnsupportedArgument('kubernetes_cluster', 'sku_tier') + formatProviderLine('1.44.0'),
    'likely schema/not-yet-added/azurerm_kubernetes_cluster.sku_tier',
  ],
  [formatUnsupportedArgument('kubernetes_cluster', 'no_such_name'), undefined],
  [
    'The provider does not support resource type "azurerm_mariadb_server".',
    'likely schema/removed/azurerm_mariadb_server',
  ],
  [
    'Error: Invalid index\n 3: value = azurerm_kubernetes_cluster.a.network_profile[0].load_balancer_profile.0.effective_outbound_ips[0]\n\nThis value does not have any indices.',
    'likely effective-outbound-ips-is-a-set',
  ],
])('%#: finds $1', (text, expected) => {
  expect(describeBestMatch(text)).toBe(expected)
})

test.each([
  PANIC,
  'panic: interface conversion: interface {} is nil',
  'expected "name" to not be an empty string',
  'Unable to list provider registration status',
  'Code="UnmarshalError"',
])('a common phrase is never a likely match: %s', (text) => {
  expect(new Set(explainText(text, matrix).map(({ confidence }) => confidence))).toEqual(new Set(['possible']))
})

test('every entry matches each of its error fragments on its first affected release', () => {
  const unmatchedEntries = matrix
    .listEntries()
    .filter(({ id, errors, affects }) =>
      errors.some(
        (error) =>
          !explainText(error + formatProviderLine(affects[0].introduced), matrix).some(({ entry }) => entry.id === id),
      ),
    )
  expect(unmatchedEntries.map(({ id }) => id)).toEqual([])
})

describe('a saved log', () => {
  const margin = fc.constantFrom(
    '',
    '│ ',
    '| ',
    '> ',
    'Γöé ',
    'â”‚ ',
    '\x1b[31m│\x1b[0m \x1b[0m',
    '[31m│[0m ',
    '2025-02-21T09:15:02.1234567Z \x1b[31m│\x1b[0m ',
    'plan\tRun terraform apply\t2025-02-21T09:15:02.1234567Z ##[error]│ ',
    '[2025-02-21T09:15:02.123Z] │ ',
    '09:15:02.123 STDERR [prod/aks] terraform: │ ',
  )
  const encoding = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    (text) => Buffer.from(`log\n${text}`, 'utf16le'),
  )

  test('matches with any line prefix, width, line ending and encoding', () => {
    const property = fc.asyncProperty(
      margin,
      fc.integer({ min: 5, max: 90 }),
      fc.boolean(),
      encoding,
      async (prefix, width, isCrlf, encode) => {
        const lines = PROFILE_ERROR.match(new RegExp(`.{1,${width}}`, 'g')).map((line) => prefix + line)
        const bytes = encode(lines.join(isCrlf ? '\r\n' : '\n'))
        const chunks = await Array.fromAsync(decodeLog(Array.from(bytes, (byte) => Buffer.of(byte))))
        expect(describeBestMatch(chunks.join(''))).toBe(PROFILE_MATCH)
      },
    )
    return fc.assert(property, { seed: 1, numRuns: 300 })
  })

  test.each(['Error: other\n', 'Still creating...\n', 'x'])('matches at any offset in a long log of %j', (filler) => {
    const text = formatUnsupportedArgument('kubernetes_cluster_node_pool', 'enable_auto_scaling')
    const repeatToLength = (length) => filler.repeat(length / filler.length)
    for (let offset = 49_800; offset <= 50_000; offset += 40) {
      const log = `${repeatToLength(offset)}\n${text}\n${repeatToLength(1_200_000)}`
      expect(describeBestMatch(log)).toBe('likely 4.0.0/node_pool/enable_auto_scaling')
    }
  })

  test('matches inside the JSON of terraform -json', () => {
    const line = JSON.stringify({
      detail: formatUnsupportedArgument('kubernetes_cluster_node_pool', 'enable_auto_scaling'),
    })
    expect(describeBestMatch(line)).toBe('likely 4.0.0/node_pool/enable_auto_scaling')
  })

  test('never throws on random input, and never echoes it', () => {
    const fragment = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom(
        PANIC,
        '# forces replacement',
        'azurerm_canary.',
        'An argument named "',
        'canary',
        '"',
        '\x1b[',
        '\n',
      ),
      fc.constantFrom(
        'in resource "azurerm_subnet" ',
        'does not support data source "canary"',
        'expected ',
        ' to be one of',
      ),
    )
    const property = fc.property(fc.array(fragment, { maxLength: 30 }), (fragments) => {
      expect(JSON.stringify(explainText(fragments.join(''), matrix))).not.toContain('canary')
    })
    return fc.assert(property, { seed: 2, numRuns: 300 })
  })

  test.each(['a', '\t', '\x1b]', '\x1b[1;', 'expected', 'azurerm_', '~a=#forces replacement', '12:00:0'])(
    'parses a megabyte of %j',
    (filler) => {
      expect(describeBestMatch(`${PROFILE_ERROR}\n${filler.repeat(1e6 / filler.length)}`)).toBe(PROFILE_MATCH)
    },
  )
})
