import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { encodeMatrixArchive, MATRIX_ARCHIVE_NAME } from '../src/matrix/archive.ts'
import { compileCalendar } from '../src/matrix/calendar/compile.ts'
import { COMPILED_CALENDAR_NAME } from '../src/matrix/calendar/load.ts'
import { compileMatrixFiles, listBuiltInMatrixFiles, readReleasesFile } from '../src/matrix/entries/compile.ts'
import { deriveUncoveredRules } from '../src/matrix/load.ts'
import { resolvePackagePath } from '../src/package-files.ts'
import { CATALOG_PROVIDERS } from '../src/providers.ts'

/** Compiles the YAML under matrices/ into the file that `loadMatrix` reads. */
export async function compileMatrix(distDirectory: string): Promise<void> {
  const { entries, problems } = await compileMatrixFiles(listBuiltInMatrixFiles())
  if (problems.length > 0) {
    const lines = problems.map(({ file, line, message }) => `${file}:${line}: ${message}`)
    throw new Error(['The matrix is malformed:', ...lines].join('\n'))
  }
  const archive = encodeMatrixArchive(
    Object.fromEntries(CATALOG_PROVIDERS.map((provider) => [provider.address, readReleasesFile(provider)])),
    entries.map(({ entry }) => entry),
    entries.flatMap(({ rules }) => rules),
    deriveUncoveredRules,
  )
  const archiveFile = join(distDirectory, MATRIX_ARCHIVE_NAME)
  const temporaryFile = `${archiveFile}.${process.pid}`
  mkdirSync(distDirectory, { recursive: true })
  writeFileSync(temporaryFile, archive)
  renameSync(temporaryFile, archiveFile)
  writeFileSync(temporaryFile, JSON.stringify(compileCalendar()))
  renameSync(temporaryFile, join(distDirectory, COMPILED_CALENDAR_NAME))
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await compileMatrix(resolvePackagePath('dist'))
