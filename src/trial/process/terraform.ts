import { devNull } from 'node:os'
import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { memoizeResult } from '../../memoize.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import type { ProcessOutput, ProcessSession } from './session.ts'

export interface TerraformVersionInfo {
  name: 'Terraform' | 'OpenTofu'
  version: string
  /** Before 0.14, which brought the lock file and another layout of `.terraform`. */
  isLegacy: boolean
}

/** Environment variables that would add arguments, select another state, or write logs that contain secrets. */
const EXCLUDED_VARIABLE = /^TF_(CLI_ARGS|LOG|VAR_|WORKSPACE$|DATA_DIR$|PLUGIN_CACHE|REATTACH|ENCRYPTION$|TEMP_LOG)/

/** The user's environment, for its mirrors, proxies and credentials. */
export function getUserProcessEnv(): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !EXCLUDED_VARIABLE.test(name)))
  if (env.TF_CLI_CONFIG_FILE) env.TF_CLI_CONFIG_FILE = resolve(env.TF_CLI_CONFIG_FILE)
  // A CI wrapper around Terraform appends all that it prints, state included, to this file.
  if (env.GITHUB_OUTPUT) env.GITHUB_OUTPUT = devNull
  return { ...env, CHECKPOINT_DISABLE: '1', TF_IN_AUTOMATION: '1', TF_INPUT: '0' }
}

/** Runs a Terraform or OpenTofu executable. */
export class TerraformCli {
  readonly executable: string
  readonly session: ProcessSession

  constructor(executable: string, session: ProcessSession) {
    this.executable = executable
    this.session = session
  }

  run(args: string[], cwd: string, env = getUserProcessEnv()): Promise<ProcessOutput> {
    return this.session.run({ file: this.executable, args, cwd, env })
  }

  /** Runs in the session's directory, as plans do, since a version manager's shim selects by the working directory. */
  readonly getVersionInfo = memoizeResult(async (): Promise<TerraformVersionInfo> => {
    const { stdout } = await this.run(['version'], this.session.getHomeDirectory())
    const [, name, version] = /^(Terraform|OpenTofu) v(\d+\.\d+\.\d+)/m.exec(stdout) ?? []
    const nextStep =
      'Name Terraform 0.13 or later, or OpenTofu, with --terraform; give a version manager a global default; or pass --trial none.'
    if (!version)
      throw new UserError(`\`${this.executable} version\` printed no Terraform or OpenTofu version.`, nextStep)
    if (parseOrdinal(version) < parseOrdinal('0.13.0'))
      throw new UserError(`${name} ${version} is too old for trials.`, nextStep)
    return {
      name: name as TerraformVersionInfo['name'],
      version,
      isLegacy: parseOrdinal(version) < parseOrdinal('0.14.0'),
    }
  })
}
