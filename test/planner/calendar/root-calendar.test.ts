import { expect, test } from 'vitest'
import { assessFiles } from '../../support/assess-files.ts'
import { CLUSTER_ADDRESS, createRootFiles, renderCluster, renderPool } from './support.ts'

const LTS = 'sku_tier = "Premium"\nsupport_plan = "AKSLongTermSupport"'

async function getCalendar(main, today = '2027-01-05', otherFiles = {}) {
  return (await assessFiles(createRootFiles(main, otherFiles), { to: '4.74.0', project: { today } })).root.calendar
}

test.each([
  ['1.35.2', '', '2027-03-31', { minor: '1.35', status: 'supported', endDate: '2027-03-31', upgradePath: [] }],
  ['1.35', '', '2027-04-01', { status: 'out-of-support', upgradePath: ['1.36'] }],
  [
    '1.32',
    '',
    '2027-01-05',
    {
      status: 'out-of-support',
      upgradePath: ['1.35'],
      nextStep: expect.stringMatching(/az aks upgrade.*until 2027-03-31/),
    },
  ],
  ['1.32', LTS, '2027-03-31', { status: 'supported', plan: 'long-term', endDate: '2027-03-31' }],
  ['1.32', LTS, '2027-04-01', { status: 'out-of-support', upgradePath: ['1.33'] }],
  ['1.18', '', '2027-01-05', { status: 'out-of-support', upgradePath: ['1.35'] }],
  ['1.37', '', '2026-10-30', { status: 'not-released' }],
  ['1.37', '', '2026-10-31', { status: 'supported', isEstimate: true }],
  ['1.38', '', '2027-01-05', { status: 'not-known', upgradePath: [] }],
  [
    '1.36',
    '',
    '2030-01-01',
    { status: 'out-of-support', upgradePath: [], notes: [expect.stringContaining('not known')] },
  ],
])('%s with %j on %s has its support status', async (version, plan, today, expected) => {
  const { clusters } = await getCalendar(renderCluster(`kubernetes_version = "${version}"\n${plan}`), today)
  expect(clusters).toMatchObject([expected])
})

test('the path to a supported minor names a pool whose OS ends before it', async () => {
  const { clusters } = await getCalendar(
    renderCluster('kubernetes_version = "1.32"') + renderPool('os_type = "Windows"\nos_sku = "Windows2019"'),
  )
  expect(clusters[0].notes).toContainEqual(expect.stringMatching(/node_pool\.user must leave Windows2019/))
})

test('retirements are sorted by date, with the first release for each kind of pool', async () => {
  const main =
    renderCluster('kubernetes_version = "1.36"', '', { size: 'Standard_DS2_v2', plugin: 'kubenet' }) +
    renderPool('').replace('D4s_v5', 'NC6s_v3')
  const { retirements } = await getCalendar(main)
  expect(
    retirements.map(({ id, date, cluster, remediations }) => [id, date, cluster, remediations[0].firstRelease]),
  ).toEqual([
    ['vm-sizes-ncv3', '2025-09-30', CLUSTER_ADDRESS, '4.16.0'],
    ['kubenet', '2028-03-31', CLUSTER_ADDRESS, '4.66.0'],
    ['vm-sizes-may-2028', '2028-05-01', CLUSTER_ADDRESS, '3.47.0'],
  ])
})

test('environments with the same status are merged', async () => {
  const files = Object.fromEntries(
    Object.entries({ dev: '1.36', prod: '1.34', stage: '1.36' }).map(([name, version]) => [
      `${name}.tfvars`,
      `kubernetes = "${version}"\n`,
    ]),
  )
  const { clusters, retirements } = await getCalendar(
    `variable "kubernetes" {}\n${renderCluster('kubernetes_version = var.kubernetes')}`,
    undefined,
    files,
  )
  expect(clusters).toMatchObject([
    { minor: '1.36', environments: ['dev', 'stage'] },
    { minor: '1.34', environments: ['prod'] },
  ])
  expect(retirements).toMatchObject([{ id: 'ubuntu-22.04', environments: ['prod'] }])
})

test('unknown values are named, and match no retirement', async () => {
  const main = `variable "kubernetes" {}\nvariable "size" {}\n${renderCluster('kubernetes_version = var.kubernetes', '', { size: '${var.size}' })}`
  expect(await getCalendar(main)).toMatchObject({
    clusters: [{ status: 'not-known', notes: [expect.stringContaining('var.kubernetes')] }],
    retirements: [],
    notes: [expect.stringContaining('var.size')],
  })
})

test('a chart has its retirement in a root without a cluster', async () => {
  const { retirements } = await getCalendar(
    'resource "helm_release" "identity" {\nname = "identity"\nchart = "aad-pod-identity"\n}\n',
  )
  expect(retirements).toMatchObject([{ id: 'pod-identity', address: 'helm_release.identity', line: 3 }])
})

test('the calendar is stale from the day after it is six months old', async () => {
  const main = renderCluster('kubernetes_version = "1.37"')
  expect((await getCalendar(main, '2027-07-05')).notes).toEqual([])
  expect((await getCalendar(main, '2027-07-06')).notes).toEqual([expect.stringContaining('more than six months old')])
})
