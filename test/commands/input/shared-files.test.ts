import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { ROOT_CONFIGURATION, UPGRADE_ARGS } from './support.ts'

const SHARED_CONFIGURATION = `${ROOT_CONFIGURATION.replace('"Basic"', 'var.sku')}variable "sku" {}\n`
const OUTPUT_BLOCK = 'output "scales" {\n  value = azurerm_kubernetes_cluster_node_pool.web.enable_auto_scaling\n}\n'

const readFile = (cwd, name) => fs.readFileSync(join(cwd, name), 'utf8')

test('a file that is linked into two roots gets one edit that is valid for both', async () => {
  const cwd = createTemporaryDirectory({
    'shared/cluster.tf': SHARED_CONFIGURATION,
    'dev/main.tf': OUTPUT_BLOCK,
    'dev/terraform.tfvars': 'sku = "basic"\n',
    'prod/main.tf': OUTPUT_BLOCK,
  })
  for (const root of ['dev', 'prod']) fs.symlinkSync('../shared/cluster.tf', join(cwd, root, 'cluster.tf'))
  expect(await runCli(['patch', ...UPGRADE_ARGS, '--apply'], { cwd })).toMatchObject({ exitCode: 0, stderr: '' })
  expect(readFile(cwd, 'shared/cluster.tf')).toContain('lower(var.sku)')
  for (const root of ['dev', 'prod']) expect(readFile(cwd, `${root}/main.tf`)).toContain('web.auto_scaling_enabled')
})

test('a source of two Terragrunt units gets one edit that is valid for both', async () => {
  const renderUnit = (inputs) => `terraform {\n  source = "../module"\n}\ninputs = { ${inputs} }\n`
  const cwd = createTemporaryDirectory({
    'module/main.tf': SHARED_CONFIGURATION + OUTPUT_BLOCK,
    'dev/terragrunt.hcl': renderUnit('sku = "basic"'),
    'prod/terragrunt.hcl': renderUnit(''),
  })
  expect(await runCli(['patch', ...UPGRADE_ARGS, '--apply'], { cwd })).toMatchObject({ exitCode: 0, stderr: '' })
  expect(readFile(cwd, 'module/main.tf')).toContain('lower(var.sku)')
  expect(readFile(cwd, 'module/main.tf')).toContain('web.auto_scaling_enabled')
})
