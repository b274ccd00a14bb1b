import { isSourceOfProvider } from '../../providers.ts'
import { listAllowedRanges } from '../../versions/allowed-ranges.ts'
import { formatVersion } from '../../versions/ordinal.ts'
import type { Module, Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import {
  listProviderConstraints,
  normalizeProviderSource,
  type ProviderConstraint,
} from '../../workspace/modules/provider-constraints.ts'
import { isStackGeneratedPath } from '../../workspace/terragrunt/files.ts'
import { createReplacementEdit, type FileEdit } from '../file-edit.ts'
import { createDeletionEdit } from '../print/delete.ts'
import { getNextMajorVersion, isVersionAllowed } from './constraints.ts'
import { parseLockEntry } from './lock-file.ts'

/** The edits that let `init` install a version of the provider `source` that the registry and git modules allow. */
export interface OtherProviderMove {
  source: string
  /** The constraints of the modules. */
  constraint: string
  edits: FileEdit[]
}

type OwnedConstraint = Required<ProviderConstraint> & { isInstalled: boolean }

function groupConstraintsBySource(modules: Module[]): Map<string, OwnedConstraint[]> {
  const constraints = modules.flatMap((module) =>
    listProviderConstraints(module).flatMap(({ source, file, expression, constraint }) => {
      const isInstalled = module.installedFrom !== undefined && !module.unitFiles?.has(file)
      return constraint && !isSourceOfProvider(module.provider, source)
        ? { source, file, expression: expression!, constraint, isInstalled }
        : []
    }),
  )
  return Map.groupBy(constraints, ({ source }) => source)
}

function listInstalledConstraints(constraints: OwnedConstraint[]): string[] {
  return [...new Set(constraints.flatMap(({ isInstalled, constraint }) => (isInstalled ? constraint : [])))]
}

/** Lists the providers other than azurerm for which the installed ones among `modules` allow no common version. */
export function listProviderConflicts(modules: Module[]): { source: string; constraints: string[] }[] {
  return [...groupConstraintsBySource(modules)]
    .map(([source, constraints]) => ({ source, constraints: listInstalledConstraints(constraints) }))
    .filter(({ constraints }) => listAllowedRanges(constraints).length === 0)
}

/**
 * Moves each pin of the user that conflicts with a module's to the oldest major that the modules allow, and removes
 * each lock entry that they exclude, so that a plain `init` selects the provider again.
 */
export function listOtherProviderMoves({ tree, lock }: Root): OtherProviderMove[] {
  const lockEntries = lock && !isStackGeneratedPath(lock.file.path) ? lock.file.body.blocks : []
  return [...groupConstraintsBySource(listUniqueModules(tree))].flatMap(([source, constraints]) => {
    const required = listInstalledConstraints(constraints)
    const [firstRange] = listAllowedRanges(required)
    if (required.length === 0 || !firstRange) return []
    const oldestVersion = formatVersion(firstRange.from)
    const newConstraint = `>= ${oldestVersion}, < ${getNextMajorVersion(oldestVersion)}`
    const pinEdits = constraints
      .filter(
        ({ isInstalled, constraint }) => !isInstalled && listAllowedRanges([...required, constraint]).length === 0,
      )
      .map(({ file, expression }) => createReplacementEdit(file, expression, `"${newConstraint}"`))
    const lockEdits = lockEntries
      .filter(({ labels }) => normalizeProviderSource(labels[0] ?? '') === source)
      .filter(
        (block) => pinEdits.length > 0 || !isVersionAllowed(required.join(), parseLockEntry(block).version || '0.0.0'),
      )
      .map((block) => createDeletionEdit(lock!.file, block))
    const edits = [...pinEdits, ...lockEdits]
    return edits.length > 0 ? { source, constraint: required.join(', '), edits } : []
  })
}
