import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { run, settings } from '@oclif/core'
import { resolvePackagePath } from '../package-files.ts'
import { reportFailure } from './shared/failure.ts'

// package.json names this module's bundle as oclif's source of commands.
export { COMMANDS } from './index.ts'

/** Runs the command that `args` name, and sets the exit code. */
export async function runCommandLine(args: string[]): Promise<void> {
  settings.enableAutoTranspile = false

  // Node.js exits with 1 on a crash, which callers would mistake for a failed gate.
  process.on('uncaughtException', (error) => {
    reportFailure(error)
    process.exit()
  })

  // Passing `root` and `pjson` saves oclif from searching for them.
  const options = {
    root: resolve(resolvePackagePath('.')),
    pjson: JSON.parse(readFileSync(resolvePackagePath('package.json'), 'utf8')),
    devPlugins: false,
    userPlugins: false,
  }
  await run(args, options).catch(reportFailure)
}
