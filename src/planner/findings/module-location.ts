import { join } from 'node:path'
import type { FileLocation } from '../../errors.ts'
import { getRelativePath, isWithinDirectory } from '../../workspace/files/paths.ts'
import type { ModuleNode, Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { listOutermostRemoteNodes, locateRemoteCall } from '../../workspace/modules/remote-nodes.ts'

export interface CallLocation {
  /** In the user's files. */
  location: FileLocation
  /** The source of the outermost module. Undefined if the original location is in the user's files. */
  module?: string
  /** The original file and line, relative to the module's package, such as `modules/pool/main.tf:12`. */
  moduleLocation?: string
}

const nodesByTree = new WeakMap<ModuleNode, ModuleNode[]>()

/**
 * The path of `file` within a package that the outermost remote `node` brings in. It may be in another version than
 * `node`, or in another checkout, so the directory that `init` names after the call is matched first.
 */
function findPackagePath(root: Root, node: ModuleNode, file: string): string | undefined {
  const key = node.address
    .split('.')
    .filter((_part, index) => index % 2 === 1)
    .join('.')
  const keyPattern = key ? String.raw`${RegExp.escape(key)}(?:\.[^/]+)?` : '[^/]+'
  const path = new RegExp(String.raw`/\.terraform/modules/${keyPattern}/(.*)`).exec(file.replaceAll('\\', '/'))?.[1]
  if (path !== undefined) return path
  const directories = listUniqueModules(node).map((module) => module.displayDirectory ?? module.directory)
  const directory = [...(key ? [] : [join(root.directory, '.terragrunt-cache', 'source')]), ...directories].find(
    (candidate) => isWithinDirectory(candidate, file),
  )
  return directory && getRelativePath(directory, file)
}

/**
 * Maps a `location` in a registry or git module to its call in `root`: to the first of `inputs` that the call sets, or
 * else to the call itself. Any other `location` is returned unchanged.
 */
export function relocateToModuleCall(root: Root, location: FileLocation, inputs: string[] = []): CallLocation {
  for (const node of nodesByTree.getOrInsertComputed(root.tree, listOutermostRemoteNodes)) {
    const path = findPackagePath(root, node, location.file)
    if (path === undefined) continue
    const moduleLocation = `${path}:${location.line}`
    return { location: locateRemoteCall(root, node, inputs), module: node.module.installedFrom, moduleLocation }
  }
  return { location }
}
