import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import YAML from 'yaml'
import { ACTION, runAction } from '../support/action-runner.ts'
import { BALANCER_FAULT_ID, renderStandardBalancerRoot } from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { copyProjectSource } from '../support/source-copy.ts'
import { resolveProgram } from '../support/toolchain.ts'

const readFile = (...pathSegments: string[]) => fs.readFileSync(path.join(...pathSegments), 'utf8')

test('actionlint accepts the action, its steps and the example workflows', async () => {
  // actionlint checks steps only in a workflow, so the action's steps are wrapped in one with the same inputs.
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]))
  const stepsWorkflow = {
    on: { workflow_call: { inputs } },
    jobs: { all: { 'runs-on': 'ubuntu-latest', steps: ACTION.runs.steps } },
  }
  const readExampleWorkflow = (name: string) => readFile('docs/ci', name).replaceAll('OWNER/aks-upgrade@REF', './')
  const cwd = createTemporaryDirectory({
    'action.yml': readFile('action.yml'),
    '.github/workflows/steps.yml': YAML.stringify(stepsWorkflow),
    '.github/workflows/pull-request.yml': readExampleWorkflow('github-pull-request.yml'),
    '.github/workflows/fleet.yml': readExampleWorkflow('github-fleet.yml'),
  })
  await commitAllFiles(cwd)
  expect(await execa(resolveProgram('actionlint'), [], { cwd, reject: false })).toMatchObject({
    stdout: '',
    stderr: '',
    exitCode: 0,
  })
})

test('each third-party action has one version in the action, the example workflows and the docs', () => {
  const text = ['action.yml', 'docs/ci.md', ...fs.globSync('docs/ci/*.yml')].map((file) => readFile(file)).join('')
  expect([...new Set(text.match(/(?<=uses: )[a-z]\S+/g))].sort()).toEqual([
    'actions/cache/restore@v6',
    'actions/cache/save@v6',
    'actions/checkout@v7',
    'actions/download-artifact@v8',
    'actions/setup-node@v7',
    'actions/upload-artifact@v7',
    'github/codeql-action/upload-sarif@v4',
    'hashicorp/setup-terraform@v4',
  ])
})

/** Runs the script of `step`, and returns what it wrote to GITHUB_OUTPUT and GITHUB_PATH. */
async function runSetupStep(step, cwd: string, env: Record<string, string>) {
  const directory = createTemporaryDirectory({ output: '', path: '' })
  const runnerEnv = { RUNNER_TEMP: directory, GITHUB_OUTPUT: `${directory}/output`, GITHUB_PATH: `${directory}/path` }
  await execa('bash', ['-e', '-o', 'pipefail', '-c', step.run], { cwd, env: { ...env, ...runnerEnv } })
  const lines = readFile(directory, 'output').split('\n')
  return {
    outputs: Object.fromEntries(lines.map((line) => line.split('='))),
    addedPath: readFile(directory, 'path').trim(),
  }
}

test("the action builds without test tools, keys its cache by its sources, and keeps the job's Node.js", async () => {
  const [recordStep, setupStep, buildStep] = ACTION.runs.steps.filter((step) => step.run)
  const cwd = copyProjectSource()
  const jobBin = createTemporaryDirectory()
  fs.writeFileSync(path.join(jobBin, 'node'), '#!/bin/sh\necho job-node\n', { mode: 0o755 })
  const recorded = await runSetupStep(recordStep, cwd, { PATH: `${jobBin}:${process.env.PATH}` })
  const runSetup = () => runSetupStep(setupStep, cwd, { JOB_NODE_DIRECTORY: recorded.outputs.directory })
  const { outputs, addedPath } = await runSetup()
  const PATH = `${addedPath}:${process.env.PATH}`
  expect((await execa('sh', ['-c', 'node'], { env: { PATH }, input: '' })).stdout).toBe('job-node')

  await runSetupStep(buildStep, cwd, {
    PATH,
    NODE_DIRECTORY: outputs['node-directory'],
    npm_config_prefer_offline: 'true',
  })
  expect(fs.globSync('node_modules/{esbuild,eslint,vitest}', { cwd })).toEqual(['node_modules/esbuild'])
  expect(fs.readdirSync(outputs['dist-directory'])).toContain('main.cjs')

  // A cache hit restores dist/ alone.
  fs.rmSync(path.join(cwd, 'node_modules'), { recursive: true })
  expect((await execa('node', ['bin/run.js', 'matrix', 'list'], { cwd })).stdout).toContain(BALANCER_FAULT_ID)
  const scriptEnv = { OUTPUT_DIRECTORY: cwd, GITHUB_EVENT_PATH: 'package.json' }
  for (const script of ['write-patch.ts', 'post-comment.ts'])
    expect((await execa('node', [`scripts/action/${script}`], { cwd, env: scriptEnv })).stderr).toBe('')
  expect((await runSetup()).outputs['cache-key']).toBe(outputs['cache-key'])
  writeFiles(cwd, { 'matrices/added.yaml': '' })
  expect((await runSetup()).outputs['cache-key']).not.toBe(outputs['cache-key'])
})

test('the action fails on a harmful bump, and does not expand its inputs in the shell', async () => {
  const directory = '-my $(infra)'
  const cwd = createTemporaryDirectory({ [`${directory}/main.tf`]: renderStandardBalancerRoot('2.5.0') })
  await commitAllFiles(cwd)
  writeFiles(cwd, { [`${directory}/main.tf`]: renderStandardBalancerRoot('2.6.0') })
  const { exitCode, stdout, summary } = await runAction(cwd, {
    directory,
    base: 'HEAD',
    args: '--trial=none\n',
    'sarif-file': 'a.sarif',
  })
  expect(exitCode).toBe(1)
  expect(stdout).toContain(`::error title=aks-upgrade target-not-safe,file=${directory}/main.tf,line=5::`)
  expect(summary).toContain('| 2.5.0 → 2.6.0 | ❌ unsafe |')
  expect(readFile(cwd, 'a.sarif')).toContain(BALANCER_FAULT_ID)
})

test('the action assesses shards and merges them', async () => {
  const cwd = createTemporaryDirectory({
    'a/main.tf': renderStandardBalancerRoot('2.5.0'),
    'b/main.tf': renderStandardBalancerRoot('2.8.0'),
  })
  for (const index of [1, 2]) {
    const inputs = { shard: `${index}/2`, trial: 'none', 'fail-on': 'never', 'json-file': `shards/${index}.json` }
    expect((await runAction(cwd, inputs)).exitCode).toBe(0)
  }
  const { exitCode, summary } = await runAction(cwd, { merge: 'shards' })
  expect(exitCode).toBe(1)
  expect(summary).toMatch(/^\| b \|.*^\| a \|/ms)
})

test('the scripts of the Azure Pipelines example assess shards and merge them', async () => {
  const { jobs } = YAML.parse(readFile('docs/ci/azure-pipelines.yml'))
  const [shardScript, mergeScript] = jobs.map(({ steps }) =>
    steps
      .find((step) => step.bash)
      .bash.replace(/^npx .* aks-upgrade (?=report|merge)/, 'node "$CHECKOUT/bin/run.js" '),
  )
  const cwd = createTemporaryDirectory({ 'main.tf': renderStandardBalancerRoot('2.5.0') })
  await commitAllFiles(cwd)
  writeFiles(cwd, { 'main.tf': renderStandardBalancerRoot('2.6.0') })
  await commitAllFiles(cwd)
  const env = {
    CHECKOUT: process.cwd(),
    SYSTEM_JOBPOSITIONINPHASE: '1',
    SYSTEM_TOTALJOBSINPHASE: '1',
    PIPELINE_WORKSPACE: cwd,
  }
  await execa('bash', ['-c', `${shardScript} --trial none`], { cwd, env })
  fs.renameSync(path.join(cwd, 'shards'), path.join(cwd, 'shard-1'))
  expect((await execa('bash', ['-c', mergeScript], { cwd, env, reject: false })).exitCode).toBe(1)
  expect(readFile(cwd, 'aks-upgrade.xml')).toContain('failures="1"')
})
