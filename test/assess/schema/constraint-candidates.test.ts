import { expect, test } from 'vitest'
import { createResourceDrafts } from '../../../src/assess/create-drafts.ts'
import { assessReleaseRange } from '../../../src/assess/release-range.ts'
import { createSingleReleaseRange, isReleaseInRange, parseOrdinal } from '../../../src/versions/ordinal.ts'
import { assessFiles } from '../../support/assess-files.ts'

// Edits in several releases rename or move these arguments, so each draft has other constraints to check.
const CLUSTER = `
resource "azurerm_kubernetes_cluster" "a" {
  name                            = "a"
  sku_tier                        = "Paid"
  automatic_channel_upgrade       = "weekly"
  api_server_authorized_ip_ranges = ["office"]

  default_node_pool {
    name                = "a"
    type                = "AvailabilitySet"
    enable_auto_scaling = true
  }
}
`

test('the constraints that later drafts reuse give the same matches as each release assessed alone', async () => {
  const { project } = await assessFiles({ 'main.tf': CLUSTER }, { from: '2.99.0' })
  const current = parseOrdinal('2.99.0')
  const [draft] = createResourceDrafts([{ root: project.workspace.roots[0], current }])
  const listMatches = (range) =>
    assessReleaseRange(project.matrix, draft, { current, oldest: current, range }).ruleMatches.filter(({ entry }) =>
      /^schema\/(invalid-value|conflict|exactly-one|required-with)\//.test(entry.id),
    )
  const listLabels = (matches) => matches.map(({ entry, impact }) => `${entry.id} ${impact}`).sort()
  const rangeMatches = listMatches({ from: current, until: parseOrdinal('6.0.0') })

  expect(rangeMatches.map(({ paths }) => paths[0])).toEqual(
    expect.arrayContaining(['automatic_upgrade_channel', 'api_server_access_profile.authorized_ip_ranges']),
  )
  for (const release of ['2.99.0', '3.0.0', '3.51.0', '3.117.0', '4.0.0', '4.74.0', '5.0.0'].map(parseOrdinal))
    expect(listLabels(rangeMatches.filter(({ range }) => isReleaseInRange(range, release)))).toEqual(
      listLabels(listMatches(createSingleReleaseRange(release))),
    )
})
