import { resolve } from 'node:path'
import { removeDuplicates } from '../../lists.ts'
import { compareRules, loadMatrix, readMatrixArchive } from '../load.ts'
import { getEntryProvider } from './affected-releases.ts'
import { checkEntryNames } from './check-names.ts'
import { type CompiledMatrixEntry, compileMatrixFiles, listBuiltInMatrixFiles } from './compile.ts'
import type { Matrix } from './model.ts'
import type { MatrixProblem } from './yaml-file.ts'

export interface MatrixCheckResult {
  entries: number
  waivers: number
  /** Errors, any of which makes `--matrix` reject the file. */
  problems: MatrixProblem[]
  /** Probable mistakes, which may be valid for a release newer than the matrix. */
  warnings: MatrixProblem[]
}

/** Validates `files` against the built-in matrix. If `files` is empty, validates the built-in matrix itself. */
export async function checkMatrixFiles(files: readonly string[]): Promise<MatrixCheckResult> {
  const matrix = await loadMatrix()
  const builtInPaths = listBuiltInMatrixFiles().map((file) => resolve(file))
  const teamFiles = files.filter((file) => !builtInPaths.includes(resolve(file)))
  const includesBuiltIn = teamFiles.length < files.length || teamFiles.length === 0
  const { entries, waivers, problems, unusedWaivers } = await (includesBuiltIn
    ? compileMatrixFiles([...builtInPaths, ...teamFiles])
    : compileMatrixFiles(teamFiles, readMatrixArchive().listEntries()))
  const rulesBySubject = Map.groupBy(
    entries.flatMap(({ rules }) => rules),
    ({ subject }) => subject,
  )
  const nameCheck = checkEntryNames(entries, (subject) =>
    [...(includesBuiltIn ? [] : matrix.getRules(subject)), ...(rulesBySubject.get(subject) ?? [])].sort(compareRules),
  )
  return {
    entries: entries.length,
    waivers: waivers.length,
    problems: [...problems, ...nameCheck.problems],
    warnings: [
      ...entries.flatMap((entry) => findUnknownReleases(entry, matrix)),
      ...nameCheck.warnings,
      ...unusedWaivers,
    ],
  }
}

function findUnknownReleases({ entry, location }: CompiledMatrixEntry, matrix: Matrix): MatrixProblem[] {
  const { releases } = matrix.getProviderMatrix(getEntryProvider(entry))
  return removeDuplicates(entry.affects.flatMap(({ introduced, fixed }) => [introduced, ...(fixed ? [fixed] : [])]))
    .filter((version) => !releases.some((release) => release.version === version))
    .map((version) => ({ ...location, message: `${entry.id}: ${version} is not a known release` }))
}
