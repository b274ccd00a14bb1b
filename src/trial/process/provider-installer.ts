import {
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { devNull } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { printValue } from '../../hcl/printer/print.ts'
import { parseConstraint, satisfiesProviderConstraint } from '../../versions/constraint.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { LOCK_FILE } from '../../workspace/files/file-names.ts'
import type { NewestRelease } from '../model.ts'
import { parseTerraformErrors } from './diagnostics.ts'
import { getUserProcessEnv, type TerraformCli } from './terraform.ts'

const SELECTED_VERSION = /^- Installing \S+ v(\d+\.\d+\.\d+)/m
/** The only error in which `init` confirms that it has listed the releases. */
const NO_MATCHING_RELEASE = 'no available releases match the given constraints'

/** A provider release that `init` has installed. */
export interface ProviderBuild {
  version: string
  /** The full source address, such as `registry.terraform.io/hashicorp/azurerm`. */
  address: string
  /** The subdirectory of `.terraform` that contains the package. */
  pluginsDirectory: string
  executable: string
  hashes: string[]
}

export class InstallFailure {
  readonly reason: string
  /** The release that `init` selected, if it failed only in downloading or verifying it. */
  readonly selectedVersion: string | undefined

  constructor(reason: string, selectedVersion?: string) {
    this.reason = reason
    this.selectedVersion = selectedVersion
  }
}

/** Undefined if `buildDirectory` is missing, or links into a mirror that no longer has the release. */
function readInstalledBuild(buildDirectory: string): ProviderBuild | undefined {
  const pluginsDirectory = ['providers', 'plugins']
    .map((name) => join(buildDirectory, '.terraform', name))
    .find(existsSync)
  if (!pluginsDirectory) return undefined
  const segments: string[] = []
  // Host, namespace, type, version and platform.
  for (
    let currentDirectory = pluginsDirectory;
    segments.length < 5;
    currentDirectory = join(pluginsDirectory, ...segments)
  ) {
    const subdirectory = readdirSync(currentDirectory).find((name) =>
      statSync(join(currentDirectory, name), { throwIfNoEntry: false })?.isDirectory(),
    )
    if (!subdirectory) return undefined
    segments.push(subdirectory)
  }
  const packageDirectory = join(pluginsDirectory, ...segments)
  const executable = readdirSync(packageDirectory)
    .filter((name) => name.startsWith('terraform-provider'))
    .map((name) => join(packageDirectory, name))
    .find(existsSync)
  if (!executable) return undefined
  const lockFileText = existsSync(join(buildDirectory, LOCK_FILE))
    ? readFileSync(join(buildDirectory, LOCK_FILE), 'utf8')
    : ''
  return {
    version: segments[3]!,
    address: segments.slice(0, 3).join('/'),
    pluginsDirectory,
    executable,
    hashes: lockFileText.match(/(?<=")(h1|zh):[^"]+/g) ?? [],
  }
}

/** `init` links to packages in its plugin cache. Moving them makes the build independent of that directory. */
function movePackages(pluginCache: string, { address, version, pluginsDirectory }: ProviderBuild): void {
  for (const path of globSync(`${address}/${version}/*`, { cwd: pluginCache })) {
    // OpenTofu keeps a lock file beside each package.
    if (!statSync(join(pluginCache, path)).isDirectory()) continue
    rmSync(join(pluginsDirectory, path), { recursive: true, force: true })
    renameSync(join(pluginCache, path), join(pluginsDirectory, path))
  }
}

/** Splits `versions` into runs in descending order, which is the order that `init` prefers. */
function splitIntoDescendingRuns(versions: string[]): string[][] {
  const runs: string[][] = []
  for (const [index, version] of versions.entries()) {
    if (index > 0 && parseOrdinal(version) < parseOrdinal(versions[index - 1]!)) runs.at(-1)!.push(version)
    else runs.push([version])
  }
  return runs
}

/** Manages the cached provider builds. Terraform installs each one, so the user's mirrors and proxies apply. */
export class ProviderInstaller {
  private readonly terraform: TerraformCli
  private readonly directory: string
  private readonly installations = new Map<string, Promise<ProviderBuild | InstallFailure>>()
  private readonly repairs = new Map<string, Promise<ProviderBuild | InstallFailure | undefined>>()
  private readonly newestVersions = new Map<string, Promise<NewestRelease>>()

  constructor(terraform: TerraformCli, directory: string) {
    this.terraform = terraform
    this.directory = directory
  }

  async installVersion(source: string, version: string): Promise<ProviderBuild | InstallFailure> {
    return readInstalledBuild(await this.getBuildDirectory(source, version)) ?? this.installConstraint(source, version)
  }

  async findFirstInstallable(source: string, versions: string[]): Promise<string | undefined> {
    const sourceDirectory = dirname(await this.getBuildDirectory(source, 'any'))
    const cachedIndex = versions.findIndex((version) => readInstalledBuild(join(sourceDirectory, version)))
    for (const run of splitIntoDescendingRuns(cachedIndex < 0 ? versions : versions.slice(0, cachedIndex))) {
      for (let remainingVersions = run; remainingVersions.length > 0;) {
        const build = await this.installConstraint(
          source,
          remainingVersions.length === 1
            ? remainingVersions[0]!
            : `>= ${remainingVersions.at(-1)}, <= ${remainingVersions[0]}`,
        )
        if (build instanceof InstallFailure) break
        if (remainingVersions.includes(build.version)) return build.version
        remainingVersions = remainingVersions.filter((version) => parseOrdinal(version) < parseOrdinal(build.version))
      }
    }
    return versions[cachedIndex]
  }

  findNewestVersion(source: string, constraints: string[]): Promise<NewestRelease> {
    const constraint = parseConstraint(constraints.filter((text) => text.trim()).join(', ') || '>= 0.0.0')
    return this.newestVersions.getOrInsertComputed(`${source} ${constraint.text}`, async () => {
      const sourceDirectory = dirname(await this.getBuildDirectory(source, 'any'))
      const newestCached = globSync('[0-9]*.*.*', { cwd: sourceDirectory })
        .filter(
          (version) =>
            satisfiesProviderConstraint(version, constraint) && readInstalledBuild(join(sourceDirectory, version)),
        )
        .sort((a, b) => parseOrdinal(a) - parseOrdinal(b))
        .at(-1)
      // `init` downloads whatever it selects, so it is asked only for releases after those in the cache.
      const build = await this.installConstraint(
        source,
        newestCached ? `${constraint.text}, > ${newestCached}` : constraint.text,
      )
      if (!(build instanceof InstallFailure)) return { version: build.version, isConfirmed: true }
      return {
        version: build.selectedVersion ?? newestCached,
        isConfirmed: build.selectedVersion !== undefined || build.reason.includes(NO_MATCHING_RELEASE),
      }
    })
  }

  /** Reinstalls a build that does not match its checksums or does not start. Undefined if it is intact. */
  repairBuild({
    address,
    version,
    pluginsDirectory,
  }: ProviderBuild): Promise<ProviderBuild | InstallFailure | undefined> {
    return this.repairs.getOrInsertComputed(pluginsDirectory, async () => {
      const directory = dirname(dirname(pluginsDirectory))
      const env = { ...getUserProcessEnv(), TF_CLI_CONFIG_FILE: devNull }
      const { exitCode } = await this.terraform.run(['validate', '-no-color'], directory, env)
      return exitCode === 0
        ? undefined
        : this.runInit(address, version, (stagingDirectory) => this.publishBuild(stagingDirectory, directory, true))
    })
  }

  private async getBuildDirectory(source: string, version: string): Promise<string> {
    const { name, isLegacy } = await this.terraform.getVersionInfo()
    const sourceDirectoryName = `${name}${isLegacy ? '-0.13' : ''}-${source}-${process.platform}-${process.arch}`
    return join(this.directory, sourceDirectoryName.toLowerCase().replace(/[^\w.-]/g, '-'), version)
  }

  private installConstraint(source: string, constraint: string): Promise<ProviderBuild | InstallFailure> {
    return this.installations.getOrInsertComputed(`${source} ${constraint}`, () =>
      this.runInit(source, constraint, async (stagingDirectory, version) =>
        this.publishBuild(stagingDirectory, await this.getBuildDirectory(source, version), false),
      ),
    )
  }

  private async runInit(
    source: string,
    constraint: string,
    publishBuild: (stagingDirectory: string, version: string) => ProviderBuild | Promise<ProviderBuild>,
  ): Promise<ProviderBuild | InstallFailure> {
    const { session } = this.terraform
    const [stagingDirectory, pluginCache] = [
      session.createDirectory(this.directory),
      session.createDirectory(this.directory),
    ]
    try {
      const entry = `azurerm = ${printValue({ source, version: constraint })}`
      writeFileSync(join(stagingDirectory, 'main.tf'), `terraform {\nrequired_providers {\n${entry}\n}\n}\n`)
      // Terraform rewrites packages in the user's `plugin_cache_dir` without a lock. Only another directory overrides it.
      const env = { ...getUserProcessEnv(), TF_PLUGIN_CACHE_DIR: resolve(pluginCache) }
      const { exitCode, stdout, stderr } = await this.terraform.run(
        ['init', '-no-color', '-backend=false'],
        stagingDirectory,
        env,
      )
      const build = exitCode === 0 ? readInstalledBuild(stagingDirectory) : undefined
      if (!build)
        return new InstallFailure(parseTerraformErrors(stderr)[0]!.message, SELECTED_VERSION.exec(stdout)?.[1])
      movePackages(pluginCache, build)
      return await publishBuild(stagingDirectory, build.version)
    } finally {
      session.removeDirectory(stagingDirectory)
      session.removeDirectory(pluginCache)
    }
  }

  /** The rename publishes the build atomically. If two processes install it concurrently, the first wins. */
  private publishBuild(stagingDirectory: string, buildDirectory: string, isCorrupt: boolean): ProviderBuild {
    const { session } = this.terraform
    mkdirSync(dirname(buildDirectory), { recursive: true })
    try {
      if (existsSync(buildDirectory) && (isCorrupt || !readInstalledBuild(buildDirectory)))
        renameSync(buildDirectory, join(session.createDirectory(this.directory), basename(buildDirectory)))
      renameSync(stagingDirectory, buildDirectory)
    } catch (error) {
      if (!readInstalledBuild(buildDirectory)) throw error
    }
    return readInstalledBuild(buildDirectory)!
  }
}
