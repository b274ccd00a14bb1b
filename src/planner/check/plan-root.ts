import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type FileLocation, UserError } from '../../errors.ts'
import { getBlockHeaderSpan, getSpanLocation } from '../../hcl/location.ts'
import { loadHclParser } from '../../hcl/parser/grammar.ts'
import { isNestedBlock } from '../../matrix/schema/history.ts'
import type { CatalogProvider } from '../../providers.ts'
import { LOCK_FILE } from '../../workspace/files/file-names.ts'
import { createJsonLabelCounter } from '../../workspace/files/json-block-labels.ts'
import { getRelativePath, resolveRealPath } from '../../workspace/files/paths.ts'
import { SourceLoader } from '../../workspace/files/source-loader.ts'
import { parseResourceAddress } from '../../workspace/instances/address.ts'
import type { MergedBlock, Module } from '../../workspace/model.ts'
import { isLocalModuleSource, resolveLocalModuleDirectory } from '../../workspace/modules/build-module-tree.ts'
import { readProviderLock } from '../../workspace/modules/lock-file.ts'
import { catchUserError } from '../../workspace/user-errors.ts'

/** The directory in which a plan was made. A plan's JSON can be checked without any of its files. */
export interface PlanRoot {
  /** Relative to the working directory. */
  path: string
  directory: string
  sources: SourceLoader
  isOpenTofu: boolean
}

function selectRootDirectory(planPath: string): string {
  const planDirectory = dirname(resolve(planPath))
  return [LOCK_FILE, '.terraform'].some((name) => existsSync(join(planDirectory, name))) ? planDirectory : '.'
}

/** Opens `rootPath`, or else the directory of `planPath` if it is initialised, or else the working directory. */
export async function openPlanRoot(planPath: string, rootPath = selectRootDirectory(planPath)): Promise<PlanRoot> {
  await loadHclParser()
  const directory = resolveRealPath(rootPath) ?? resolve(rootPath)
  const sources = new SourceLoader(createJsonLabelCounter(isNestedBlock))
  const lock = readProviderLock(directory, sources)
  const isOpenTofu = lock?.block.labels[0]?.includes('opentofu') ?? false
  return { path: getRelativePath(process.cwd(), directory), directory, sources, isOpenTofu }
}

export function readLockedVersion({ directory, sources }: PlanRoot, provider: CatalogProvider): string | undefined {
  return readProviderLock(directory, sources.withEditedTexts(new Map(), provider))?.version
}

function locateBlock({ declarations: [declaration] }: MergedBlock): FileLocation {
  const { file, block } = declaration!
  return getSpanLocation(file, getBlockHeaderSpan(block))
}

/**
 * Locates the block that declares `address`, or else the innermost call that leads to it, or else the start of the
 * root's first file. Undefined if `root` has no readable configuration.
 */
export function locateAddress({ directory, sources }: PlanRoot, address = ''): FileLocation | undefined {
  const loadModule = (moduleDirectory: string | undefined): Module | undefined => {
    const module = moduleDirectory === undefined ? undefined : catchUserError(() => sources.loadModule(moduleDirectory))
    return module instanceof UserError ? undefined : module
  }
  let module = loadModule(directory)
  let location: FileLocation | undefined = module?.files[0] && { file: module.files[0].path, line: 1 }
  for (const { name } of parseResourceAddress(address)) {
    const call = name.startsWith('module.') ? module?.calls.get(name.slice('module.'.length)) : undefined
    const block = call ?? module?.resources.get(name)
    if (!block) break
    location = locateBlock(block)
    const isLocalCall = call !== undefined && isLocalModuleSource(call.source)
    module = isLocalCall ? loadModule(resolveLocalModuleDirectory(module!.directory, call.source)) : undefined
  }
  return location
}
