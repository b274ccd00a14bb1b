import { getSpanLocation } from '../../hcl/location.ts'
import type { Gap } from '../../verdict/gap.ts'
import { getRelativePath } from '../files/paths.ts'
import type { BlockDeclaration, Root, Workspace } from '../model.ts'
import { formatCallAddress, listModuleNodes } from '../modules/module-queries.ts'
import { withoutCredentials } from '../modules/source-credentials.ts'
import { type AksBlock, listClustersAndNodePools } from './aks-blocks.ts'

// These types are serialized as JSON. Paths are relative to the workspace directory, with forward slashes.

interface FileLine {
  file: string
  line: number
}

interface InventoryProblem extends Partial<FileLine> {
  reason: string
  nextStep: string
}

export interface InventoryModule extends FileLine {
  address: string
  source: string
  kind: 'local' | 'installed' | 'unread'
  directory?: string
}

export type InventoryResource = Omit<AksBlock, 'declaration'> & FileLine

export interface RootInventory {
  path: string
  pins: (FileLine & { constraint: string })[]
  lock: (FileLine & { version: string }) | null
  modules: InventoryModule[]
  environments: { name: string; variableFiles: string[]; stateFile: string | null; workspace: string | null }[]
  /** Each cluster is followed by its default pool. */
  resources: InventoryResource[]
  gaps: InventoryProblem[]
}

export interface Inventory {
  schemaVersion: 1
  roots: RootInventory[]
  unreadable: (InventoryProblem & { path: string })[]
}

function toInventoryProblem(
  directory: string,
  { reason, nextStep, location }: Omit<Gap, 'kind' | 'scope'>,
): InventoryProblem {
  return { reason, nextStep, ...(location && { file: getRelativePath(directory, location.file), line: location.line }) }
}

function listInventoryModules(
  root: Root,
  directory: string,
  getFileLine: (declaration: BlockDeclaration) => FileLine,
): InventoryModule[] {
  return listModuleNodes(root.tree).flatMap(({ module, address, children }) =>
    [...module.calls.values()].map((call): InventoryModule => {
      const calledModule = children.get(call.name)?.module
      return {
        address: formatCallAddress(address, call.name),
        source: withoutCredentials(call.source),
        kind: calledModule ? (calledModule.installedFrom ? 'installed' : 'local') : 'unread',
        ...(calledModule && { directory: getRelativePath(directory, calledModule.directory) }),
        ...getFileLine(call.declarations[0]!),
      }
    }),
  )
}

function buildRootInventory(root: Root, directory: string): RootInventory {
  const toRelativePath = (path: string): string => getRelativePath(directory, path)
  const getFileLine = ({ file, block }: BlockDeclaration): FileLine => ({
    file: toRelativePath(file.path),
    line: getSpanLocation(file, block).line,
  })
  return {
    path: root.path,
    pins: root.pins.map(({ constraint, location: { file, line } }) => ({
      file: toRelativePath(file),
      line,
      constraint,
    })),
    lock: root.lock ? { ...getFileLine(root.lock), version: root.lock.version } : null,
    modules: listInventoryModules(root, directory, getFileLine),
    environments: root.environments.map(({ name, variableFiles = [], stateFile, workspace = null }) => ({
      name,
      variableFiles: variableFiles.map(toRelativePath),
      stateFile: stateFile ? toRelativePath(stateFile) : null,
      workspace,
    })),
    resources: listClustersAndNodePools(root).map(({ declaration, ...resource }) => ({
      ...resource,
      ...getFileLine(declaration),
    })),
    gaps: root.gaps.map((gap) => toInventoryProblem(directory, gap)),
  }
}

export function buildInventory({ directory, roots, broken }: Workspace): Inventory {
  return {
    schemaVersion: 1,
    roots: roots.map((root) => buildRootInventory(root, directory)),
    unreadable: broken.map((root) => ({ path: root.path, ...toInventoryProblem(directory, root) })),
  }
}
