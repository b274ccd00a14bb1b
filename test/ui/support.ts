import fs from 'node:fs'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { KEYS, PseudoTerminal } from '../../scripts/terminal.ts'
import { EXECUTABLE } from '../support/cli.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

export function startPlanner(files: Record<string, string>, args: string[] = [], env: NodeJS.ProcessEnv = {}) {
  const cwd = createTemporaryDirectory(files)
  const options = { cwd, env: { AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory(), ...env } }
  const terminal = new PseudoTerminal(process.execPath, [EXECUTABLE, 'plan', ...args], options)
  onTestFinished(() => terminal.close())
  return { terminal, cwd, read: (name: string) => fs.readFileSync(path.join(cwd, name), 'utf8') }
}

export async function advanceToTrialStep(terminal: PseudoTerminal) {
  await terminal.waitForText('see the releases')
  await terminal.pressKeys(KEYS.enter, '[2 Release]')
  await terminal.pressKeys(KEYS.enter, '[3 Values]')
  await terminal.pressKeys(KEYS.enter, '[4 Trial]')
}
