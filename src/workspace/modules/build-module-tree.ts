import { isAbsolute, join, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { memoizeResult } from '../../memoize.ts'
import type { Gap } from '../../verdict/gap.ts'
import type { WorkspaceContext } from '../context.ts'
import { resolveRealPath } from '../files/paths.ts'
import { LIMITS } from '../limits.ts'
import type { FetchedModule, Module, ModuleCall, ModuleNode, RemoteModuleCall, Root } from '../model.ts'
import { catchUserError, convertErrorToGap, createSourceError } from '../user-errors.ts'
import {
  getDataDirectory,
  getModuleFetchKey,
  INSTALL_MODULES_NEXT_STEP,
  isInstalledModuleCurrent,
  readModuleManifest,
  toRemoteModuleCall,
} from './installed-modules.ts'
import { formatCallAddress } from './module-queries.ts'
import { withoutCredentials } from './source-credentials.ts'

export function isLocalModuleSource(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source) || isAbsolute(source)
}

/** Resolves `source` against `callerDirectory`; undefined if the directory does not exist. */
export function resolveLocalModuleDirectory(callerDirectory: string, source: string): string | undefined {
  return resolveRealPath(resolve(callerDirectory, source.replaceAll('\\', '/')))
}

function createCallError(call: ModuleCall, problem: string, nextStep: string): UserError {
  const { file, block } = call.declarations[0]!
  return createSourceError(file, block, `Module "${call.name}" ${problem}.`, nextStep)
}

function listCallChain(node: ModuleNode): ModuleNode[] {
  return node.caller ? [...listCallChain(node.caller.node), node] : [node]
}

/** Follows the calls of the root module `module` recursively. A call that cannot be resolved becomes a gap. */
export function buildModuleTree(
  module: Module,
  rootDirectory: string,
  { sources, env, options }: WorkspaceContext,
): Pick<Root, 'tree' | 'gaps' | 'unfetched'> {
  const getManifest = memoizeResult(() => readModuleManifest(getDataDirectory(rootDirectory, env)))
  const gaps: Gap[] = []
  const unfetched: RemoteModuleCall[] = []
  /** Keyed by the dotted call names, as in the manifest. */
  const fetchedModules = new Map<string, FetchedModule>()
  /** The registry version of each call that has just been loaded. */
  const versionsByCall = new Map<ModuleCall, string | undefined>()
  let callCount = 0

  /** `problem` states why the module that `init` installed cannot be used. */
  function loadFetchedModule(key: string, call: ModuleCall, problem: string): Module {
    const source = withoutCredentials(call.source)
    const remoteCall = fetchedModules.has(key) ? undefined : toRemoteModuleCall(call)
    const fetchResult = remoteCall && options.fetches?.get(getModuleFetchKey(remoteCall))
    if (remoteCall && !fetchResult) unfetched.push(remoteCall)
    if (fetchResult && 'failure' in fetchResult) {
      const failure = fetchResult.failure.replace(/\.$/, '')
      throw createCallError(
        call,
        `(${source}) ${problem}, and could not be fetched: ${failure}`,
        INSTALL_MODULES_NEXT_STEP,
      )
    }
    for (const fetchedModule of fetchResult?.modules ?? []) fetchedModules.set(key + fetchedModule.key, fetchedModule)
    const fetchedEntry = fetchedModules.get(key)
    if (!fetchedEntry) throw createCallError(call, `(${source}) ${problem}`, INSTALL_MODULES_NEXT_STEP)
    const displayDirectory = resolve(join(rootDirectory, '.terraform', 'modules', key, fetchedEntry.subdirectory))
    versionsByCall.set(call, fetchedEntry.version)
    return sources.loadFetchedModule(fetchedEntry.directory, source, displayDirectory)
  }

  function loadRemoteModule(chain: ModuleNode[], call: ModuleCall): Module {
    const key = [...chain.flatMap(({ caller }) => caller?.call.name ?? []), call.name].join('.')
    // Manifest entries below a fetched module are stale, since that module changed after `init`.
    const entry = chain.at(-1)!.module.displayDirectory ? undefined : getManifest().find(({ Key }) => Key === key)
    const directory = entry && resolveLocalModuleDirectory(rootDirectory, entry.Dir)
    if (!directory) return loadFetchedModule(key, call, 'is not installed')
    if (!isInstalledModuleCurrent(entry, call))
      return loadFetchedModule(key, call, 'has changed since it was installed')
    versionsByCall.set(call, entry.Version)
    return sources.loadModule(directory, withoutCredentials(call.source))
  }

  function loadLocalModule(caller: Module, call: ModuleCall): Module {
    const directory = resolveLocalModuleDirectory(caller.directory, call.source)
    if (!directory) throw createCallError(call, `is not found at ${call.source}`, 'Correct its source.')
    const { installedFrom, displayDirectory } = caller
    return displayDirectory
      ? sources.loadFetchedModule(
          directory,
          installedFrom!,
          resolve(displayDirectory, call.source.replaceAll('\\', '/')),
        )
      : sources.loadModule(directory, installedFrom)
  }

  function loadCalledModule(chain: ModuleNode[], call: ModuleCall): Module {
    if (!call.source) throw createCallError(call, 'has no source that is a plain string', 'Write its source out.')
    const calledModule = isLocalModuleSource(call.source)
      ? loadLocalModule(chain.at(-1)!.module, call)
      : loadRemoteModule(chain, call)
    if (calledModule.files.length === 0) {
      throw createCallError(
        call,
        'has no Terraform files',
        'Correct its source, or check out the submodule that holds it.',
      )
    }
    if (chain.some((node) => node.module.directory === calledModule.directory)) {
      throw createCallError(call, 'makes a cycle of module calls', 'Remove one of the calls in the cycle.')
    }
    return calledModule
  }

  const { getAttributeType } = options

  function addChildNodes(node: ModuleNode): ModuleNode {
    const chain = listCallChain(node)
    for (const call of node.module.calls.values()) {
      if (chain.length > LIMITS.moduleDepth) {
        throw createCallError(call, `is nested deeper than the limit of ${LIMITS.moduleDepth}`, 'Flatten the modules.')
      }
      if (++callCount > LIMITS.modulesPerRoot) {
        throw createCallError(call, `passes the limit of ${LIMITS.modulesPerRoot} module calls`, 'Split the root.')
      }
      const calledModule = catchUserError(() => loadCalledModule(chain, call))
      const address = formatCallAddress(node.address, call.name)
      if (calledModule instanceof UserError) gaps.push(convertErrorToGap(calledModule))
      else
        node.children.set(
          call.name,
          addChildNodes({
            module: calledModule,
            address,
            caller: { node, call },
            children: new Map(),
            version: versionsByCall.get(call),
            getAttributeType,
          }),
        )
    }
    return node
  }

  return { tree: addChildNodes({ module, address: '', children: new Map(), getAttributeType }), gaps, unfetched }
}
