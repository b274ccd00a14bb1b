import { join } from 'node:path'
import { memoizeResult } from '../memoize.ts'
import { yieldToEventLoop } from '../progress.ts'
import { listSecretInstanceKeys } from '../workspace/instances/secret-keys.ts'
import type { Environment, ModuleFetchResult, RemoteModuleCall, Root, State } from '../workspace/model.ts'
import { JobScheduler } from './batch/job-scheduler.ts'
import {
  type BuildComparison,
  compareBuilds,
  type ConfigurationPair,
  createLimitedComparison,
} from './compare-builds.ts'
import { type DataFiles, readDataFiles } from './configuration/data-files.ts'
import { getAzurermSource } from './configuration/providers.ts'
import { describeInstallFailure } from './limitations.ts'
import type {
  ModuleVersionListing,
  NewestRelease,
  TrialOptions,
  TrialProgress,
  TrialRequest,
  TrialResult,
  TrialRunner,
} from './model.ts'
import { ModuleClient } from './modules/module-client.ts'
import { requireOfflineSupport } from './offline/account.ts'
import { findRootExecutable, requireTerraform } from './process/executable.ts'
import { InstallFailure, type ProviderBuild, ProviderInstaller } from './process/provider-installer.ts'
import { Sandbox } from './process/sandbox.ts'
import { ProcessSession } from './process/session.ts'
import { TerraformCli } from './process/terraform.ts'
import { TrialResultCache } from './result-cache.ts'
import { SecretRedactor } from './secrets/redactor.ts'
import { pullState, StatePullFailure } from './state/pull-state.ts'

type StageListener = (stage: TrialProgress['stage']) => void

function getConfigurationPair({ current, target, environment: name }: TrialRequest): ConfigurationPair {
  const findEnvironment = ({ environments }: Root): Environment | undefined =>
    environments.find((environment) => environment.name === name)
  const [currentEnvironment, targetEnvironment] = [findEnvironment(current.root), findEnvironment(target.root)]
  if (!targetEnvironment) throw new Error(`The root has no environment named ${name}`)
  const state = targetEnvironment.state ?? currentEnvironment?.state
  // After a change of type, the two roots index one document under different addresses.
  const withState = (environment: Environment): Environment =>
    environment.state?.document === state?.document ? environment : { ...environment, state }
  return [
    [current.root, withState(currentEnvironment ?? targetEnvironment)],
    [target.root, withState(targetEnvironment)],
  ]
}

/** One Terraform or OpenTofu program, with the builds that it installs and the commands that it runs. */
interface TerraformEngine {
  terraform: TerraformCli
  installer: ProviderInstaller
  sandbox: Sandbox
  scheduler: JobScheduler
}

class TerraformTrialRunner implements TrialRunner {
  private readonly defaultExecutable: string
  private readonly options: TrialOptions
  private readonly session: ProcessSession
  private readonly engines = new Map<string, TerraformEngine>()
  private readonly cache: TrialResultCache
  private readonly getModuleClient = memoizeResult(() => {
    const { cacheDirectory, timeoutSeconds } = this.options
    return new ModuleClient(this.getEngine().terraform, join(cacheDirectory, 'modules'), timeoutSeconds)
  })
  private readonly statePulls = new Map<string, Promise<State | StatePullFailure>>()

  constructor(options: TrialOptions) {
    this.defaultExecutable = requireTerraform(options.executable)
    this.options = options
    this.session = new ProcessSession(options.timeoutSeconds, options.signal)
    this.cache = new TrialResultCache(join(options.cacheDirectory, 'trials'))
  }

  async run(request: TrialRequest): Promise<TrialResult> {
    const { target, environment } = request
    const onStage: StageListener = (stage) =>
      this.options.onProgress?.({ root: target.root.path, environment, version: target.version, stage })
    const configurations = getConfigurationPair(request)
    const dataFiles = configurations.map((configuration) => readDataFiles(...configuration))
    onStage('waiting')
    try {
      const tool = await this.getEngine(target.root).terraform.getVersionInfo()
      await yieldToEventLoop(this.options.signal)
      const cacheKey =
        this.options.mode === 'offline' ? this.cache.computeKey(request, configurations, dataFiles, tool) : undefined
      const cachedResult = cacheKey && this.cache.read(cacheKey, request)
      if (cachedResult) return cachedResult
      const { result, isRepeatable } = await this.runUncached(request, configurations, dataFiles, onStage)
      const hasSecretKeys = (pair: [Root, Environment]): boolean => listSecretInstanceKeys(...pair).length > 0
      if (cacheKey && isRepeatable && !configurations.some(hasSecretKeys)) this.cache.write(cacheKey, request, result)
      return result
    } finally {
      onStage('done')
    }
  }

  async getReleaseHashes(root: Root, version: string): Promise<string[] | undefined> {
    const build = await this.getEngine(root).installer.installVersion(getAzurermSource(root), version)
    if (build instanceof InstallFailure || build.hashes.length === 0) return undefined
    // The registries of Terraform and OpenTofu serve different builds.
    return !root.lock || root.lock.block.labels[0]?.toLowerCase() === build.address ? build.hashes : undefined
  }

  findFirstInstallable(root: Root, versions: string[]): Promise<string | undefined> {
    return this.getEngine(root).installer.findFirstInstallable(getAzurermSource(root), versions)
  }

  findNewestRelease(root: Root, constraints: string[]): Promise<NewestRelease> {
    return this.getEngine(root).installer.findNewestVersion(getAzurermSource(root), constraints)
  }

  fetchModule(call: RemoteModuleCall): Promise<ModuleFetchResult> {
    return this.getModuleClient().fetchModule(call)
  }

  listModuleVersions(call: RemoteModuleCall): Promise<ModuleVersionListing> {
    return this.getModuleClient().listVersions(call)
  }

  getToolVersion(root: Root): Promise<{ name: string; version: string }> {
    return this.getEngine(root).terraform.getVersionInfo()
  }

  async pullState(root: Root, environment: Environment): Promise<State | StatePullFailure> {
    if (this.options.mode !== 'live') return new StatePullFailure('an offline runner contacts no backend')
    return this.pullStateOnce(root, environment)
  }

  async close(): Promise<void> {
    await this.session.close()
    await Promise.all(this.engines.values().map(({ sandbox }) => sandbox.close()))
  }

  private getEngine(root?: Root): TerraformEngine {
    const { executable: requestedExecutable, cacheDirectory, mode } = this.options
    const executable = (root && !requestedExecutable ? findRootExecutable(root) : undefined) ?? this.defaultExecutable
    return this.engines.getOrInsertComputed(executable, () => {
      const terraform = new TerraformCli(executable, this.session)
      const installer = new ProviderInstaller(terraform, join(cacheDirectory, 'providers'))
      const sandbox = new Sandbox(terraform, mode, installer)
      return { terraform, installer, sandbox, scheduler: new JobScheduler(sandbox) }
    })
  }

  private pullStateOnce(root: Root, environment: Environment): Promise<State | StatePullFailure> {
    return this.statePulls.getOrInsertComputed(`${root.directory} ${environment.name}`, () =>
      pullState(this.getEngine(root).terraform, root, environment),
    )
  }

  private async runUncached(
    request: TrialRequest,
    configurations: ConfigurationPair,
    dataFiles: DataFiles[],
    onStage: StageListener,
  ): Promise<BuildComparison> {
    const { mode } = this.options
    const { terraform, installer, scheduler } = this.getEngine(request.target.root)
    const tool = await terraform.getVersionInfo()
    const state =
      configurations[1][1].state ?? (mode === 'live' ? await this.pullStateOnce(...configurations[1]) : undefined)
    if (!(state instanceof StatePullFailure) && state !== configurations[1][1].state)
      for (const configuration of configurations) configuration[1] = { ...configuration[1], state }
    const redactor = new SecretRedactor(configurations)
    for (const { contents } of dataFiles) redactor.addSecrets(contents.map((content) => String(content ?? '')))
    const comparisonRequest = { request, configurations, redactor, mode, tool, scheduler, onStage }
    if (state instanceof StatePullFailure) {
      const reason = `A live trial needs state, but ${state.reason}`
      const nextStep = 'Save the state with `terraform state pull` and pass it with --state.'
      return createLimitedComparison(comparisonRequest, 'inconclusive', { reason, nextStep })
    }

    onStage('init')
    const installRelease = ({ root, version }: TrialRequest['target']): Promise<ProviderBuild | InstallFailure> =>
      installer.installVersion(getAzurermSource(root), version)
    const [currentBuild, targetBuild] = await Promise.all([
      installRelease(request.current),
      installRelease(request.target),
    ])
    if (targetBuild instanceof InstallFailure) {
      const limitation = describeInstallFailure(request.target.version, targetBuild, 'choose another release with --to')
      return createLimitedComparison(comparisonRequest, 'unavailable', limitation)
    }
    const alternative = state
      ? 'pass the deployed values with --var-file'
      : 'pass the deployed values and state with --var-file and --state'
    const baseline =
      currentBuild instanceof InstallFailure
        ? describeInstallFailure(request.current.version, currentBuild, alternative)
        : currentBuild
    return compareBuilds(comparisonRequest, baseline, targetBuild)
  }
}

/** Starts no process and creates no directory until a trial needs one. */
export async function openTrialRunner(options: TrialOptions): Promise<TrialRunner> {
  if (options.mode === 'offline') requireOfflineSupport()
  return new TerraformTrialRunner(options)
}
