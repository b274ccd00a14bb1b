import fs from 'node:fs'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { runCli } from '../support/cli.ts'
import { renderClusterRoot } from '../support/clusters.ts'
import { createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { startHttpBackend } from '../support/resource-manager.ts'
import { createTerraformEnv } from '../support/toolchain.ts'
import { CLUSTER_ADDRESS, CLUSTER_ID, renderStateFile } from '../trial/support.ts'

const UPGRADE_ARGS = ['--from', '3.62.1', '--to', '4.74.0']
const ROOT_FILES = { 'main.tf': renderClusterRoot('3.62.1') }
/** Only state shows the allow-list, which 4.0 would remove. */
const STATE = renderStateFile({
  [CLUSTER_ADDRESS]: {
    id: CLUSTER_ID,
    name: 'shop',
    location: 'northeurope',
    resource_group_name: 'shop',
    dns_prefix: 'shop',
    api_server_access_profile: [{ authorized_ip_ranges: ['203.0.113.0/24'] }],
  },
})

async function createRemoteRoot(state) {
  const backend = await startHttpBackend(state)
  const cwd = createTemporaryDirectory({ 'backend.tf': backend.block })
  const env = createTerraformEnv({ azurerm: ['3.62.1', '4.74.0'] })
  await execa('terraform', ['init', '-input=false'], { cwd, env })
  writeFiles(cwd, ROOT_FILES)
  backend.calls.length = 0
  const runCommand = (command, ...args) => runCli([command, ...UPGRADE_ARGS, ...args], { cwd, env })
  const reportRoot = async (...args) =>
    JSON.parse((await runCommand('report', '--format', 'json', ...args)).stdout).roots[0]
  return { backend, cwd, runCommand, reportRoot }
}

describe('--pull-state', () => {
  test('gives an offline trial the state of the backend, with reads only', async () => {
    const { backend, reportRoot } = await createRemoteRoot(STATE)
    const root = await reportRoot('--pull-state', '--require-state')
    expect(root.environments).toEqual([{ name: 'default', hasState: true }])
    expect(root.candidates[0].evidence).toBe('offline-plan')
    expect(root.candidates[0].trials[0].notes.join()).not.toContain('No state was given')
    expect(root.findings.map(({ id }) => id)).not.toContain('missing-state')
    expect(new Set(backend.calls)).toEqual(new Set(['GET']))
  })

  test('gives the patch a value that only state has, and is never implied', async () => {
    const { backend, cwd, runCommand } = await createRemoteRoot(STATE)
    await runCommand('report', '--trial', 'none', '--require-state')
    expect(backend.calls).toEqual([])
    expect(await runCommand('patch', '--trial', 'none', '--pull-state', '--apply')).toMatchObject({ exitCode: 0 })
    expect(fs.readFileSync(`${cwd}/main.tf`, 'utf8')).toContain('authorized_ip_ranges = ["203.0.113.0/24"]')
  })

  test('needs review if the backend has no state', async () => {
    const { reportRoot } = await createRemoteRoot(undefined)
    const root = await reportRoot('--trial', 'none', '--pull-state', '--require-state')
    expect(root.candidates[0].verdict).toBe('needs-review')
    expect(root.findings.filter(({ id }) => id === 'missing-state')).toMatchObject([
      { title: expect.stringContaining('could not be pulled') },
    ])
  })
})

describe('hazards that depend on state', () => {
  const runStatically = (args, files = {}) =>
    runCli([...args, ...UPGRADE_ARGS, '--trial', 'none'], {
      cwd: createTemporaryDirectory({ ...ROOT_FILES, ...files }),
    })

  test('those that replace the cluster are named', async () => {
    const { exitCode, stdout } = await runStatically(['report', '--fail-on', 'needs-review'])
    expect(exitCode).toBe(0)
    expect(stdout).toMatch(
      /May replace azurerm_kubernetes_cluster\.shop: [^·]*\(drain-timeout-unset-replaces-cluster\)/,
    )
    expect(stdout).toContain('give --state or --pull-state')
  })

  test.each([[['report', '--fail-on', 'needs-review']], [['patch', '--apply']]])(
    '--require-state fails %j',
    async (args) => {
      const { exitCode, stdout } = await runStatically([...args, '--require-state'])
      expect(exitCode).toBe(1)
      expect(stdout).toContain('missing-state')
    },
  )

  test('--state is not requested when it was given', async () => {
    const args = ['report', '--advice', '--require-state', '--state', 'pulled.json']
    const { stdout } = await runStatically(args, { 'pulled.json': STATE })
    expect(stdout).toContain('that the state does not show: run --trial live')
    expect(stdout).not.toMatch(/--state|missing-state/)
  })
})
