// Runs the `patch` command that the comment gives, and sets the step's output `directory` if that wrote a patch.
// Like the other scripts of the action, it runs without node_modules.
import { spawnSync } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Report } from '../../src/planner/result.ts'
import { listPatchFlags, suggestPatch } from '../../src/report/comment/patch-command.ts'
import { parseInputFlags } from './input-flags.ts'

/** Flags that `patch` does not take, or that the suggested command replaces. */
const OMITTED_FLAGS = ['advice', 'format', 'output', 'fail-on', 'shard', 'no-edits', 'base', 'to']

const { env } = process
const reportFile = join(env.OUTPUT_DIRECTORY!, 'report.json')
const patchDirectory = join(env.OUTPUT_DIRECTORY!, 'patches')
const report: Report | undefined = existsSync(reportFile) ? JSON.parse(readFileSync(reportFile, 'utf8')) : undefined
const patch = report && suggestPatch(report)
if (patch) {
  const inputFlags = parseInputFlags(env.ARGS).filter(([name]) => !OMITTED_FLAGS.includes(name))
  if (env.TRIAL) inputFlags.push(['trial', env.TRIAL])
  const flags = listPatchFlags(patch, report.base, [...inputFlags, ['out', patchDirectory]]).map(([name, value]) =>
    value === undefined ? `--${name}` : `--${name}=${value}`,
  )
  const executable = join(import.meta.dirname, '../../bin/run.js')
  const { status } = spawnSync(process.execPath, [executable, 'patch', ...flags, '--', env.DIRECTORY!], {
    stdio: 'inherit',
  })
  // With exit code 1 the target is not safe, but the automatic edits are written.
  if (status !== 0 && status !== 1)
    console.log('::warning title=aks-upgrade::No patch was uploaded: aks-upgrade patch failed. See the log.')
  else if (existsSync(patchDirectory)) appendFileSync(env.GITHUB_OUTPUT!, `directory=${patchDirectory}\n`)
}
