import { hash, randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { memoizeResult } from '../memoize.ts'
import { resolvePackagePath } from '../package-files.ts'
import { getRelativePath } from '../workspace/files/paths.ts'
import type { Environment, Root } from '../workspace/model.ts'
import { listModuleNodes } from '../workspace/modules/module-queries.ts'
import type { DataFiles } from './configuration/data-files.ts'
import type { TrialRequest, TrialResult } from './model.ts'
import { BETA_FLAG_VARIABLE } from './offline/account.ts'
import type { TerraformVersionInfo } from './process/terraform.ts'

/** Increment this when existing entries may be wrong. Format 1 mistook a wrapper's exit code for an empty plan. */
const CACHE_FORMAT = 2

/** Paths are relative, so that another checkout of the same files has the same cache key. */
function serializeInputs({ tree }: Root, { variables, workspace }: Environment): unknown {
  const modules = listModuleNodes(tree).map(({ address, module }) => [
    address,
    module.files.map(({ path, text }) => [getRelativePath(tree.module.directory, path), text]),
  ])
  const readsOwnPath = listModuleNodes(tree).some(({ module }) =>
    module.files.some(({ text }) => /path\.cwd|abspath/.test(text)),
  )
  return [
    modules,
    [...variables].map(([name, { value }]) => [name, value]),
    workspace,
    readsOwnPath && tree.module.directory,
  ]
}

function mapLocationFiles(result: TrialResult, mapFile: (file: string, isTarget: boolean) => string): TrialResult {
  const mapItems = <LocatedItem extends Pick<TrialResult['errors'][number], 'location'>>(
    items: LocatedItem[],
    isTarget: boolean,
  ): LocatedItem[] =>
    items.map((item) =>
      item.location ? { ...item, location: { ...item.location, file: mapFile(item.location.file, isTarget) } } : item,
    )
  return {
    ...result,
    errors: mapItems(result.errors, true),
    changes: mapItems(result.changes, true),
    existingErrors: mapItems(result.existingErrors, false),
    pendingChanges: mapItems(result.pendingChanges, false),
  }
}

/** Stores the redacted results of offline trials, keyed by a hash of all their inputs. */
export class TrialResultCache {
  private readonly directory: string
  private readonly getProgramVersions = memoizeResult(() => {
    const { version } = JSON.parse(readFileSync(resolvePackagePath('package.json'), 'utf8'))
    // The bundle's file name contains a hash of the program's code.
    return [CACHE_FORMAT, version, basename(import.meta.url)]
  })

  constructor(directory: string) {
    this.directory = directory
  }

  /** `tool` is the version that the executable reports, since the file on PATH may be a shim for many versions. */
  computeKey(
    request: TrialRequest,
    configurations: [Root, Environment][],
    dataFiles: DataFiles[],
    tool: TerraformVersionInfo,
  ): string | undefined {
    if (!dataFiles.every(({ isComplete }) => isComplete)) return undefined
    const betaFlags = Object.entries(process.env).filter(([name]) => BETA_FLAG_VARIABLE.test(name))
    const instances = [...(configurations[0]![1].state?.instances.values() ?? [])]
    const inputs = [
      [
        this.getProgramVersions(),
        tool,
        betaFlags.sort(),
        request.current.version,
        request.target.version,
        request.migrationKey,
      ],
      configurations.map((configuration) => serializeInputs(...configuration)),
      dataFiles.map(({ contents }) => contents.map((content) => content?.toString('base64'))),
      configurations[0]![1].state?.document.resources,
      instances.map(({ address, attributes }) =>
        request.migrateAttributes(/(?:data\.)?azurerm_\w+/.exec(address)?.[0] ?? '', attributes),
      ),
    ]
    return hash('sha256', JSON.stringify(inputs))
  }

  /** A corrupt entry is a cache miss. */
  read(key: string, request: TrialRequest): TrialResult | undefined {
    try {
      const result: TrialResult = JSON.parse(readFileSync(join(this.directory, `${key}.json`), 'utf8'))
      // Environments with the same inputs share an entry.
      const scope = { kind: 'environment', name: request.environment } as const
      const gaps = result.gaps.map((gap) => (gap.scope.kind === scope.kind ? { ...gap, scope } : gap))
      return mapLocationFiles({ ...result, gaps, isCached: true }, (file, isTarget) =>
        resolve(getRootDirectory(request, isTarget), file),
      )
    } catch {
      return undefined
    }
  }

  write(key: string, request: TrialRequest, result: TrialResult): void {
    const relativeResult = mapLocationFiles(result, (file, isTarget) =>
      getRelativePath(getRootDirectory(request, isTarget), file),
    )
    const temporaryFile = join(this.directory, `${randomUUID()}.draft`)
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      writeFileSync(temporaryFile, JSON.stringify(relativeResult))
      renameSync(temporaryFile, join(this.directory, `${key}.json`))
    } catch {
      // A failed cache write does not invalidate `result`.
    }
  }
}

function getRootDirectory({ current, target }: TrialRequest, isTarget: boolean): string {
  return (isTarget ? target : current).root.tree.module.directory
}
