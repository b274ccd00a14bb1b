import { execa } from 'execa'
import { resolvePackagePath } from '../../src/package-files.ts'
import { createTemporaryDirectory } from './directories.ts'

export const EXECUTABLE = resolvePackagePath('bin/run.js')

/** Runs the built command with an empty cache. */
export async function runCli(args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv; input?: string } = {}) {
  const env = { AKS_UPGRADE_CACHE_DIR: createTemporaryDirectory(), ...options.env }
  const { exitCode, stdout, stderr } = await execa(process.execPath, [EXECUTABLE, ...args], {
    input: '',
    ...options,
    env,
    reject: false,
  })
  return { exitCode, stdout, stderr }
}
