import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { memoizeResult } from '../memoize.ts'
import { resolvePackagePath } from '../package-files.ts'
import { type CatalogProvider, PRIMARY_PROVIDER } from '../providers.ts'
import { decodeMatrixArchive, MATRIX_ARCHIVE_NAME, type MatrixArchive } from './archive.ts'
import { getEntryProvider } from './entries/affected-releases.ts'
import type { MatrixCompilation } from './entries/compile.ts'
import type { MatrixEntry, Matrix, MatrixRule } from './entries/model.ts'
import { deriveSchemaRules } from './schema/derived-rules.ts'

export function readMatrixArchive(): MatrixArchive {
  return decodeMatrixArchive(readFileSync(resolvePackagePath(`dist/${MATRIX_ARCHIVE_NAME}`)))
}

/**
 * Loads the compiled built-in matrix of `provider`, plus the entries and waivers in `extraFiles`. With `checksNames`, rejects an
 * entry that names a nonexistent type or argument, since it would never match.
 */
export async function loadMatrix(
  extraFiles: readonly string[] = [],
  { checksNames = false, provider = PRIMARY_PROVIDER } = {},
): Promise<Matrix> {
  const archive = readMatrixArchive()
  const teamCompilation =
    extraFiles.length > 0 ? await compileTeamFiles(extraFiles, archive) : { entries: [], waivers: [] }
  const teamRules = teamCompilation.entries.flatMap(({ rules }) => rules)
  const rulesBySubject = new Map<string, MatrixRule[]>()
  let entries: MatrixEntry[] | undefined

  const listAllEntries = (): MatrixEntry[] =>
    (entries ??= [...archive.listEntries(), ...teamCompilation.entries.map(({ entry }) => entry)])
  const readRules = (subject: string): MatrixRule[] =>
    [...archive.getRules(subject), ...teamRules.filter((rule) => rule.subject === subject)].sort(compareRules)
  const getRules = (subject: string): MatrixRule[] => rulesBySubject.getOrInsertComputed(subject, readRules)
  const listDerivedRules = (subject: string): MatrixRule[] => {
    // A team's rule may cover a schema change for which the build derived one.
    const hasTeamRule = teamRules.some((rule) => rule.subject === subject)
    return (!hasTeamRule && archive.findDerivedRules(subject)) || deriveUncoveredRules(subject, getRules(subject))
  }
  const matricesByProvider = new Map<CatalogProvider, Matrix>()
  const getProviderMatrix = (provider: CatalogProvider): Matrix =>
    matricesByProvider.getOrInsertComputed(provider, () => ({
      provider,
      getProviderMatrix,
      ...archive.releasesByProvider[provider.address]!,
      oldestCoveredVersion: provider.oldestCoveredVersion,
      waivers: teamCompilation.waivers,
      notes: [],
      listEntries: memoizeResult(() => listAllEntries().filter((entry) => getEntryProvider(entry) === provider)),
      getRules,
      listDerivedRules,
    }))
  const matrix = getProviderMatrix(provider)
  if (checksNames && teamCompilation.entries.length > 0)
    matrix.notes = await checkTeamNames(teamCompilation.entries, matrix)
  return matrix
}

/** Throws if `entries` name a nonexistent type or path. Returns a note for each name that a newer release may have. */
async function checkTeamNames(entries: MatrixCompilation['entries'], matrix: Matrix): Promise<string[]> {
  const [{ checkEntryNames: checkNames }, { throwOnMatrixProblems: refuseProblems }] = await Promise.all([
    import('./entries/check-names.ts'),
    import('./entries/yaml-file.ts'),
  ])
  const { problems, warnings } = checkNames(entries, matrix.getRules)
  refuseProblems(problems)
  return warnings.map(
    ({ file, line, message }) =>
      `${basename(file)}:${line}: ${message}. Unless a newer release has the name, the entry never fires.`,
  )
}

export function compareRules(a: MatrixRule, b: MatrixRule): number {
  return a.range.from - b.range.from || Number(a.entry.kind === 'fault') - Number(b.entry.kind === 'fault')
}

/** Derives rules for the schema changes that `subjectRules`, other than migrations, do not cover. */
export function deriveUncoveredRules(subject: string, subjectRules: MatrixRule[]): MatrixRule[] {
  return deriveSchemaRules(subject, subjectRules.filter(({ successor }) => !successor).sort(compareRules))
}

async function compileTeamFiles(files: readonly string[], archive: MatrixArchive): Promise<MatrixCompilation> {
  const [{ compileMatrixFiles: compileFiles }, { throwOnMatrixProblems: refuseProblems }] = await Promise.all([
    import('./entries/compile.ts'),
    import('./entries/yaml-file.ts'),
  ])
  const compilation = await compileFiles(files, archive.listEntries())
  refuseProblems(compilation.problems)
  return compilation
}
