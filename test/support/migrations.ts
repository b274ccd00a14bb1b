import path from 'node:path'
import { assessFiles } from './assess-files.ts'
import { renderVersionPin } from './clusters.ts'
import { PROVIDER_BLOCK } from './upgrades.ts'

export const SUBSCRIPTION_ID = '00000000-0000-0000-0000-000000000000'
export const PROVIDERS_ID = `/subscriptions/${SUBSCRIPTION_ID}/resourceGroups/shop/providers`

export const renderDashboard = (name = '"main"', extraArguments = '') => `resource "azurerm_dashboard" "main" {
  name                 = ${name}
  resource_group_name  = "shop"
  location             = "westeurope"
  dashboard_properties = jsonencode({ lenses = {} })
${extraArguments && `\n  ${extraArguments}\n`}}
`

export const getDashboardAttributes = (name = 'main') => ({
  id: `${PROVIDERS_ID}/Microsoft.Portal/dashboards/${name}`,
  name,
  resource_group_name: 'shop',
  location: 'westeurope',
  dashboard_properties: '{"lenses":{}}',
})

/** Each of `resources` is `[type, name, attributes, fields]`, where `fields` may have `module` and `index_key`. */
export function renderState(resources, terraformVersion = '1.9.0', registry = 'registry.terraform.io') {
  return JSON.stringify({
    ...{ version: 4, terraform_version: terraformVersion, serial: 1, lineage: 'test', outputs: {} },
    resources: resources.map(([type, name, attributes, { module, index_key } = {}]) => ({
      ...{ module, mode: 'managed', type, name, provider: `provider["${registry}/hashicorp/azurerm"]` },
      instances: [{ index_key, schema_version: 0, attributes }],
    })),
  })
}

/** Assesses `files`, pinned to `from`. `steps` has all files as they are after each patch. */
export async function migrateFiles(inputFiles, { from = '3.62.1', to = '4.74.0', ...options } = {}) {
  const files = { 'versions.tf': `${renderVersionPin(from)}\n${PROVIDER_BLOCK}`, ...inputFiles }
  const assessment = await assessFiles(files, { to, ...options })
  const patchSet = await assessment.patches()
  const steps = []
  for (const { changes } of patchSet.patches) {
    const texts = changes.map((change) => [path.relative(assessment.directory, change.path), change.after])
    steps.push({ ...(steps.at(-1) ?? files), ...Object.fromEntries(texts) })
  }
  const [{ verdict, remaining }] = patchSet.targets
  return { ...assessment, files, patchSet, steps, verdict, manual: remaining.map(({ manual }) => manual).join('\n') }
}
