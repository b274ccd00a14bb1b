import { delimiter, dirname } from 'node:path'
import { expect, test } from 'vitest'
import { resolveProgram } from '../../support/toolchain.ts'
import {
  createTrialFixture,
  formatChanges,
  renderStateFile,
  RESOURCE_GROUP_ID,
  stubEnvironmentVariables,
} from '../support.ts'

const DISABLED_LIFECYCLE = 'lifecycle { enabled = false }'
const renderResourceGroup = (label, name, extraLines = '') =>
  `resource "azurerm_resource_group" "${label}" {\n name = ${name}\n location = "westeurope"\n ${extraLines}\n}\n`
const DISABLED_MODULE_CALL = `module "off" {\n source = "./off"\n ${DISABLED_LIFECYCLE}\n}\n`

test('OpenTofu is chosen over Terraform, plans nothing for a disabled block, and reads it as null', async () => {
  const name = 'azurerm_resource_group.off == null && random_pet.off == null && module.off == null ? "shop" : "other"'
  const { run } = await createTrialFixture(
    {
      'main.tf': `${renderResourceGroup('shop', name)}${renderResourceGroup('off', '"off"', DISABLED_LIFECYCLE)}${DISABLED_MODULE_CALL}resource "random_pet" "off" {\n${DISABLED_LIFECYCLE}\n}\n`,
      'off/main.tf': renderResourceGroup('inner', '"inner"'),
      'terraform.tfstate': renderStateFile({
        'azurerm_resource_group.shop': { id: RESOURCE_GROUP_ID, name: 'shop', location: 'westeurope', tags: {} },
      }),
    },
    { azurerm: ['4.59.0', '4.74.0'] },
  )
  stubEnvironmentVariables({ PATH: `${process.env.PATH}${delimiter}${dirname(resolveProgram('tofu'))}` })
  const result = await run('4.59.0', '4.74.0')
  expect([result.outcome, formatChanges(result.pendingChanges)]).toEqual(['passed', []])
})
