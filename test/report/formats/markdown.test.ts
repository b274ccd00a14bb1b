import { marked } from 'marked'
import { expect, test } from 'vitest'
import { assessCommittedChange } from '../../support/assess-change.ts'
import { runCli } from '../../support/cli.ts'
import { renderClusterRoot, renderStandardBalancerRoot } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import {
  createFindingFixture,
  createReportFixture,
  createRootFixture,
  createTrialReportFixture,
  renderToString,
} from '../fixtures.ts'

/** The lines that a reader sees without expanding anything. */
const listVisibleLines = (markdown: string) =>
  markdown
    .replace(/<details><summary>(.*?)<\/summary>.*?<\/details>/gs, '▸ $1')
    .split('\n')
    .filter((line) => line && !line.startsWith('<sub>'))

async function renderChange(before, after) {
  const { report } = await assessCommittedChange(before, after)
  return renderToString('markdown', report, { gate: 'needs-review' })
}

test("a bot's bump of three roots gives the table, one command, and each finding once", async () => {
  const createRoots = (version: string) =>
    Object.fromEntries(['dev', 'prod', 'stage'].map((name) => [`${name}/main.tf`, renderClusterRoot(version)]))
  const markdown = await renderChange(createRoots('1.44.0'), createRoots('2.20.0'))
  expect(listVisibleLines(markdown).slice(0, 12)).toEqual([
    '## ❌ aks-upgrade: unsafe in all 3 roots',
    '| Root | azurerm | Verdict | Evidence |',
    '|---|---|---|---|',
    '| dev | 1.44.0 → 2.20.0 | ❌ unsafe | matrix only |',
    '| prod | 1.44.0 → 2.20.0 | ❌ unsafe | matrix only |',
    '| stage | 1.44.0 → 2.20.0 | ❌ unsafe | matrix only |',
    'To write the missing edits as a patch, run this at the repository root, on this branch.',
    '```sh',
    'aks-upgrade patch --base HEAD --to 2.20.0',
    '```',
    '### Details',
    '▸ ❌ 2 findings that the patch would fix',
  ])
  expect(markdown.match(/The default load balancer SKU.*/g)).toEqual([
    expect.stringMatching(/dev\/main\.tf:\d+, prod\/main\.tf:\d+, stage\/main\.tf:\d+.*In all 3 roots\./),
  ])
  expect(markdown).not.toContain('Manual step')
})

test.each([
  ['a later release', renderStandardBalancerRoot('2.10.0')],
  [
    'another configuration on the same release',
    renderClusterRoot('2.6.0', 'network_plugin = "azure"\n    load_balancer_sku = "basic"'),
  ],
])('a risk that %s removes is marked as fixed', async (_, after) => {
  const markdown = await renderChange({ 'main.tf': renderStandardBalancerRoot('2.6.0') }, { 'main.tf': after })
  expect(listVisibleLines(markdown).join('\n')).toMatch(/### Fixed by this pull request\n▸ ✅ .*load balancer/i)
  expect(markdown).not.toMatch(/Risks on the release in use|At risk/)
})

test('a risk that remains is given once, and not marked as fixed', async () => {
  const markdown = await renderChange(
    { 'main.tf': renderStandardBalancerRoot('2.6.0') },
    { 'main.tf': renderStandardBalancerRoot('2.8.0') },
  )
  expect(markdown.match(/^### .*/gm)).toEqual(['### Needs your attention', '### Details'])
  expect(markdown.match(/Fixed in 2\.10\.0/g)).toHaveLength(1)
  expect(markdown).toContain('The base branch has it too.')
})

test('a risk that the change adds is not blamed on the base branch', async () => {
  const markdown = await renderChange(
    { 'main.tf': renderClusterRoot('2.6.0', 'network_plugin = "azure"\n    load_balancer_sku = "basic"') },
    { 'main.tf': renderStandardBalancerRoot('2.6.0') },
  )
  expect(markdown).toContain('Fixed in 2.10.0')
  expect(markdown).not.toContain('has it too')
})

test('a risk is not marked as fixed when its cluster moves into a module that cannot be read', async () => {
  const pins = /^terraform \{.*?^\}/ms.exec(renderClusterRoot('2.8.0'))![0]
  const markdown = await renderChange(
    { 'main.tf': renderStandardBalancerRoot('2.6.0') },
    { 'main.tf': `${pins}\nmodule "aks" {\n  source = "acme/aks/azurerm"\n}\n` },
  )
  expect(markdown).toContain('### Risks on the release in use')
  expect(markdown).not.toContain('Fixed by this pull request')
})

test('the printed command has the inputs of the run, and makes the change safe from the repository root', async () => {
  const renderRoot = (version: string) => ({
    'my infra/main.tf': `${renderClusterRoot(version)}\nvariable "size" {}\n`,
  })
  const cwd = createTemporaryDirectory({ ...renderRoot('1.44.0'), 'my infra/values.txt': 'size = 1\n' })
  await commitAllFiles(cwd)
  writeFiles(cwd, renderRoot('2.20.0'))
  const args = ['report', '--base', 'HEAD', '--trial', 'none', '--var-file', 'values.txt', '--format', 'markdown']
  const runReport = () => runCli(args, { cwd: `${cwd}/my infra` })
  expect((await runReport()).stdout).toContain(
    "\naks-upgrade patch 'my infra' --base HEAD --to 2.20.0 --var-file 'my infra/values.txt'\n",
  )
  const patchArgs = ['my infra', '--base', 'HEAD', '--to', '2.20.0', '--var-file', 'my infra/values.txt']
  await runCli(['patch', ...patchArgs, '--trial', 'none', '--apply'], { cwd })
  const { exitCode, stdout } = await runReport()
  expect(exitCode).toBe(0)
  expect(stdout).not.toContain('```')
})

test('a finding that is certain in one root and possible in another is one item', async () => {
  const possibleFinding = createFindingFixture({ certainty: 'possible', impact: 'needs-review' })
  const roots = [
    createRootFixture('needs-review', [possibleFinding], { path: 'dev' }),
    createRootFixture('unsafe', [createFindingFixture()], { path: 'prod' }),
  ]
  const markdown = await renderToString('markdown', createReportFixture(roots))
  expect(markdown.match(/.*Every update fails.*/g)).toEqual(['<details><summary>❌ Every update fails</summary>'])
  expect(markdown).toContain('It is only possible in dev.')
  expect(markdown).toContain('aks-upgrade explain bad-update')
})

test("a trial's failure is visible, and given once", async () => {
  const trials = [createTrialReportFixture({ changes: [{ address: 'a.b', action: 'replace', arguments: [] }] })]
  const roots = ['dev', 'prod'].map((path) => createRootFixture('unsafe', [], { path }, trials))
  const markdown = await renderToString('markdown', createReportFixture(roots))
  expect(listVisibleLines(markdown)).toContain('▸ ❌ a.b would be replaced')
  expect(markdown.match(/would be replaced/g)).toHaveLength(1)
  expect(markdown).toContain('offline plan shows harm')
})

test('the headline is not safe while a root is unreadable or at risk today', async () => {
  const getHeadline = async (report) => (await renderToString('markdown', report)).split('\n')[0]
  const unreadable = [{ path: 'prod', message: 'Bad syntax.', nextStep: 'Fix it.' }]
  expect(await getHeadline(createReportFixture([createRootFixture('safe')], { unreadable, base: 'main' }))).toBe(
    '## ❌ aks-upgrade: safe in 1 of 2 roots; 1 root could not be judged',
  )
  const current = { ...createRootFixture('safe').current, isAtRisk: true }
  expect(await getHeadline(createReportFixture([createRootFixture('safe', [], { current })]))).toBe(
    '## ❌ aks-upgrade: the target is safe; at risk today',
  )
})

test('2,000 roots with 40 findings fit one screen, with a row for each verdict', async () => {
  const roots = Array.from({ length: 2000 }, (_, index) => {
    const current = { ...createRootFixture('safe').current, version: `2.5.${index % 50}` }
    const findings = index < 40 ? [createFindingFixture({ id: `fault-${index}`, title: `Fault ${index}` })] : []
    return createRootFixture(index < 40 ? 'unsafe' : 'safe', findings, { path: `${index}`, current })
  })
  const markdown = await renderToString('markdown', createReportFixture(roots))
  expect(listVisibleLines(markdown).length).toBeLessThanOrEqual(30)
  expect(markdown).toContain('and 1957 more | various | ✅ safe |')
  expect(markdown.match(/Fault \d+/g)).toHaveLength(40)
})

test('a root with a pipe in its name stays in one table cell', async () => {
  const markdown = await renderToString(
    'markdown',
    createReportFixture([createRootFixture('safe', [], { path: 'a|b' })]),
  )
  expect(await marked(markdown)).toContain('<td>a|b</td>')
})

test("a bump of helm gets helm's patch command, which makes the change safe", async () => {
  const renderRoot = (version: string) => ({
    'main.tf': renderClusterRoot('2.20.0').replace(
      'required_providers {',
      `$&\n    helm = {\n      source  = "hashicorp/helm"\n      version = "${version}"\n    }`,
    ),
    'helm.tf': 'provider "helm" {\n  kubernetes {\n    host = "https://example.test"\n  }\n}\n',
  })
  const cwd = createTemporaryDirectory(renderRoot('2.17.0'))
  await commitAllFiles(cwd)
  writeFiles(cwd, renderRoot('3.0.2'))
  const runReport = () => runCli(['report', '--base', 'HEAD', '--trial', 'none', '--format', 'markdown'], { cwd })
  const command = /^aks-upgrade (.*)/m.exec((await runReport()).stdout)![1]
  expect(command).toBe('patch --base HEAD --provider helm --to 3.0.2')
  await runCli([...command.split(' '), '--apply'], { cwd })
  expect((await runReport()).exitCode).toBe(0)
})

test("a saved plan's comment names the plan and the affected addresses, and suggests no patch", async () => {
  const plan = {
    file: 'prod.tfplan',
    usesAzurerm: true,
    instanceCount: 1,
    otherChanges: [],
    moved: [],
    imported: [],
    forgotten: [],
    drifted: [],
  }
  const root = createRootFixture('unsafe', [createFindingFixture({ effect: 'invalid' })])
  const markdown = await renderToString('markdown', createReportFixture([root], { plan }))
  expect(markdown).toMatch(/^## ❌ aks-upgrade: the plan is unsafe\n.*^\| prod\.tfplan \|/ms)
  expect(markdown).toContain('It affects azurerm\\_kubernetes\\_cluster.main.')
  expect(markdown).not.toContain('aks-upgrade patch')
})

test('Kubernetes support and the table of deadlines are collapsed', async () => {
  const cluster = renderClusterRoot('2.20.0').replace('dns_prefix', 'kubernetes_version = "1.29"\n  dns_prefix')
  const markdown = await renderChange({ 'a/main.tf': cluster, 'b/main.tf': cluster }, {})
  expect(markdown).toMatch(/^\| [\d-]+ \| Kubernetes 1\.29 /m)
  expect(listVisibleLines(markdown)).toContainEqual(expect.stringMatching(/^▸ Deadlines/))
  expect(listVisibleLines(markdown).join()).not.toContain('1.29')
})
