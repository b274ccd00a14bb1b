import { describe, expect, test } from 'vitest'
import { parseCatalogProvider } from '../../../src/providers.ts'
import { suggestPatch } from '../../../src/report/comment/patch-command.ts'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { createProviderPins } from '../../support/companions.ts'

const createFiles = (name, constraint, configuration) => ({
  'versions.tf': `${createProviderPins({ azurerm: '4.74.0', [name]: constraint })}provider "azurerm" {
  subscription_id = "00000000-0000-0000-0000-000000000000"
  features {}
}\n`,
  'main.tf': configuration,
})

/** `before` and `after` are each a constraint and a configuration. Returns the verdict and the blocking ids. */
async function summarizeChange(name, before, [constraint, configuration = before[1]], options = {}) {
  const change = await assessCommittedChange(
    createFiles(name, ...before),
    createFiles(name, constraint, configuration),
    options,
  )
  return [...new Set(change.summary.split(' '))].join(' ')
}

describe('helm', () => {
  const createRelease = (body, name = 'app') =>
    `resource "helm_release" "app" {\n name = "${name}"\n chart = "app"\n ${body}\n}\n`
  const BLOCKS = createRelease('set {\n name = "a"\n value = 1\n}')
  const ARGUMENTS = createRelease('set = [{ name = "a", value = 1 }]')
  const withOutput = (value) => `${ARGUMENTS}output "value" { value = ${value} }`

  test.each([
    ['2.17.0', BLOCKS, 'safe'],
    ['3.1.2', BLOCKS, 'unsafe'],
    ['3.1.2', ARGUMENTS, 'safe'],
    ['2.17.0', BLOCKS.replace('name = "app"', 'name = "other"'), 'unsafe'],
  ])('a root without azurerm is judged on %s (case %#)', async (version, configuration, expectedVerdict) => {
    const renderRoot = (helm, text) => ({ 'charts/main.tf': createProviderPins({ helm, kubernetes: '2.38.0' }) + text })
    const { report } = await assessCommittedChange(
      { 'aks/main.tf': createProviderPins({ azurerm: '4.74.0' }), ...renderRoot('2.17.0', BLOCKS) },
      renderRoot(version, configuration),
    )
    expect(report.roots.map(({ path, candidates }) => [path, candidates[0].verdict])).toEqual([
      ['aks', 'safe'],
      ['charts', expectedVerdict],
    ])
    const lacksEdit = version === '3.1.2' && expectedVerdict === 'unsafe'
    if (lacksEdit) expect(suggestPatch(report)).toMatchObject({ provider: 'helm', to: version, roots: ['charts'] })
  })

  test.each([
    ['the pin alone', ['3.1.2'], 'unsafe helm/value-blocks'],
    ['the pin and the syntax', ['3.1.2', ARGUMENTS], 'safe'],
    ['a constraint and the syntax', ['~> 3.0', ARGUMENTS], 'safe'],
    ['the syntax alone', ['2.17.0', ARGUMENTS], 'unsafe schema/not-an-argument/helm_release.set'],
    ['a release that misreads state', ['3.0.0', ARGUMENTS], 'unsafe helm/values-in-old-state'],
    ['an index on metadata', ['3.1.2', withOutput('helm_release.app.metadata[0].name')], 'unsafe helm/metadata-object'],
    [
      'a loop over metadata',
      ['3.1.2', withOutput('[for m in helm_release.app.metadata : m.name]')],
      'unsafe helm/metadata-object',
    ],
    [
      'metadata as an object',
      ['3.1.2', withOutput('[helm_release.app.metadata.name, helm_release.app.metadata]')],
      'safe',
    ],
    [
      'an item with no name',
      ['3.1.2', createRelease('set = [{ value = 1 }]')],
      'unsafe schema/required/helm_release.set.name',
    ],
    [
      'a list for an object',
      ['3.1.2', createRelease('postrender = [{ binary_path = "a" }]')],
      'unsafe schema/needs-object/helm_release.postrender',
    ],
    ['a major with no catalog', ['4.0.0'], 'needs-review uncatalogued-provider'],
    ['a pin with no upper bound', ['>= 3.1', ARGUMENTS], 'needs-review uncatalogued-provider'],
    ['a new major past the listed releases', ['3.99.0', ARGUMENTS], 'needs-review newer-than-matrix'],
    ['a changed value', ['2.17.0', BLOCKS.replace('= 1', '= 2')], 'safe'],
    ['a changed name', ['2.17.0', BLOCKS.replace('name = "app"', 'name = "web"')], 'unsafe resource-replaced'],
  ])('from 2.17.0: %s', async (_, after, expected) => {
    expect(await summarizeChange('helm', ['2.17.0', BLOCKS], after)).toBe(expected)
  })

  test.each([
    ['a changed name', ['3.1.2', ARGUMENTS], ['3.1.2', createRelease('', 'web')], 'unsafe resource-replaced'],
    ['a move within the major', ['3.1.2', ARGUMENTS], ['3.99.0'], 'safe'],
    ['a move to an earlier major', ['3.1.2', ARGUMENTS], ['2.17.0', BLOCKS], 'needs-review earlier-major'],
    ['a lower bound that moves to the next major', ['>= 2.0', BLOCKS], ['>= 3.0'], 'unsafe helm/value-blocks'],
    ['state that is too old', ['2.8.0', BLOCKS], ['3.1.2', ARGUMENTS], 'unsafe helm/state-version-0'],
    ['a fault that the base already has', ['>= 2.0', BLOCKS], ['>= 2.0', `# A comment.\n${BLOCKS}`], 'safe'],
  ])('%s', async (_, before, after, expected) => {
    expect(await summarizeChange('helm', before, after)).toBe(expected)
  })

  test('a lock file that moves within an open pin is judged', async () => {
    const createLock = (version) => ({
      '.terraform.lock.hcl': `provider "registry.terraform.io/hashicorp/helm" {\n  version = "${version}"\n}\n`,
    })
    const before = { ...createFiles('helm', '>= 2.0', BLOCKS), ...createLock('2.17.0') }
    const { summary, blockers } = await assessCommittedChange(before, createLock('3.1.2'))
    expect(summary).toBe('unsafe helm/value-blocks')
    expect(blockers[0].manual).toBe('Make the edit that aks-upgrade patch --provider helm writes.')
  })

  test('--provider makes --from refer to helm', async () => {
    const options = { from: '2.8.0', project: { provider: parseCatalogProvider('helm') } }
    expect(await summarizeChange('helm', ['~> 2.0', BLOCKS], ['3.1.2', ARGUMENTS], options)).toBe(
      'unsafe helm/state-version-0',
    )
  })
})

describe('azuread', () => {
  const createAssignment = (principalId) => `
resource "azuread_group" "admins" {
  display_name     = "admins"
  security_enabled = true
}
resource "azurerm_role_assignment" "admins" {
  scope                = "/subscriptions/00000000-0000-0000-0000-000000000000"
  role_definition_name = "Reader"
  principal_id         = ${principalId}
}`
  const createPassword = (argument, principalId) => `
resource "azuread_application" "app" { display_name = "app" }
resource "azuread_service_principal" "app" { ${argument} = azuread_application.app.${argument} }
resource "azuread_service_principal_password" "app" { service_principal_id = azuread_service_principal.app.${principalId} }`
  const BY_ID = createAssignment('azuread_group.admins.id')
  const BY_OBJECT_ID = createAssignment('azuread_group.admins.object_id')
  const OLD_PASSWORD = createPassword('application_id', 'object_id')

  test.each([
    ['the pin alone', BY_ID, ['3.8.0'], 'unsafe azuread/id-path'],
    ['the pin and the edit', BY_ID, ['3.8.0', BY_OBJECT_ID], 'safe'],
    ['the edit before the pin', BY_ID, ['2.53.1', BY_OBJECT_ID], 'safe'],
    ['the pin after the edit', BY_OBJECT_ID, ['3.8.0'], 'safe'],
    [
      'another principal',
      BY_ID,
      ['3.8.0', createAssignment('azuread_group.admins.mail')],
      'needs-review unjudged-change',
    ],
    ['a group renamed in place', BY_ID, ['2.53.1', BY_ID.replace('= "admins"', '= "owners"')], 'safe'],
    ['the opposite edit', OLD_PASSWORD, ['3.8.0', createPassword('client_id', 'id')], 'safe'],
    [
      'no opposite edit',
      OLD_PASSWORD,
      ['3.8.0', createPassword('client_id', 'object_id')],
      'unsafe azuread/service-principal-id-path',
    ],
    ['no rename', OLD_PASSWORD, ['3.8.0', createPassword('application_id', 'id')], 'unsafe azuread/client-id'],
  ])('from 2.53.1: %s', async (_, configuration, after, expected) => {
    expect(await summarizeChange('azuread', ['2.53.1', configuration], after)).toBe(expected)
  })

  test('a move from a major before the catalog needs review', async () => {
    expect(await summarizeChange('azuread', ['1.6.0', BY_OBJECT_ID], ['2.53.1'])).toBe(
      'needs-review uncatalogued-provider',
    )
  })
})

describe('kubernetes', () => {
  const NAMESPACE = 'resource "kubernetes_namespace" "app" {\n metadata { name = "app" }\n}\n'
  const RENAMED = NAMESPACE.replace('namespace', 'namespace_v1')
  const MOVED = `${RENAMED}moved {\n from = kubernetes_namespace.app\n to = kubernetes_namespace_v1.app\n}`
  const IMPORTED = `${RENAMED}import {\n to = kubernetes_namespace_v1.app\n id = "app"\n}
removed {\n from = kubernetes_namespace.app\n lifecycle { destroy = false }\n}`
  const createConfigMap = (value, isImmutable) =>
    `resource "kubernetes_config_map" "app" {\n metadata { name = "app" }\n immutable = ${isImmutable}\n data = { a = "${value}" }\n}`
  const createManifest = (kind) => `resource "kubernetes_manifest" "app" { manifest = { kind = "${kind}" } }`
  const POLICY = 'resource "kubernetes_pod_security_policy" "app" {}'

  test.each([
    ['the pin alone', NAMESPACE, NAMESPACE, 'safe'],
    ['a renamed type', NAMESPACE, RENAMED, 'unsafe resource-deleted'],
    ['a moved block between types', NAMESPACE, MOVED, 'unsafe moved-to-other-type'],
    ['a removed and an import block', NAMESPACE, IMPORTED, 'safe'],
    ['another name', NAMESPACE, NAMESPACE.replace('name = "app"', 'name = "web"'), 'unsafe resource-replaced'],
    ['data of a mutable config map', createConfigMap(1, false), createConfigMap(2, false), 'safe'],
    ['data of an immutable config map', createConfigMap(1, true), createConfigMap(2, true), 'unsafe resource-replaced'],
    ['a type with no replacement facts', createManifest('A'), createManifest('B'), 'needs-review unjudged-change'],
    ['a removed type', POLICY, POLICY, 'unsafe schema/removed/kubernetes_pod_security_policy'],
  ])('from 2.38.0 to 3.1.0: %s', async (_, before, after, expected) => {
    expect(await summarizeChange('kubernetes', ['2.38.0', before], ['3.1.0', after])).toBe(expected)
  })
})
