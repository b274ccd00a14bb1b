import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { devNull } from 'node:os'
import { basename, dirname, join } from 'node:path'
import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { LOCK_FILE, STATE_FILE } from '../../workspace/files/file-names.ts'
import { getSkipRegistrationArgument } from '../configuration/providers.ts'
import type { TrialMode } from '../model.ts'
import { adaptEnvToRelease, type OfflineAccount, openOfflineAccount } from '../offline/account.ts'
import { type ParsedPlan, parsePlanOutput } from '../plan/parse-plan.ts'
import { serializeTerraformStateFile, type StateResource } from '../state/state-resources.ts'
import { parseTerraformErrors } from './diagnostics.ts'
import { EnvironmentFault, isEnvironmentFault, isProviderFailure } from './faults.ts'
import { InstallFailure, type ProviderBuild, type ProviderInstaller } from './provider-installer.ts'
import { startProviderServer } from './provider-server.ts'
import { CommandAbortedError, type ProcessOutput } from './session.ts'
import { getUserProcessEnv, type TerraformCli } from './terraform.ts'

const PLAN_FILE = 'trial.plan'
const EMPTY_PLAN = /^(No changes\. |You can apply this plan to save these new output values)/m
const PLAN_SUMMARY = /^Plan: /m
const ERROR_REPORT = /^(Error|panic): /m
/** Plugins listen on a socket in TMPDIR, and the path of a socket must be short. */
const MAX_TMPDIR_LENGTH = 80

/** These variables shorten a plan, which starts the provider three times, by about a third. */
const PERFORMANCE_ENV = {
  GOGC: '400',
  // The provider generates these logs even if they are discarded.
  ...Object.fromEntries(
    ['', '_PROTO', '_FRAMEWORK', '_HELPER_SCHEMA', '_MUX'].map((suffix) => [`TF_LOG_SDK${suffix}`, 'off']),
  ),
  // The plugin socket is in a private directory, except on Windows, where it is a TCP port.
  TF_DISABLE_PLUGIN_TLS: process.platform === 'win32' ? undefined : '1',
}

/** A sandboxed command and all of its inputs. */
export interface SandboxJob {
  command: 'plan' | 'validate'
  /** Text by relative path. */
  files: ReadonlyMap<string, string>
  variables: ValueObject
  stateResources: StateResource[]
  build: ProviderBuild
  /** Whether one provider process can serve the job, which must then have a single provider configuration. */
  usesProviderServer: boolean
}

export interface SandboxFailure {
  /** Terraform's unredacted output. */
  errors: string
  /** Whether the modules could not be loaded, so that the job's command did not run. */
  isLoadFailure?: boolean
}

/** A successful `validate` has no changes. */
export type SandboxResult = ParsedPlan | SandboxFailure

/** A wrapper script may change the exit code, or merge the two streams. */
function findErrors({ exitCode, stdout, stderr }: ProcessOutput): SandboxFailure | undefined {
  const report = [stderr, stdout].find((text) => ERROR_REPORT.test(text))
  return report !== undefined || exitCode !== 0 ? { errors: report ?? stderr } : undefined
}

/** Whether the text of a plan says that no resource changes. Output values may still change. */
function isEmptyPlan(text: string): boolean {
  // A planned value may contain any text, so the summary of resource changes takes precedence.
  return EMPTY_PLAN.test(text) && !PLAN_SUMMARY.test(text)
}

/** The build was verified at installation. A lock file without checksums keeps each command from hashing it again. */
function writeJobFiles(directory: string, { files, variables, stateResources, build }: SandboxJob): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(directory, path)), { recursive: true })
    writeFileSync(join(directory, path), text)
  }
  writeFileSync(join(directory, 'terraform.tfvars.json'), JSON.stringify(variables))
  writeFileSync(join(directory, STATE_FILE), serializeTerraformStateFile(stateResources, build.address))
  mkdirSync(join(directory, '.terraform'))
  symlinkSync(build.pluginsDirectory, join(directory, '.terraform', basename(build.pluginsDirectory)), 'junction')
  writeFileSync(join(directory, LOCK_FILE), `provider "${build.address}" {\n  version = "${build.version}"\n}\n`)
}

/** Runs each job in a private directory. */
export class Sandbox {
  private readonly terraform: TerraformCli
  private readonly mode: TrialMode
  private account?: Promise<OfflineAccount>
  private readonly installer: ProviderInstaller

  constructor(terraform: TerraformCli, mode: TrialMode, installer: ProviderInstaller) {
    this.terraform = terraform
    this.mode = mode
    this.installer = installer
  }

  /** Runs again if the cached provider was corrupt. Throws EnvironmentFault for errors that are not the release's. */
  async runJob(job: SandboxJob): Promise<SandboxResult> {
    const { build } = job
    let result = await this.runInNewDirectory(job)
    // Terraform reports the cause of a provider's failure only if it has started the process itself.
    if (job.usesProviderServer && 'errors' in result && isProviderFailure(result.errors))
      return this.runJob({ ...job, usesProviderServer: false })
    if ('errors' in result && isProviderFailure(result.errors)) {
      const repairedBuild = await this.installer.repairBuild(build)
      if (repairedBuild instanceof InstallFailure)
        throw new EnvironmentFault(
          `its copy in the cache is corrupt, and reinstalling it failed: ${repairedBuild.reason}`,
          build,
        )
      if (repairedBuild) result = await this.runInNewDirectory(job)
    }
    if ('errors' in result && isEnvironmentFault(result.errors, this.mode === 'offline'))
      throw new EnvironmentFault(parseTerraformErrors(result.errors)[0]!.message, build)
    return result
  }

  async close(): Promise<void> {
    // The trial that opened the account has reported any failure to open it.
    await this.account?.then(
      (account) => account.close(),
      () => {},
    )
  }

  private async runInNewDirectory(job: SandboxJob): Promise<SandboxResult> {
    const { session } = this.terraform
    const directory = session.createDirectory()
    try {
      writeJobFiles(directory, job)
      const baseEnv = await this.createProcessEnv(job.build)
      using server = job.usesProviderServer ? startProviderServer(session, job.build, directory, baseEnv) : undefined
      if (job.files.keys().some((path) => path.includes('/'))) {
        const failure = findErrors(await this.terraform.run(['get', '-no-color'], directory, baseEnv))
        if (failure) return { ...failure, isLoadFailure: true }
      }
      const env = { ...baseEnv, ...(await server?.attachEnv) }
      if (job.command === 'plan') return await this.runPlan(directory, env)
      return findErrors(await this.terraform.run(['validate', '-no-color'], directory, env)) ?? { changes: [] }
    } finally {
      session.removeDirectory(directory)
    }
  }

  private async runPlan(directory: string, env: NodeJS.ProcessEnv): Promise<SandboxResult> {
    const refresh = `-refresh=${this.mode === 'live'}`
    const args = ['plan', '-no-color', '-input=false', '-lock=false', refresh, `-out=${PLAN_FILE}`]
    const planOutput = await this.terraform.run(args, directory, env)
    const failure = findErrors(planOutput)
    if (failure) return failure
    // `show` starts the provider again, so it is skipped for an empty plan, unless a refresh has read new values.
    if (this.mode === 'offline' && isEmptyPlan(planOutput.stdout) && existsSync(join(directory, PLAN_FILE)))
      return { changes: [] }
    const showOutput = await this.terraform.run(['show', '-json', PLAN_FILE], directory, env)
    const plan = parsePlanOutput(showOutput.stdout, planOutput.stdout)
    if (plan) return plan
    throw new CommandAbortedError(
      '`plan` reported no error, but `show -json` printed no complete plan.',
      'Name a newer Terraform, without a wrapper script, with --terraform.',
    )
  }

  private async createProcessEnv({ version }: ProviderBuild): Promise<NodeJS.ProcessEnv> {
    const { session } = this.terraform
    if (this.mode === 'offline') this.account ??= openOfflineAccount(session.createDirectory(), getUserProcessEnv())
    const { name, value } = getSkipRegistrationArgument(parseOrdinal(version))
    const account = await this.account
    return {
      ...(account ? adaptEnvToRelease(account.env, version) : getUserProcessEnv()),
      ARM_SKIP_PROVIDER_REGISTRATION: undefined,
      [`ARM_${name.toUpperCase()}`]: String(value),
      // The user's CLI configuration may override the release with a development build.
      TF_CLI_CONFIG_FILE: devNull,
      TMPDIR: session.getHomeDirectory().length <= MAX_TMPDIR_LENGTH ? session.getHomeDirectory() : '.',
      ...PERFORMANCE_ENV,
    }
  }
}
