// Real programs and provider builds for the tests and the demo. With micromamba, they are installed from conda-forge
// into .toolchain/. Otherwise the programs on PATH and the provider registry are used.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import which from 'which'
import { resolvePackagePath } from '../src/package-files.ts'

const TOOLCHAIN_DIRECTORY = resolvePackagePath('.toolchain')
const REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org']
const PLATFORM = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`
const SYNTHETIC_BASE_VERSION = '4.74.0'

const PROGRAMS = {
  terraform: { condaName: 'terraform', version: '1.15.5' },
  tofu: { condaName: 'opentofu', version: '1.11.5' },
  terragrunt: { condaName: 'terragrunt', version: '1.0.6' },
  tflint: { condaName: 'tflint', version: '0.62.1' },
  actionlint: { condaName: 'actionlint', version: '1.7.12' },
}

export type ProgramName = keyof typeof PROGRAMS

export interface ToolchainRequest {
  /** A Terraform version, or `tofu`. */
  terraform?: string
  /** Versions from 5.0.0 on are synthetic: 4.74.0 with its 5.0 feature flag enabled. */
  azurerm: string[]
  /** Other providers in the `hashicorp` namespace: their versions by name. */
  providers?: Record<string, string | string[]>
}

export type TerraformEnv = { PATH: string; CHECKPOINT_DISABLE: string; TF_CLI_CONFIG_FILE?: string }

const findOnPath = (name: string): string | null => which.sync(name, { nothrow: true })

/**
 * Returns the toolchain's subdirectory `name`, calling `populate` if it is missing. It is renamed into place
 * atomically, so concurrent callers need no lock.
 */
function ensureCachedDirectory(name: string, populate: (stagingDirectory: string) => void): string {
  const directory = path.join(TOOLCHAIN_DIRECTORY, name)
  if (fs.existsSync(directory)) return directory
  fs.mkdirSync(path.dirname(directory), { recursive: true })
  const temporaryDirectory = fs.mkdtempSync(path.join(TOOLCHAIN_DIRECTORY, 'draft-'))
  try {
    const stagingDirectory = path.join(temporaryDirectory, 'directory')
    populate(stagingDirectory)
    fs.renameSync(stagingDirectory, directory)
  } catch (error) {
    if (!fs.existsSync(directory)) throw error
  } finally {
    fs.rmSync(temporaryDirectory, { recursive: true, force: true })
  }
  return directory
}

function installCondaPackage(name: string, version: string): string {
  // These are Go programs, which need no libraries.
  return ensureCachedDirectory(`packages/${name}-${version}`, (prefix) => {
    const args = ['create', '-q', '-y', '--no-deps', '-p', prefix, '-c', 'conda-forge', `${name}=${version}`]
    execFileSync('micromamba', args, { stdio: ['ignore', 'ignore', 'inherit'] })
  })
}

/** conda-forge has no build of azurerm 5.x. */
function createSyntheticBuild(version: string): string {
  const script = `#!/bin/sh\nARM_FIVEPOINTZERO_BETA=true exec '${ensureProviderBuild('azurerm', SYNTHETIC_BASE_VERSION)}' "$@"\n`
  const directory = ensureCachedDirectory(`stand-ins/${version}-${computeShortHash(script)}`, (stagingDirectory) => {
    fs.mkdirSync(stagingDirectory)
    fs.writeFileSync(path.join(stagingDirectory, 'provider'), script, { mode: 0o755 })
  })
  return path.join(directory, 'provider')
}

function ensureProviderBuild(name: string, version: string): string {
  if (name === 'azurerm' && Number.parseInt(version) >= 5) return createSyntheticBuild(version)
  const prefix = installCondaPackage(`terraform-provider-${name}`, version)
  const files = fs.readdirSync(prefix, { recursive: true, encoding: 'utf8' })
  const build = files.find((file) => path.basename(file).startsWith(`terraform-provider-${name}_v`))
  if (!build) throw new Error(`conda-forge's ${name} ${version} holds no provider. Remove ${prefix} and try again.`)
  return path.join(prefix, build)
}

function findInstalledProgram(names: string[]): string {
  const executable = names.map(findOnPath).find(Boolean)
  if (executable) return executable
  throw new Error(`Install ${names.join(' or ')}, or install micromamba so that it can be fetched from conda-forge.`)
}

/** Returns the path of the program `name`. Without micromamba, it is taken from PATH and `version` is ignored. */
export function resolveProgram(name: ProgramName, version: string = PROGRAMS[name].version): string {
  if (findOnPath('micromamba')) return path.join(installCondaPackage(PROGRAMS[name].condaName, version), 'bin', name)
  return findInstalledProgram(
    name === 'terraform' || name === 'tofu' ? [...new Set([name, 'terraform', 'tofu'])] : [name],
  )
}

function createSymlink(target: string, file: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.symlinkSync(target, file)
}

const computeShortHash = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12)

/** Returns the path of a CLI configuration file whose filesystem mirror contains exactly `providers`. */
function ensureMirrorConfig(providers: Record<string, string | string[]>): string {
  const builds = Object.entries(providers).flatMap(([name, versions]) =>
    [...new Set([versions].flat())].map((version) => ({ name, version, file: ensureProviderBuild(name, version) })),
  )
  const name = `mirrors/${computeShortHash(builds.map(({ file }) => file).sort())}`
  const directory = ensureCachedDirectory(name, (stagingDirectory) => {
    fs.mkdirSync(path.join(stagingDirectory, 'providers'), { recursive: true })
    for (const registry of REGISTRIES)
      for (const { name, version, file } of builds) {
        const release = path.join(stagingDirectory, 'providers', registry, 'hashicorp', name, version, PLATFORM)
        createSymlink(file, path.join(release, `terraform-provider-${name}_v${version}`))
      }
    const mirror = JSON.stringify(path.join(TOOLCHAIN_DIRECTORY, name, 'providers'))
    const config = `provider_installation {\n  filesystem_mirror {\n    path = ${mirror}\n  }\n}\n`
    fs.writeFileSync(path.join(stagingDirectory, 'config.tfrc'), config)
  })
  return path.join(directory, 'config.tfrc')
}

/** Returns the environment variables under which `terraform` (and `tofu`, if requested) runs the requested program. */
export function createTerraformEnv({ terraform, azurerm, providers }: ToolchainRequest): TerraformEnv {
  const executable = terraform === 'tofu' ? resolveProgram('tofu') : resolveProgram('terraform', terraform)
  const commands = terraform === 'tofu' ? ['terraform', 'tofu'] : ['terraform']
  const binDirectory = ensureCachedDirectory(`bin/${computeShortHash([executable, commands])}`, (stagingDirectory) => {
    for (const command of commands) createSymlink(executable, path.join(stagingDirectory, command))
  })
  const env = { PATH: `${binDirectory}${path.delimiter}${process.env.PATH}`, CHECKPOINT_DISABLE: '1' }
  return findOnPath('micromamba') ? { ...env, TF_CLI_CONFIG_FILE: ensureMirrorConfig({ ...providers, azurerm }) } : env
}
