import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, vi } from 'vitest'
import { createTemporaryDirectory } from '../support/directories.ts'
import { resolveProgram } from '../support/toolchain.ts'

/** Wraps real Terraform in a script that logs each subcommand, and runs the shell command `onPlan` before a plan. */
export function createWrapper(onPlan = ':', program = resolveProgram('terraform')) {
  const directory = createTemporaryDirectory()
  const [executable, logFile, pidFile] = ['terraform', 'log', 'pids'].map((name) => path.join(directory, name))
  const script = `#!/bin/sh\necho "$1" >> ${logFile}\nif [ "$1" = plan ]; then ${onPlan.replace('PIDS', pidFile)}; fi\nexec ${program} "$@"\n`
  fs.writeFileSync(executable, script, { mode: 0o755 })
  const readLines = (file) =>
    fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim().split('\n').filter(Boolean) : []
  return { executable, readCommands: () => readLines(logFile), readPids: () => readLines(pidFile).map(Number) }
}

export async function expectProcessesExited(processIds) {
  expect(processIds.length).toBeGreaterThan(0)
  const getProcessStates = () => execa('ps', ['-o', 'stat=', '-p', processIds.join()], { reject: false })
  await vi.waitFor(async () => expect((await getProcessStates()).stdout).not.toMatch(/^\s*[^Z\s]/m), 20_000)
}
