import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { findTerraform, findTerragruntExecutable } from '../../../src/trial/process/executable.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { resolveProgram } from '../../support/toolchain.ts'
import {
  CLUSTER_ADDRESS,
  createTrialFixture,
  formatChanges,
  KUBENET_PROFILE,
  renderCluster,
  stubEnvironmentVariables,
} from '../support.ts'

const FILES = { 'main.tf': renderCluster({ body: KUBENET_PROFILE }) }

/** Writes `scripts`, which maps names to shell commands, to a new directory and returns its path. */
function writeScripts(scripts) {
  const directory = createTemporaryDirectory()
  for (const [name, body] of Object.entries(scripts))
    fs.writeFileSync(path.join(directory, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  return directory
}

test('a wrapper that hides exit codes and adds output changes no result and records nothing', async () => {
  const outputFile = path.join(createTemporaryDirectory(), 'output')
  const script = `echo "[command]terraform $*"; ${resolveProgram('terraform')} "$@" 2>&1 | tee -a "$GITHUB_OUTPUT"; echo "::debug::done"`
  const { run } = await createTrialFixture(FILES, {
    executable: path.join(writeScripts({ terraform: script }), 'terraform'),
  })
  stubEnvironmentVariables({ GITHUB_OUTPUT: outputFile })
  const { changes } = await run('1.44.0', '2.20.0')
  expect(formatChanges(changes)).toEqual([`replace ${CLUSTER_ADDRESS} network_profile.load_balancer_sku`])
  const invalidResult = await run('1.44.0', '2.20.0', {
    edited: { 'main.tf': renderCluster({ body: 'colour = "red"' }) },
  })
  expect(invalidResult.outcome).toBe('failed')
  expect(fs.existsSync(outputFile)).toBe(false)
})

test('a plan that succeeds and prints nothing is not an empty plan', async () => {
  const directory = writeScripts({ terraform: `[ "$1" = plan ] || exec ${resolveProgram('terraform')} "$@"` })
  const { run } = await createTrialFixture(FILES, { executable: path.join(directory, 'terraform') })
  await expect(run('1.44.0', '2.20.0')).rejects.toThrow(/no complete plan/)
})

test("setup-terraform's wrapper is skipped", () => {
  const directory = writeScripts({ terraform: '', 'terraform-bin': '' })
  stubEnvironmentVariables({ PATH: directory, TERRAFORM_CLI_PATH: directory })
  expect(findTerraform()).toBe(path.join(directory, 'terraform-bin'))
})

test('a shim that selects another program gets no cached result', async () => {
  const executable = path.join(writeScripts({ terraform: 'exec "$SELECTED_PROGRAM" "$@"' }), 'terraform')
  const cacheDirectory = createTemporaryDirectory()
  const runWithProgram = async (name) => {
    const { run } = await createTrialFixture(FILES, { executable, cacheDirectory })
    stubEnvironmentVariables({ SELECTED_PROGRAM: resolveProgram(name) })
    return run('2.20.0', '2.20.0')
  }
  expect(await runWithProgram('terraform')).toMatchObject({ isCached: false })
  expect(await runWithProgram('tofu')).toMatchObject({ isCached: false, tool: expect.stringContaining('OpenTofu') })
  expect(await runWithProgram('terraform')).toMatchObject({ isCached: true })
})

test.each([
  [undefined, {}, 'tofu'],
  ['terraform', {}, 'terraform'],
  ['./scripts/terraform-1.5', {}, 'terraform'],
  ['/opt/bin/tofu', {}, 'tofu'],
  ['tofu', { TG_TF_PATH: 'custom' }, 'custom'],
  [undefined, { TERRAGRUNT_TFPATH: 'terraform' }, 'terraform'],
])('a Terragrunt unit with terraform_binary %s and %j runs %s', (terraformBinary, env, expected) => {
  const directory = writeScripts({ terraform: '', tofu: '', custom: '' })
  stubEnvironmentVariables({ PATH: directory, TG_TF_PATH: undefined, TERRAGRUNT_TFPATH: undefined, ...env })
  expect(findTerragruntExecutable({ terragruntFile: 'terragrunt.hcl', terraformBinary })).toBe(
    path.join(directory, expected),
  )
})

test('a Terragrunt unit is tried with OpenTofu unless the user names a program', async () => {
  const directory = writeScripts({ tofu: `exec ${resolveProgram('tofu')} "$@"` })
  const findTool = async (options) => {
    const { run } = await createTrialFixture({ ...FILES, 'terragrunt.hcl': 'inputs = {}\n' }, options)
    stubEnvironmentVariables({ PATH: `${directory}:${process.env.PATH}` })
    return (await run('2.20.0', '2.20.0')).tool
  }
  expect(await findTool({})).toMatch(/^OpenTofu/)
  expect(await findTool({ executable: 'terraform' })).toMatch(/^Terraform/)
})
