import { expect, test } from 'vitest'
import { renderClusterBlock, upgradeFiles } from '../../support/upgrades.ts'

const createVariables = (tier) => `variable "is_live" {
  default = false
}

variable "tier" {
  default = "Free"

  validation {
    condition     = contains(["Free", "${tier}"], var.tier)
    error_message = "No such tier."
  }
}
`

test.each([
  [
    'a branch',
    (tier) => ({
      'main.tf': renderClusterBlock(`  sku_tier = var.is_live ? "${tier}" : "Free"`),
      'v.tf': createVariables('Other'),
    }),
  ],
  [
    'a validation rule',
    (tier) => ({ 'main.tf': renderClusterBlock('  sku_tier = var.tier'), 'v.tf': createVariables(tier) }),
  ],
])('an obsolete enum value in %s that no instance uses is patched without a finding', async (_label, createFiles) => {
  const { files, root, patches } = await upgradeFiles(createFiles('Paid'), '3.42.0', '3.117.1')
  expect(root.findings.map(({ id }) => id)).not.toContain('sku-tier-paid-removed')
  expect(files).toMatchObject(createFiles('Standard'))
  expect((await patches()).patches[0].text).toContain('[sku-tier-paid-removed]')
})
