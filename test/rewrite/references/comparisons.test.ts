import { expect, test } from 'vitest'
import { renderClusterBlock, upgradeFiles } from '../../support/upgrades.ts'

test('a comparison with a mapped enum attribute keeps its result', async () => {
  const renderLocals = (tier) => `locals {
  cluster = azurerm_kubernetes_cluster.shop
  alerts  = azurerm_kubernetes_cluster.shop.sku_tier == "${tier}" ? 1 : 0
  is_free = "${tier}" != local.cluster.sku_tier
  other   = local.cluster.name == "Paid"
}
`
  const before = { 'main.tf': renderClusterBlock('  sku_tier = "Paid"'), 'locals.tf': renderLocals('Paid') }
  const { files } = await upgradeFiles(before, '3.42.0', '4.74.0')
  expect(files['locals.tf']).toBe(renderLocals('Standard'))
})
