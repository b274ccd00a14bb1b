import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, onTestFinished, test } from 'vitest'
import { reportSchema } from '../../src/report/schema.ts'
import { openOfflineAccount } from '../../src/trial/offline/account.ts'
import { runCli } from '../support/cli.ts'
import { renderVersionPin } from '../support/clusters.ts'
import { createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { createTerraformEnv } from '../support/toolchain.ts'
import { CLUSTER_ADDRESS, CLUSTER_ID, renderCluster, renderStateFile } from '../trial/support.ts'

async function initializeRoot(files, terraform, extraEnv = {}) {
  const cwd = createTemporaryDirectory(files)
  const account = await openOfflineAccount(createTemporaryDirectory(), {
    ...process.env,
    ...createTerraformEnv({ terraform, azurerm: ['4.74.0'] }),
  })
  onTestFinished(() => account.close())
  const env = { ...account.env, ARM_SKIP_PROVIDER_REGISTRATION: 'true', ...extraEnv }
  const runTerraform = (...args) => execa('terraform', args, { cwd, env, reject: false })
  expect(await runTerraform('init')).toMatchObject({ exitCode: 0 })
  /** Saves `plan.bin` and checks it. */
  const checkNewPlan = async (...planArgs) => {
    fs.rmSync(path.join(cwd, 'plan.bin'), { force: true })
    await runTerraform('plan', '-out=plan.bin', ...planArgs)
    const { exitCode, stdout, stderr } = await runCli(['check', 'plan.bin', '--format', 'json'], { cwd, env })
    expect(stderr).toBe('')
    const { plan, roots } = reportSchema.parse(JSON.parse(stdout))
    return { exitCode, plan, findings: roots[0].findings.filter(({ impact }) => impact !== 'advice') }
  }
  return { cwd, env, runTerraform, checkNewPlan }
}

describe.each([undefined, 'tofu'])('real plans (%s)', (terraform) => {
  test('a pool rebuild and a dropped allow-list fail the gate in every format', async () => {
    const renderRoot = (pool, body) =>
      `${renderVersionPin('>= 4.0')}provider "azurerm" {\n features {}\n}\n${renderCluster({ pool, body })}`
    const allowList = 'api_server_access_profile {\n authorized_ip_ranges = ["203.0.113.0/24"]\n}'
    const azureCni = 'network_profile {\n network_plugin = "azure"\n}'
    const { cwd, env, runTerraform, checkNewPlan } = await initializeRoot(
      { 'main.tf': renderRoot('max_pods = 30', `${allowList}\n${azureCni}`) },
      terraform,
    )
    const showPlan = async () => (await runTerraform('show', '-json', 'plan.bin')).stdout
    expect(await checkNewPlan()).toMatchObject({
      exitCode: 0,
      findings: [],
      plan: { otherChanges: [{ action: 'create' }] },
    })

    const { after } = JSON.parse(await showPlan()).resource_changes[0].change
    writeFiles(cwd, {
      'terraform.tfstate': renderStateFile({ [CLUSTER_ADDRESS]: { ...after, id: CLUSTER_ID } }),
      'main.tf': renderRoot('max_pods = 60\n temporary_name_for_rotation = "next"', azureCni).replace(
        'hush-in',
        'hush-again',
      ),
    })
    expect(await checkNewPlan('-refresh=false')).toMatchObject({
      exitCode: 1,
      findings: [
        { id: 'node-pool-rebuilt', title: expect.stringContaining('max_pods: 30 → 60'), file: 'main.tf', line: 12 },
        { id: 'access-control-lost', addresses: [CLUSTER_ADDRESS] },
      ],
    })

    // Away from the root, the attributes in the plan narrow the release.
    const [input, otherDirectory] = [await showPlan(), createTemporaryDirectory()]
    const formats = ['text', 'json', 'markdown', 'sarif', 'junit', 'github']
    const outputArgs = formats.flatMap((format) => ['--format', format, '--output', `out.${format}`])
    expect(await runCli(['check', '-', ...outputArgs], { cwd: otherDirectory, input })).toMatchObject({ exitCode: 1 })
    const outputs = formats.map((format) => fs.readFileSync(path.join(otherDirectory, `out.${format}`), 'utf8'))
    for (const output of outputs) {
      expect(output).toContain('access-control-lost')
      expect(output).not.toContain('hush')
    }
    expect(JSON.parse(outputs[1]).roots[0].current).toMatchObject({ source: 'inferred', oldestPossible: '4.57.0' })
    expect(await runCli(['check', '-', '--fail-on', 'never'], { cwd: otherDirectory, input })).toMatchObject({
      exitCode: 0,
    })

    fs.copyFileSync(path.join(cwd, 'plan.bin'), path.join(otherDirectory, 'plan.bin'))
    expect(await runCli(['check', 'plan.bin'], { cwd: otherDirectory, env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/is not initialised\.\nNext: Run `terraform init`/),
    })
    expect(await runCli(['check', 'plan.bin', '--root', cwd], { cwd: otherDirectory, env })).toMatchObject({
      exitCode: 1,
    })
    expect(await runCli(['report', '--trial', 'none', '--state', 'plan.bin'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('aks-upgrade check'),
    })
  })

  test('state operations are safe, and partial or failed plans are not', async () => {
    const renderData = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`
    const { cwd, runTerraform, checkNewPlan } = await initializeRoot(
      { 'main.tf': renderData('a') + renderData('b') },
      terraform,
    )
    await runTerraform('apply', '-auto-approve')
    for (const flag of ['-target=terraform_data.a', '-refresh-only'])
      expect(await checkNewPlan(flag)).toMatchObject({ exitCode: 1, findings: [{ id: 'incomplete-plan' }] })

    const precondition =
      'lifecycle {\n precondition {\n condition = terraform_data.a.id == ""\n error_message = "No."\n}\n}'
    writeFiles(cwd, { 'main.tf': renderData('a') + renderData('b', precondition) })
    expect(await checkNewPlan()).toMatchObject({ exitCode: 1, findings: [{ id: 'plan-failed', impact: 'unsafe' }] })

    const operations = `moved {\n from = terraform_data.a\n to = terraform_data.c\n}
      removed {\n from = terraform_data.b\n lifecycle {\n destroy = false\n}\n}
      import {\n to = terraform_data.d\n id = "d"\n}\n`
    writeFiles(cwd, { 'main.tf': renderData('c') + renderData('d') + operations })
    expect(await checkNewPlan()).toMatchObject({
      exitCode: 0,
      plan: { moved: ['terraform_data.c'], imported: ['terraform_data.d'], forgotten: ['terraform_data.b'] },
    })
  })
})

test('OpenTofu decrypts an encrypted plan', async () => {
  const TF_ENCRYPTION = `key_provider "pbkdf2" "a" {\n passphrase = "a passphrase of some length"\n}
    method "aes_gcm" "a" {\n keys = key_provider.pbkdf2.a\n}
    plan {\n method = method.aes_gcm.a\n}`
  const { checkNewPlan } = await initializeRoot({ 'main.tf': 'resource "terraform_data" "a" {}' }, 'tofu', {
    TF_ENCRYPTION,
  })
  expect(await checkNewPlan()).toMatchObject({ exitCode: 0, plan: { instanceCount: 1 } })
})

test('--output does not overwrite the plan', async () => {
  const plan = '{"format_version":"1.2","planned_values":{}}'
  const cwd = createTemporaryDirectory({ 'plan.json': plan })
  expect(await runCli(['check', 'plan.json', '--output', 'plan.json'], { cwd })).toMatchObject({ exitCode: 2 })
  expect(fs.readFileSync(path.join(cwd, 'plan.json'), 'utf8')).toBe(plan)
})
