import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

/** Returns git's standard output, or rejects with its `stderr`. Static runs call this, and must not load execa. */
export async function runGit(
  repository: string,
  args: string[],
  { env, input }: { env?: NodeJS.ProcessEnv; input?: string } = {},
): Promise<string> {
  const run = promisify(execFile)('git', args, {
    cwd: repository,
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
  })
  // If git exits before it reads `input`, its exit code reports the failure.
  run.child.stdin!.on('error', () => {}).end(input)
  return (await run).stdout
}
