import fs from 'node:fs'
import path from 'node:path'
import Ajv from 'ajv'
import { execa } from 'execa'
import { describe, expect, onTestFinished, test } from 'vitest'
import { PseudoTerminal } from '../../scripts/terminal.ts'
import { reportSchema } from '../../src/report/schema.ts'
import { EXECUTABLE, runCli } from '../support/cli.ts'
import {
  BALANCER_FAULT_ID,
  renderClusterRoot,
  SKU_DEFAULT_CHANGE_BUILDS,
  STANDARD_BALANCER_ARGUMENTS,
} from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { createTerraformEnv } from '../support/toolchain.ts'

const runReport = (cwd: string, ...args: string[]) => runCli(['report', '--trial', 'none', ...args], { cwd })
const createStandardBalancerFiles = (version: string) => ({
  'main.tf': renderClusterRoot(version, STANDARD_BALANCER_ARGUMENTS),
})

test.each([
  [[], 0],
  [['--to', '2.6.0'], 1],
  [['--to', '2.10.0'], 0],
  [['--to', '>= 2.6.0, < 2.10.0'], 1],
  [['--from', '2.8.0'], 1],
  [['--to', '2.6.0', '--fail-on', 'never'], 0],
])('report %j exits %i', async (args, exitCode) => {
  expect(await runReport(createTemporaryDirectory(createStandardBalancerFiles('2.5.0')), ...args)).toMatchObject({
    exitCode,
    stderr: '',
  })
})

test('the report for a minimal cluster on 4.74.0 fits 80 by 24 characters', async () => {
  const minimalCluster = renderClusterRoot('4.74.0', 'network_plugin = "azure"')
    .replace(/features \{.*?\n {2}\}/s, 'features {}')
    .replace(/service_principal \{.*?\}/s, 'identity {\n    type = "SystemAssigned"\n  }')
  const { stdout, exitCode } = await runReport(createTemporaryDirectory({ 'main.tf': minimalCluster }))
  expect(exitCode).toBe(0)
  expect(stdout).toMatch(/Recommended: .*Matrix of \d{4}/s)
  expect(stdout.split('\n').length).toBeLessThanOrEqual(24)
  expect(stdout).not.toMatch(/.{81}/)
})

test('the last of --var and --var-file wins, and a DIR may follow them', async () => {
  const network = 'network_plugin = "azure"\n    load_balancer_sku = var.sku'
  const cwd = createTemporaryDirectory({
    'infra/main.tf': renderClusterRoot('2.5.0', network, 'variable "sku" {}'),
    'basic.tfvars': 'sku = "Basic"',
  })
  const [varFileArgs, varArgs] = [
    ['--var-file', 'basic.tfvars'],
    ['--var', 'sku=Standard'],
  ]
  expect((await runReport(cwd, '--to', '2.6.0', ...varFileArgs, ...varArgs, 'infra')).exitCode).toBe(1)
  expect((await runReport(cwd, '--to', '2.6.0', ...varArgs, ...varFileArgs, 'infra')).exitCode).toBe(0)
})

test('one run writes several formats, each to its own output', async () => {
  const cwd = createTemporaryDirectory(createStandardBalancerFiles('2.5.0'))
  const outputArgs = ['--format', 'sarif', '--output', 'out/a.sarif', '--format', 'junit', '--output', 'out/a.xml']
  const { stdout } = await runReport(cwd, '--to', '2.6.0', '--format', 'github', ...outputArgs, '--format', 'text')
  expect(stdout).toMatch(/2\.6\.0 is unsafe.*Matrix of.*\n::error /s)
  expect(fs.readFileSync(path.join(cwd, 'out/a.sarif'), 'utf8')).toContain(`"ruleId": "${BALANCER_FAULT_ID}"`)
  expect(fs.readFileSync(path.join(cwd, 'out/a.xml'), 'utf8')).toContain('failures="1"')
})

test('a trial shows progress on standard error, and its report conforms to the published schema', async () => {
  const options = {
    cwd: createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') }),
    env: createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS),
  }
  const { stdout, stderr, exitCode } = await runCli(
    ['report', '--to', '2.20.0', '--no-edits', '--format', 'json'],
    options,
  )
  const json = JSON.parse(stdout)
  expect(exitCode).toBe(1)
  expect(stderr).toContain('azurerm 2.20.0: finished')
  expect(stdout + stderr).not.toMatch(/hush|\p{Cc}\[/u)
  expect(json.roots[0].candidates.flatMap(({ replaces }) => replaces)).toEqual(['azurerm_kubernetes_cluster.shop'])
  expect(new Ajv().validate(JSON.parse(fs.readFileSync('schemas/report.schema.json', 'utf8')), json)).toBe(true)
  // Parsing drops whatever the schema does not describe.
  expect(reportSchema.parse(json)).toEqual(json)
})

test('on a terminal, progress is drawn while the report goes to a pipe', async () => {
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  const env = { ...createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS), AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory() }
  const script = '"$@" report --to 2.20.0 --format json > report.json'
  const terminal = new PseudoTerminal('sh', ['-c', script, 'sh', process.execPath, EXECUTABLE], { cwd, env })
  onTestFinished(() => terminal.close())
  expect(await terminal.waitForExit()).toBe(0)
  expect(terminal.output).toContain('azurerm 2.20.0: terraform')
  expect(terminal.text).toBe('')
  expect(JSON.parse(fs.readFileSync(path.join(cwd, 'report.json'), 'utf8')).to).toBe('2.20.0')
})

test('SIGINT stops a trial and leaves no temporary directory', async () => {
  const temporaryDirectory = createTemporaryDirectory()
  const env = {
    ...createTerraformEnv(SKU_DEFAULT_CHANGE_BUILDS),
    TMPDIR: temporaryDirectory,
    AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory(),
  }
  const cwd = createTemporaryDirectory({ 'main.tf': renderClusterRoot('1.44.0') })
  const subprocess = execa(process.execPath, [EXECUTABLE, 'report', '--to', '2.20.0'], { cwd, env, reject: false })
  subprocess.stderr.once('data', () => subprocess.kill('SIGINT'))
  expect(await subprocess).toMatchObject({ exitCode: 130, stdout: '', stderr: expect.stringContaining('Interrupted.') })
  expect(fs.readdirSync(temporaryDirectory)).toEqual([])
})

test('an unreadable root gives exit code 2, and the other roots are still reported', async () => {
  const cwd = createTemporaryDirectory({
    'good/main.tf': renderClusterRoot('2.5.0'),
    'bad/main.tf': `${renderClusterRoot('2.5.0')}locals {\n  a = = 1\n}`,
  })
  const { stdout, stderr, exitCode } = await runReport(cwd, '--fail-on', 'never')
  expect(exitCode).toBe(2)
  expect(stdout).toMatch(/1 root could not be judged.*good: azurerm 2\.5\.0/s)
  expect(stderr).toMatch(/^Error: bad\/main\.tf:40: .*\nNext: /)
})

describe('--base', () => {
  test.each([
    ['2.5.0', '2.6.0', 1],
    ['2.5.0', '2.10.0', 0],
    ['2.8.0', '2.10.0', 0],
  ])('a bump from %s to %s exits %i', async (from, to, exitCode) => {
    const cwd = createTemporaryDirectory(createStandardBalancerFiles(from))
    await commitAllFiles(cwd)
    writeFiles(cwd, createStandardBalancerFiles(to))
    const result = await runReport(cwd, '--base', 'HEAD', '--fail-on', 'needs-review')
    expect(result).toMatchObject({ exitCode, stdout: expect.stringContaining(`working tree on ${to}`) })
  })
})

describe('merge', () => {
  async function writeShardReports(shardCount: number) {
    const sharedModuleCall = 'module "shared" {\n  source = "../shared"\n}\n'
    const cwd = createTemporaryDirectory({
      'a/main.tf': renderClusterRoot('2.5.0', STANDARD_BALANCER_ARGUMENTS, sharedModuleCall),
      'b/main.tf': renderClusterRoot('2.8.0', STANDARD_BALANCER_ARGUMENTS),
      'c/main.tf': renderClusterRoot('1.44.0'),
      'd/main.tf': renderClusterRoot('2.10.0', STANDARD_BALANCER_ARGUMENTS, sharedModuleCall),
      'shared/main.tf': 'output "name" {\n  value = "x"\n}\n',
    })
    const files = Array.from({ length: shardCount }, (_, index) => `${index + 1}.json`)
    for (const [index, file] of files.entries())
      await runReport(cwd, '--shard', `${index + 1}/${shardCount}`, '--format', 'json', '--output', file)
    return { cwd, files }
  }

  test('equals an unsharded report, with an empty shard and in any order', async () => {
    const { cwd, files } = await writeShardReports(4)
    const rootsByShard = files.map((file) =>
      JSON.parse(fs.readFileSync(path.join(cwd, file), 'utf8'))
        .roots.map((root) => root.path)
        .join(),
    )
    expect(rootsByShard.sort()).toEqual(['', 'a,d', 'b', 'c'])
    for (const format of ['json', 'text']) {
      expect(await runCli(['merge', ...files.toReversed(), '--format', format], { cwd })).toEqual(
        await runReport(cwd, '--format', format),
      )
    }
  })

  test('rejects reports that are not the complete shards of one run', async () => {
    const { cwd } = await writeShardReports(2)
    await runReport(cwd, '--shard', '2/2', '--to', '2.99.0', '--format', 'json', '--output', 'other.json')
    writeFiles(cwd, { 'state.json': '{"password": "hush"}', 'cut.json': '{"password": "hush' })
    const firstReport = JSON.parse(fs.readFileSync(path.join(cwd, '1.json'), 'utf8'))
    fs.writeFileSync(path.join(cwd, 'huge.json'), JSON.stringify({ ...firstReport, shard: { index: 1, count: 4e9 } }))
    fs.writeFileSync(path.join(cwd, 'beyond.json'), JSON.stringify({ ...firstReport, shard: { index: 2, count: 1 } }))
    fs.writeFileSync(path.join(cwd, 'empty.json'), JSON.stringify({ ...firstReport, shard: undefined, roots: [] }))
    const causes = {
      'huge.json': 'shard 1 of 4000000000',
      'beyond.json': 'shard 2 of 1',
      'empty.json': 'No report holds a root',
      '1.json': 'Of 2 shards, these are missing: 2',
      '1.json 2.json 1.json': 'Shard 1 of 2 is also in 1.json',
      '1.json other.json': 'other.json: Its "to" differs',
      'state.json': 'state.json: This is not a report: schemaVersion',
      'cut.json': 'cut.json: This is not a report: it is not valid JSON',
    }
    for (const [files, cause] of Object.entries(causes)) {
      const { exitCode, stderr } = await runCli(['merge', ...files.split(' ')], { cwd })
      expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining(cause) })
      expect(stderr).not.toContain('hush')
    }
  })
})
