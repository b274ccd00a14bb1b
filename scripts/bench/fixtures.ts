import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type OfflineAccount, openOfflineAccount } from '../../src/trial/offline/account.ts'
import { STATE_FILE } from '../../src/workspace/files/file-names.ts'
import { createTerraformEnv } from '../toolchain.ts'
import { TerraformDirectory } from './baselines.ts'
import { generatePipelineLog } from './generate/log.ts'
import {
  createSingleRootTraits,
  generateFleetTraits,
  SINGLE_ROOT,
  UPGRADE,
  writeRepository,
} from './generate/repository.ts'
import { enlargeState, generateConvergedState } from './generate/state.ts'
import type { RootTraits } from './generate/traits.ts'

/** The input files of the benchmarks. Each is generated once, on first use, outside the timed section. */
export class BenchmarkFixtures {
  private readonly temporaryDirectory = mkdtempSync(join(tmpdir(), 'aks-bench-'))
  private readonly inputDirectory: string
  private readonly inputPathsByName = new Map<string, Promise<string>>()
  private readonly accounts: OfflineAccount[] = []

  constructor(keptDirectory?: string) {
    this.inputDirectory = keptDirectory ?? this.createDirectory()
    mkdirSync(this.inputDirectory, { recursive: true })
  }

  /** Creates an empty temporary directory, which `close` removes. */
  createDirectory(): string {
    return mkdtempSync(join(this.temporaryDirectory, 'directory-'))
  }

  getRepository(rootCount: number): Promise<string> {
    return this.getOrCreateInput(String(rootCount), (path) =>
      writeRepository(path, rootCount === 1 ? [SINGLE_ROOT] : generateFleetTraits(rootCount)),
    )
  }

  /** Returns the path of a state file for `SINGLE_ROOT`. */
  getStateFile(): Promise<string> {
    return this.getOrCreateInput('small.tfstate', async (path) =>
      writeFileSync(path, await generateConvergedState(await this.createTerraformDirectory(SINGLE_ROOT))),
    )
  }

  getLargeStateFile(minBytes: number): Promise<string> {
    return this.getOrCreateInput('large.tfstate', async (path) =>
      writeFileSync(path, enlargeState(readFileSync(await this.getStateFile(), 'utf8'), minBytes)),
    )
  }

  getLogFile(minBytes: number): Promise<string> {
    return this.getOrCreateInput(`${minBytes}.log`, async (path) => writeFileSync(path, generatePipelineLog(minBytes)))
  }

  /** Writes the root `traits` to a new directory, with an offline placeholder account and the `azurerm` builds. */
  async createTerraformDirectory(traits: RootTraits, azurerm = [traits.release]): Promise<TerraformDirectory> {
    const directory = await this.createEmptyTerraformDirectory(azurerm)
    await writeRepository(directory.path, [traits])
    return directory
  }

  async createEmptyTerraformDirectory(azurerm: string[]): Promise<TerraformDirectory> {
    const account = await openOfflineAccount(this.createDirectory(), {
      ...process.env,
      ...createTerraformEnv({ azurerm }),
    })
    this.accounts.push(account)
    return new TerraformDirectory(this.createDirectory(), { ...account.env, ARM_SKIP_PROVIDER_REGISTRATION: 'true' })
  }

  /** Writes the single root and its state twice: for `UPGRADE.current` and for `UPGRADE.target`. */
  async createUpgradeDirectories(): Promise<TerraformDirectory[]> {
    const [stateFile, releases] = [await this.getStateFile(), Object.values(UPGRADE)]
    const directories = await Promise.all(
      releases.map((release) => this.createTerraformDirectory(createSingleRootTraits(release), releases)),
    )
    for (const { path } of directories) copyFileSync(stateFile, join(path, STATE_FILE))
    return directories
  }

  close(): void {
    for (const account of this.accounts) account.close()
    rmSync(this.temporaryDirectory, { recursive: true, force: true })
  }

  private getOrCreateInput(name: string, writeInput: (path: string) => Promise<unknown>): Promise<string> {
    return this.inputPathsByName.getOrInsertComputed(name, async () => {
      const path = join(this.inputDirectory, name)
      await writeInput(path)
      return path
    })
  }
}
