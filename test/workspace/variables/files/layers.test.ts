import { expect, test } from 'vitest'
import { renderClusterBlock, upgradeFiles } from '../../../support/upgrades.ts'
import { evaluateInRoot, loadFirstRoot, RESOURCE_GROUP_BLOCK } from '../../fixtures.ts'

const renderRoot = (settings) =>
  RESOURCE_GROUP_BLOCK + ['tier', 'zone', 'size'].map((name) => `variable "${name}" { ${settings} }\n`).join('')

async function summarizeEnvironments(files, settings = 'default = "-"') {
  const root = await loadFirstRoot({ 'main.tf': renderRoot(settings), ...files })
  const getValues = (environment) => evaluateInRoot(root, '"${var.tier}${var.zone}${var.size}"', { environment })
  return Object.fromEntries(root.environments.map((environment) => [environment.name, getValues(environment)]))
}

const STAGES = { 'env/dev.tfvars': 'tier = "d"', 'env/prod.tfvars': 'tier = "p"' }

test('combines each stage with each region, after the common file', async () => {
  const files = {
    ...STAGES,
    'common.tfvars': 'size = "c"',
    'region/weu.tfvars': 'zone = "w"',
    'region/eus.tfvars': 'zone = "e"',
  }
  expect(await summarizeEnvironments(files, '')).toEqual({
    'dev/eus': 'dec',
    'dev/weu': 'dwc',
    'prod/eus': 'pec',
    'prod/weu': 'pwc',
  })
})

test('keeps a layer that can be deployed alone', async () => {
  const files = { 'prod.tfvars': 'tier = "p"', 'westeurope.tfvars': 'zone = "w"' }
  expect(await summarizeEnvironments(files)).toEqual({ prod: 'p--', westeurope: '-w-', 'prod/westeurope': 'pw-' })
})

test('combines a third directory of alternatives', async () => {
  const files = {
    'env/prod.tfvars': 'tier = "p"',
    'region/weu.tfvars': 'zone = "w"',
    'size/s.tfvars': 'size = "s"',
    'size/l.tfvars': 'size = "l"',
  }
  expect(await summarizeEnvironments(files, '')).toEqual({ 'prod/l/weu': 'pwl', 'prod/s/weu': 'pws' })
})

test('does not combine files that set the same variables', async () => {
  const files = { 'prod.tfvars': 'tier = "p"', 'eastus.tfvars': 'tier = "e"' }
  expect(await summarizeEnvironments(files)).toEqual({ prod: 'p--', eastus: 'e--' })
})

test('reports a gap for too many combinations', async () => {
  const files = Array.from({ length: 11 }, (_, index) => [
    [`env/dev${index}.tfvars`, `tier = "${index}"`],
    [`region/r${index}.tfvars`, `zone = "${index}"`],
  ])
  const root = await loadFirstRoot({ 'main.tf': renderRoot(''), ...Object.fromEntries(files.flat()) })
  expect(root.gaps).toMatchObject([{ kind: 'unevaluated-values', reason: expect.stringContaining('limit of 100') }])
})

test('finds a hazard that needs a stage and a region', async () => {
  const cluster = renderClusterBlock('', {
    pool: 'type = var.legacy && var.zone == "w" ? "AvailabilitySet" : "VirtualMachineScaleSets"',
  })
  const { verdict } = await upgradeFiles(
    {
      'main.tf': `variable "legacy" { default = false }\nvariable "zone" { default = "" }\n${cluster}`,
      'env/prod.tfvars': 'legacy = true',
      'region/weu.tfvars': 'zone = "w"',
    },
    '3.117.0',
    '4.74.0',
  )
  expect(verdict).toBe('unsafe')
})
