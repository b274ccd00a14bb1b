import { afterEach, expect, test, vi } from 'vitest'
import { assessCommittedChange } from '../support/assess-change.ts'
import { assessFiles } from '../support/assess-files.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { createTemporaryDirectory } from '../support/directories.ts'
import { stubTerraformEnv } from '../support/toolchain.ts'
import { PROVIDER_BLOCK, renderClusterBlock } from '../support/upgrades.ts'

afterEach(() => vi.unstubAllEnvs())

const PROFILE = 'node_provisioning_profile {\nmode = "Manual"\n}'
const createRoot = (version, extraBody = '') => ({
  'main.tf': renderVersionPin(version) + PROVIDER_BLOCK + renderClusterBlock(extraBody),
})
const listBlockerIds = ({ findings, candidates }) =>
  findings
    .filter(({ key, impact }) => impact === 'needs-review' && candidates[0].findings.includes(key))
    .map(({ id }) => id)

test.each(['4.70.0', '>= 4.70, <= 4.72'])('--to %s needs review when nothing in it can be installed', async (to) => {
  stubTerraformEnv({ azurerm: ['4.59.0'] })
  const { root, patches } = await assessFiles(createRoot('4.59.0'), { to, trial: 'offline' })
  expect([root.recommendation, root.candidates[0].verdict]).toEqual([null, 'needs-review'])
  expect(listBlockerIds(root)).toEqual(['missing-plan'])
  expect(await patches()).toMatchObject({ isSafe: false, targets: [{ remaining: [{ id: 'missing-plan' }] }] })
})

test('a release newer than the matrix is found in the mirror, tried and recommended', async () => {
  stubTerraformEnv({ azurerm: ['5.0.0', '5.90.0'] })
  const { root } = await assessFiles(createRoot('5.0.0', PROFILE), { trial: 'offline' })
  expect(root.recommendation).toMatchObject({ version: '5.90.0', evidence: 'offline-plan' })
})

test('an open pin is assessed on the release that init would install', async () => {
  stubTerraformEnv({ azurerm: ['5.0.0', '5.90.0'] })
  const { candidate } = await assessCommittedChange(createRoot('5.0.0', PROFILE), createRoot('~> 5.0', PROFILE), {
    trial: 'offline',
  })
  expect(candidate).toMatchObject({ version: '5.90.0', verdict: 'safe', evidence: 'offline-plan' })
})

test('an open pin is a gap if the mirror lists no releases, although cached builds plan', async () => {
  stubTerraformEnv({ azurerm: ['5.0.0', '5.2.0'] })
  const options = { trial: 'offline', cacheDirectory: createTemporaryDirectory() }
  const assessOpenPin = () =>
    assessCommittedChange(createRoot('5.0.0', PROFILE), createRoot('~> 5.0', PROFILE), options)
  expect((await assessOpenPin()).summary).toBe('safe')
  const mirror = JSON.stringify(createTemporaryDirectory())
  const config = `provider_installation {\n  filesystem_mirror {\n    path = ${mirror}\n  }\n}\n`
  vi.stubEnv('TF_CLI_CONFIG_FILE', `${createTemporaryDirectory({ config })}/config`)
  expect((await assessOpenPin()).summary).toBe('needs-review newer-than-matrix')
})

test('a locked release that the matrix lacks is a gap in an earlier major too', async () => {
  const lock = 'provider "registry.terraform.io/hashicorp/azurerm" {\n  version = "4.99.0"\n}\n'
  const { summary } = await assessCommittedChange(createRoot('4.81.0'), {
    ...createRoot('~> 4.81'),
    '.terraform.lock.hcl': lock,
  })
  expect(summary).toBe('needs-review newer-than-matrix')
})

test('a range of only earlier releases is an unnecessary downgrade', async () => {
  const { root } = await assessFiles(createRoot('4.74.0'), { to: '>= 4.70, < 4.74' })
  expect([root.recommendation, listBlockerIds(root)]).toEqual([null, ['unnecessary-downgrade']])
})
