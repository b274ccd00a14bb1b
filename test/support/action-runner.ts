import fs from 'node:fs'
import path from 'node:path'
import { runInNewContext } from 'node:vm'
import { execa } from 'execa'
import YAML from 'yaml'
import { createTemporaryDirectory } from './directories.ts'

export const ACTION = YAML.parse(fs.readFileSync('action.yml', 'utf8'))
export const ARTIFACT_URL = 'https://github.example.test/acme/infra/actions/runs/42/artifacts/9'

/** Evaluates the `${{ }}` expressions in `text`. Those of the action are JavaScript once their contexts are looked up. */
function evaluateExpressions(text: string, contexts): string {
  const getValue = (name: string) => name.split('.').reduce((value, key) => value?.[key], contexts) ?? ''
  return text.replace(/\$\{\{(.*?)\}\}/g, (_, expression) =>
    runInNewContext(
      expression.replace(/\b(inputs|steps|github|matrix)\b[\w.-]*/g, (name) => JSON.stringify(getValue(name))),
      { cancelled: () => false, toJSON: JSON.stringify },
    ),
  )
}

/**
 * Runs the action's steps that follow the build, as a runner would. `exitCode` is that of the first step that fails the
 * job, and `artifacts` has the directory of each upload.
 */
export async function runAction(cwd: string, givenInputs, { env = {}, token = '', matrix = null } = {}) {
  const contexts = {
    github: { token },
    matrix,
    inputs: {},
    steps: { setup: { outputs: { 'node-directory': path.dirname(process.execPath) } } },
  }
  for (const [name, input] of Object.entries(ACTION.inputs))
    contexts.inputs[name] = givenInputs[name] ?? evaluateExpressions(input.default, contexts)
  const evaluateValues = (values = {}) =>
    Object.fromEntries(Object.entries(values).map(([name, text]) => [name, evaluateExpressions(`${text}`, contexts)]))
  const result = { exitCode: 0, stdout: '', stderr: '', summary: '', artifacts: {} }
  const { steps } = ACTION.runs
  for (const step of steps.slice(steps.findIndex(({ id }) => id === 'report'))) {
    // Without a status function in its condition, a step is skipped after a failure.
    if (result.exitCode !== 0 && !step.if?.includes('cancelled()')) continue
    if (step.if && evaluateExpressions(step.if, contexts) !== 'true') continue
    if (step.uses?.startsWith('actions/upload-artifact@')) {
      const { name, path: directory } = evaluateValues(step.with)
      result.artifacts[name] = directory
      contexts.steps[step.id] = { outputs: { 'artifact-url': ARTIFACT_URL } }
      continue
    }
    const directory = createTemporaryDirectory({ output: '', 'summary.md': '' })
    const runnerEnv = {
      AKS_UPGRADE_CACHE_DIR: path.join(directory, 'cache'),
      RUNNER_TEMP: directory,
      GITHUB_ACTION_PATH: process.cwd(),
      GITHUB_BASE_REF: '',
      GITHUB_OUTPUT: path.join(directory, 'output'),
      GITHUB_STEP_SUMMARY: path.join(directory, 'summary.md'),
    }
    const { exitCode, stdout, stderr } = await execa('bash', ['-e', '-o', 'pipefail', '-c', step.run], {
      cwd,
      env: { ...runnerEnv, ...env, ...evaluateValues(step.env) },
      reject: false,
      stripFinalNewline: false,
    })
    const outputLines = fs.readFileSync(runnerEnv.GITHUB_OUTPUT, 'utf8').split('\n')
    contexts.steps[step.id] = { outputs: Object.fromEntries(outputLines.map((line) => line.split('='))) }
    if (!step['continue-on-error']) result.exitCode ||= exitCode!
    result.stdout += stdout
    result.stderr += stderr
    result.summary += fs.readFileSync(runnerEnv.GITHUB_STEP_SUMMARY, 'utf8')
  }
  return result
}
