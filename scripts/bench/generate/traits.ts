import { createHash } from 'node:crypto'

const RELEASES = [
  ...['2.46.0', '2.65.0', '2.78.0', '2.91.0', '2.98.0', '2.99.0'],
  ...['3.0.2', '3.20.0', '3.42.0', '3.62.1', '3.75.0', '3.85.0', '3.104.2', '3.110.0', '3.117.1'],
  ...['4.3.0', '4.14.0', '4.26.0', '4.37.0', '4.59.0', '4.74.0'],
]
const TEAMS = ['billing', 'catalog', 'checkout', 'data', 'identity', 'media', 'orders', 'platform', 'search', 'web']
const STAGES = ['dev', 'test', 'staging', 'prod']
const LOCATIONS = ['westeurope', 'northeurope', 'uksouth', 'eastus2', 'westus3', 'australiaeast']
const VM_SIZES = ['Standard_D2s_v3', 'Standard_D4s_v3', 'Standard_D8s_v5', 'Standard_E4ds_v5', 'Standard_F8s_v2']
const POOL_NAMES = ['apps', 'batch', 'ingress', 'memory']

interface NodePoolTraits {
  name: string
  size: string
  maxCount: number
}

/** The parameters from which the files of one benchmark root are generated. */
export interface RootTraits {
  /** Unique in a repository, and written into every file, so that no two files are identical. */
  name: string
  team: string
  stage: string
  location: string
  release: string
  major: number
  constraint: string
  /** The first two octets of the virtual network's address space. */
  network: string
  adminGroup: string
  systemPool: NodePoolTraits
  pools: NodePoolTraits[]
  plugin: 'azure' | 'kubenet'
  hasLock: boolean
  hasBackend: boolean
  hasModule: boolean
  hasMonitoring: boolean
  hasAllowList: boolean
}

export const computeSha256 = (text: string): Buffer => createHash('sha256').update(text).digest()

export function deriveUuid(text: string): string {
  return computeSha256(text)
    .toString('hex', 0, 16)
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

/** The result depends only on the arguments, so a small fleet is a prefix of a larger one. */
export function generateRootTraits(seed: string, index: number, fixedRelease?: string): RootTraits {
  let drawCount = 0
  const drawInteger = (limit: number): number => computeSha256(`${seed}/${index}/${drawCount++}`).readUInt32BE() % limit
  const drawBoolean = (percent: number): boolean => drawInteger(100) < percent
  const drawElement = <T>(choices: readonly T[]): T => choices[drawInteger(choices.length)]!
  const drawPool = (name: string): NodePoolTraits => ({
    name,
    size: drawElement(VM_SIZES),
    maxCount: 3 + drawInteger(20),
  })

  const [team, stage] = [drawElement(TEAMS), drawElement(STAGES)]
  const name = `${team}-${stage}-${String(index).padStart(4, '0')}`
  const release = fixedRelease ?? drawElement(RELEASES)
  const [major = 0, minor = 0] = release.split('.').map(Number)
  const constraints = [release, `~> ${release}`, `~> ${major}.${minor}`, `>= ${release}, < ${major + 1}.0.0`]
  return {
    ...{ name, team, stage, release, major },
    location: drawElement(LOCATIONS),
    constraint: drawElement(constraints),
    network: `10.${1 + drawInteger(200)}`,
    adminGroup: deriveUuid(`${seed}/${name}`),
    systemPool: drawPool('system'),
    pools: POOL_NAMES.slice(0, 1 + drawInteger(POOL_NAMES.length)).map(drawPool),
    plugin: drawElement(['azure', 'azure', 'kubenet']),
    hasLock: drawBoolean(50),
    hasBackend: drawBoolean(60),
    hasModule: drawBoolean(25),
    hasMonitoring: drawBoolean(60),
    hasAllowList: drawBoolean(40),
  }
}
