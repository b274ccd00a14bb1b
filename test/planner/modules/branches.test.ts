import { execa } from 'execa'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { assessProject } from '../../../src/planner/report/project-report.ts'
import { openProject } from '../../../src/planner/project.ts'
import { renderVersionPin } from '../../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../../support/directories.ts'
import { createTaggedRepository, startModuleRegistry } from '../../support/module-registry.ts'
import { stubTerraformEnv } from '../../support/toolchain.ts'
import { PROVIDER_BLOCK } from '../../support/upgrades.ts'
import { assessWithModules, renderCall, renderNewModule, renderOldModule, SOURCE } from './fixtures.ts'

const renderPin = (version) => ({ 'versions.tf': renderVersionPin(version) + PROVIDER_BLOCK })
const FILES = { ...renderPin('4.74.0'), 'main.tf': renderCall('2.0.0') }
const RENAMED_MODULE = renderNewModule({ input: 'host_encrypted' })
const renderRenamedCall = (version) => renderCall(version).replace('encrypted', 'host_encrypted')

beforeEach(() => stubTerraformEnv({ azurerm: ['3.62.1', '4.74.0'] }))
afterEach(() => vi.unstubAllEnvs())

const serveVersions = (versions) =>
  startModuleRegistry({ aks: { '1.0.0': renderOldModule(), '2.0.0': renderNewModule(), ...versions } })

async function commitOnBranch(cwd, changedFiles) {
  await commitAllFiles(cwd)
  await execa('git', ['branch', '-M', 'main'], { cwd })
  await execa('git', ['switch', '-qc', 'bump'], { cwd })
  writeFiles(cwd, changedFiles)
  await commitAllFiles(cwd)
}

/** Commits `files` on main and `changedFiles` on a branch. */
const assessBranch = (files, changedFiles, options) =>
  assessWithModules(files, { prepare: (cwd) => commitOnBranch(cwd, changedFiles), ...options })

test('a bumped ref that replaces the cluster is unsafe', async () => {
  const source = await createTaggedRepository({ v2: renderNewModule(), v3: renderNewModule({ name: '"other"' }) })
  const renderFiles = (tag) => ({ ...FILES, 'main.tf': renderCall('', `${source}?ref=${tag}`) })
  const { root, candidate } = await assessBranch(renderFiles('v2'), renderFiles('v3'))
  expect(candidate).toMatchObject({
    verdict: 'unsafe',
    replaces: ['module.aks.azurerm_kubernetes_cluster.shop'],
    moduleMoves: [{ from: 'v2', to: 'v3' }],
  })
  expect(root.current).toMatchObject({ isAtRisk: true, ref: 'the merge base with main' })
})

test('a bumped module gets its input edits and keeps its constraint, and is then safe', async () => {
  await serveVersions({ '3.0.0': RENAMED_MODULE, '4.0.0': RENAMED_MODULE })
  const bumped = await assessBranch(FILES, { 'main.tf': renderCall('~> 3.0') })
  expect(bumped.changes).toEqual({ 'main.tf': renderRenamedCall('~> 3.0') })
  expect(bumped.candidate).toMatchObject({ verdict: 'safe-with-edits' })
  expect(bumped.root.current.isAtRisk).toBe(true)
  expect(bumped.root.findings.find(({ id }) => id === 'module-interface')).toMatchObject({ file: 'main.tf', line: 5 })

  const completed = await assessBranch(FILES, bumped.changes)
  expect(completed).toMatchObject({ candidate: { verdict: 'safe' }, root: { current: { isAtRisk: false } } })
  expect(completed.changes).toEqual({})
})

test('a value that the author changed is carried over, and is intended', async () => {
  const renderModule = (input) =>
    `${renderNewModule({ extraArguments: `azure_policy_enabled = var.${input}` })}variable "${input}" {}\n`
  await serveVersions({ '2.0.0': renderModule('policy'), '3.0.0': renderModule('policy_enabled') })
  const renderFiles = (version, input) => ({ 'main.tf': renderCall(version).replace('}', `\n  ${input}\n}`) })
  const { changes, candidate } = await assessBranch(
    { ...FILES, ...renderFiles('2.0.0', 'policy = false') },
    renderFiles('3.0.0', 'policy = true'),
  )
  expect(changes).toEqual(renderFiles('3.0.0', 'policy_enabled = true'))
  expect(candidate.verdict).toBe('safe-with-edits')
})

test('patch --base completes an uncommitted bump of the module and the pin, with one moved block', async () => {
  await serveVersions({ '3.0.0': RENAMED_MODULE.replace('cluster" "shop"', 'cluster" "this"') })
  const assessChange = (changedFiles, trial) =>
    assessWithModules(
      { ...renderPin('3.62.1'), 'main.tf': renderCall('1.0.0') },
      {
        trial,
        fromRef: 'HEAD',
        prepare: (cwd) => commitAllFiles(cwd).then(() => writeFiles(cwd, { ...renderPin('4.74.0'), ...changedFiles })),
      },
    )
  const { changes, candidate } = await assessChange({ 'main.tf': renderCall('3.0.0') }, 'offline')
  expect(changes['main.tf']).toMatch(/host_encrypted = true\n}\n\nmoved {[^}]*cluster.this\n}\n$/)
  expect(candidate).toMatchObject({ verdict: 'safe-with-edits', evidence: 'offline-plan', trials: [{ changes: [] }] })
  const completed = await assessChange(changes, 'none')
  expect([completed.candidate.verdict, completed.changes]).toEqual(['safe', {}])
})

test('a bumped source of a Terragrunt unit gets its input edits', async () => {
  await serveVersions({ '3.0.0': RENAMED_MODULE })
  const renderUnit = (version, input) => ({
    'terragrunt.hcl': `terraform {\n  source = "tfr://${SOURCE}?version=${version}"\n}\ninputs = {\n  ${input} = true\n}\n`,
  })
  const { changes } = await assessBranch(renderUnit('2.0.0', 'encrypted'), renderUnit('3.0.0', 'encrypted'))
  expect(changes['terragrunt.hcl']).toContain(renderUnit('3.0.0', 'host_encrypted')['terragrunt.hcl'])
})

test('without a trial, a bump whose deployed version is not installed needs review', async () => {
  const Modules = [{ Key: 'aks', Source: SOURCE, Version: '3.0.0', Dir: '.terraform/modules/aks' }]
  const directory = createTemporaryDirectory({
    ...FILES,
    '.gitignore': '.terraform\n',
    '.terraform/modules/modules.json': { Modules },
    '.terraform/modules/aks/main.tf': renderNewModule({ name: '"other"' }),
  })
  await commitOnBranch(directory, { 'main.tf': renderCall('3.0.0') })
  const { roots } = await assessProject(await openProject({ directory, env: {} }), { to: '4.74.0', trial: 'none' })
  expect(roots[0].candidates[0].verdict).toBe('needs-review')
  expect(roots[0].findings).toContainEqual(
    expect.objectContaining({ file: 'main.tf', title: expect.stringContaining('At the merge base with main') }),
  )
})
