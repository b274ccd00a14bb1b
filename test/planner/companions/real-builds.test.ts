import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { parseCatalogProvider } from '../../../src/providers.ts'
import { openOfflineAccount } from '../../../src/trial/offline/account.ts'
import { isBlockingFinding } from '../../../src/verdict/impact.ts'
import { assessFiles } from '../../support/assess-files.ts'
import { createProviderPins } from '../../support/companions.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { createTerraformEnv } from '../../support/toolchain.ts'

const APPLICATION_UUID = '11111111-1111-1111-1111-111111111111'

/** Runs Terraform on `files` behind the proxy of an offline trial, with no refresh, and returns the plan. */
async function createPlan(files, providers, state) {
  const directory = createTemporaryDirectory({ ...files, ...(state && { 'terraform.tfstate': JSON.stringify(state) }) })
  const toolchainEnv = createTerraformEnv({ azurerm: [], providers })
  const account = await openOfflineAccount(createTemporaryDirectory(), { ...process.env, ...toolchainEnv })
  onTestFinished(() => account.close())
  const runTerraform = execa({ cwd: directory, env: account.env, extendEnv: false })
  await runTerraform`terraform init -input=false`
  await runTerraform`terraform plan -input=false -refresh=false -out=plan`
  return JSON.parse((await runTerraform`terraform show -json plan`).stdout)
}

/** Returns the state that applying `plan` leaves, given the computed attributes by address. */
function createState(plan, computedAttributes) {
  const resources = plan.planned_values.root_module.resources.map(
    ({ address, mode, type, name, provider_name, schema_version, values }) => ({
      ...{ mode, type, name, provider: `provider["${provider_name}"]` },
      instances: [{ schema_version, attributes: { ...values, ...computedAttributes[address] } }],
    }),
  )
  return { version: 4, terraform_version: '1.15.5', serial: 1, lineage: 'example', resources }
}

/** Deploys `files` on `from`, patches them to `to`, and returns the plans before and after. */
async function planUpgrade(name, [from, to], configurationFiles, computedAttributes, refreshState = (state) => state) {
  const files = { ...configurationFiles, 'versions.tf': createProviderPins({ [name]: from }) }
  const providers = { [name]: [from, to] }
  const oldPlan = await createPlan(files, providers)
  const state = createState(oldPlan, computedAttributes)
  const { root, edited } = await assessFiles(
    { ...files, 'terraform.tfstate': JSON.stringify(state) },
    { to, project: { provider: parseCatalogProvider(name) } },
  )
  expect(root.findings.filter(isBlockingFinding)).toEqual([])
  const plan = await createPlan(await edited(), providers, refreshState(structuredClone(state)))
  expect(plan.configuration.provider_config[name].version_constraint).toBe(to)
  const actions = Object.fromEntries(
    plan.resource_changes.map(({ address, change }) => [address, change.actions.join()]),
  )
  return { verdict: root.candidates[0].verdict, actions, oldPlan, plan }
}

test('helm 3 updates a patched release in place, with the same settings', async () => {
  const configuration = `
variable "settings" { default = { "image.tag" = "1.2", replicaCount = 2 } }
variable "uses_login" { default = false }

provider "helm" {
  kubernetes {
    host = "https://127.0.0.1:1"
    dynamic "exec" {
      for_each = var.uses_login ? [1] : []
      content {
        api_version = "client.authentication.k8s.io/v1beta1"
        command     = "kubelogin"
      }
    }
  }
  experiments {
    manifest = false
  }
}

resource "helm_release" "app" {
  name  = "app"
  chart = "./chart"

  set {
    name  = "crds.enabled"
    value = true
  }
  dynamic "set" {
    for_each = var.settings
    content {
      name  = set.key
      value = set.value
      type  = "string"
    }
  }
  set_list {
    name  = "zones"
    value = ["1", "2"]
  }
  set_sensitive {
    name  = "auth.password"
    value = "example"
  }
}

locals { metadata = helm_release.app.metadata }
output "revisions" {
  value = [helm_release.app.metadata[0].revision, local.metadata.0.revision, one(helm_release.app.metadata).revision]
}
`
  const metadata = [{ name: 'app', namespace: 'default', revision: 1, chart: 'app', version: '1.0.0', values: '{}' }]
  const { verdict, actions, oldPlan, plan } = await planUpgrade(
    'helm',
    ['2.17.0', '3.1.2'],
    { 'main.tf': configuration, 'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n' },
    { 'helm_release.app': { id: 'app', metadata } },
  )
  const listSettings = ({ resource_changes: [{ change }] }) =>
    ['set', 'set_list', 'set_sensitive']
      .flatMap((name) => change.after[name].map((item) => `${name} ${item.name}=${item.value} ${item.type ?? ''}`))
      .sort()
  expect(verdict).toBe('safe-with-edits')
  expect(actions).toEqual({ 'helm_release.app': 'update' })
  expect(listSettings(plan)).toHaveLength(5)
  expect(listSettings(plan)).toEqual(listSettings(oldPlan))
})

test('azuread 3 replaces nothing that is patched, and the outputs keep their values', async () => {
  const [clientId, principalId, groupId] = ['2', '3', '4'].map((digit) => APPLICATION_UUID.replaceAll('1', digit))
  const configuration = `
resource "azuread_application" "app" { display_name = "app" }
resource "azuread_service_principal" "app" { application_id = azuread_application.app.application_id }
resource "azuread_application_password" "app" { application_object_id = azuread_application.app.object_id }
resource "azuread_service_principal_password" "by_id" { service_principal_id = azuread_service_principal.app.id }
resource "azuread_service_principal_password" "by_object_id" {
  service_principal_id = azuread_service_principal.app.object_id
}
resource "azuread_service_principal_password" "by_local" { service_principal_id = local.principal_id }
locals { principal_id = azuread_service_principal.app.id }

resource "azuread_group" "operators" {
  display_name            = "operators"
  security_enabled        = true
  prevent_duplicate_names = false
}
resource "azuread_group_member" "app" {
  group_object_id  = azuread_group.operators.id
  member_object_id = local.principal_id
}
output "ids" { value = [azuread_group.operators.id, azuread_application.app.application_id] }
`
  const password = { id: `${principalId}/password/${groupId}`, key_id: groupId, service_principal_id: principalId }
  const clientIds = { application_id: clientId, client_id: clientId }
  const applicationId = `/applications/${APPLICATION_UUID}`
  const computedAttributes = {
    'azuread_application.app': { id: applicationId, object_id: APPLICATION_UUID, ...clientIds },
    'azuread_service_principal.app': { id: principalId, object_id: principalId, ...clientIds },
    'azuread_application_password.app': {
      id: `${APPLICATION_UUID}/password/${groupId}`,
      application_id: applicationId,
      application_object_id: APPLICATION_UUID,
    },
    'azuread_service_principal_password.by_id': password,
    'azuread_service_principal_password.by_object_id': password,
    'azuread_service_principal_password.by_local': password,
    'azuread_group.operators': { id: groupId, object_id: groupId },
    'azuread_group_member.app': {
      id: `${groupId}/member/${principalId}`,
      group_object_id: groupId,
      member_object_id: principalId,
    },
  }
  // A refresh by azuread 3 stores service_principal_id as a path.
  const refreshState = (state) =>
    JSON.parse(JSON.stringify(state).replaceAll('"service_principal_id":"', '$&/servicePrincipals/'))
  const { verdict, actions, plan } = await planUpgrade(
    'azuread',
    ['2.53.1', '3.8.0'],
    { 'main.tf': configuration },
    computedAttributes,
    refreshState,
  )
  expect(verdict).toBe('safe-with-edits')
  expect(Object.keys(actions).sort()).toEqual(Object.keys(computedAttributes).sort())
  expect(Object.entries(actions).filter(([, action]) => /create|delete/.test(action))).toEqual([])
  expect(plan.planned_values.outputs.ids.value).toEqual([groupId, clientId])
})

test('kubernetes 3 plans no change once the pin has moved', async () => {
  const configuration = `
provider "kubernetes" { host = "https://127.0.0.1:1" }
resource "kubernetes_namespace" "orders" {
  metadata { name = "orders" }
}
`
  const metadata = [{ name: 'orders', generation: 0, resource_version: '1', uid: APPLICATION_UUID }]
  const { verdict, actions } = await planUpgrade(
    'kubernetes',
    ['2.38.0', '3.1.0'],
    { 'main.tf': configuration },
    { 'kubernetes_namespace.orders': { id: 'orders', metadata } },
  )
  expect(verdict).toBe('safe')
  expect(actions).toEqual({ 'kubernetes_namespace.orders': 'no-op' })
})
