import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { createTerraformEnv } from '../../toolchain.ts'
import { renderRootFiles } from './files.ts'
import { generateRootTraits, type RootTraits } from './traits.ts'

const SEED = 'aks-upgrade'

/** The azurerm releases that the trial benchmarks compare. conda-forge has both builds. */
export const UPGRADE = { current: '3.62.1', target: '4.74.0' }

/** The root at `index`, pinned to `release`. It has no backend and no lock file, so `init` works offline. */
export const createPlannableRootTraits = (index: number, release: string): RootTraits => ({
  ...generateRootTraits(SEED, index, release),
  constraint: release,
  hasLock: false,
  hasBackend: false,
})

/** The root of the one-root benchmarks. */
export const createSingleRootTraits = (release: string): RootTraits => ({
  ...createPlannableRootTraits(0, release),
  hasModule: false,
  hasMonitoring: true,
})

export const SINGLE_ROOT = createSingleRootTraits(UPGRADE.current)

/** The single root with the variable values of the root at `index`. */
export function createEnvironmentTraits(index: number, release: string): RootTraits {
  const { name, location, stage, network, pools } = generateRootTraits(SEED, index, release)
  return { ...createSingleRootTraits(release), name, location, stage, network, pools }
}

export const generateFleetTraits = (rootCount: number): RootTraits[] =>
  Array.from({ length: rootCount }, (_, index) => generateRootTraits(SEED, index + 1))

/** Writes `roots` as a git repository: one root directly in `directory`, or several in a subdirectory each. */
export async function writeRepository(directory: string, roots: RootTraits[]): Promise<string> {
  for (const traits of roots) {
    for (const [name, text] of Object.entries(renderRootFiles(traits))) {
      const file = join(directory, roots.length > 1 ? traits.name : '', name)
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, text)
    }
  }
  await execa('terraform', ['fmt', '-recursive', '-list=false'], {
    cwd: directory,
    env: createTerraformEnv({ azurerm: [] }),
  })
  await execa('git', ['init', '-q'], { cwd: directory })
  return directory
}
