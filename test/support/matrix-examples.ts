import { getEntryProvider } from '../../src/matrix/entries/affected-releases.ts'
import { compileMatrixFiles, listBuiltInMatrixFiles, readReleasesFile } from '../../src/matrix/entries/compile.ts'
import type { EntryExampleAsWrittenInYaml } from '../../src/matrix/entries/file-schemas.ts'
import type { MatrixEntry } from '../../src/matrix/entries/model.ts'
import { throwOnMatrixProblems } from '../../src/matrix/entries/yaml-file.ts'
import { CATALOG_PROVIDERS } from '../../src/providers.ts'
import { parseOrdinal } from '../../src/versions/ordinal.ts'

interface ResolvedExample extends EntryExampleAsWrittenInYaml {
  resource: string
  from: string
  to: string
}

export interface EntryExamples {
  id: string
  subject: string
  fires: ResolvedExample
  quiet: ResolvedExample
}

/** Returns the examples of every entry in `files` that has them. */
export async function readMatrixExamples(
  files: readonly string[] = listBuiltInMatrixFiles(),
): Promise<EntryExamples[]> {
  const { entries, problems } = await compileMatrixFiles(files)
  throwOnMatrixProblems(problems)
  const versionsByProvider = new Map(
    CATALOG_PROVIDERS.map((provider) => [provider, readReleasesFile(provider).releases.map(({ version }) => version)]),
  )
  return entries.flatMap(({ entry, examples }) => {
    if (!examples) return []
    const versions = versionsByProvider.get(getEntryProvider(entry))!
    const fires = withDefaults(examples.fires, entry, versions)
    return [{ id: entry.id, subject: fires.resource, fires, quiet: withDefaults(examples.quiet, entry, versions) }]
  })
}

function withDefaults(
  example: EntryExampleAsWrittenInYaml,
  { affects }: MatrixEntry,
  versions: string[],
): ResolvedExample {
  const { subject, introduced } = affects.find((affected) => affected.subject === example.resource) ?? affects[0]!
  const to = example.to ?? introduced
  const earliestOrdinal = Math.min(parseOrdinal(introduced), parseOrdinal(to))
  const from = example.from ?? versions.findLast((version) => parseOrdinal(version) < earliestOrdinal) ?? to
  return { ...example, resource: example.resource ?? subject, from, to }
}
