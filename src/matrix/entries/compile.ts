import { globSync } from 'node:fs'
import { loadHclParser } from '../../hcl/parser/grammar.ts'
import { removeDuplicates } from '../../lists.ts'
import { resolvePackagePath } from '../../package-files.ts'
import { getSubjectProvider, PRIMARY_PROVIDER } from '../../providers.ts'
import { isBuiltInFindingId, isDestructiveActionId } from '../../verdict/finding-ids.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { toReleaseRange } from './affected-releases.ts'
import { DEPENDENT_REPLACEMENT_ENTRY } from './dependent-replacement.ts'
import { matrixFileSchema, type MatrixEntryAsWrittenInYaml, releasesFileSchema } from './file-schemas.ts'
import type { MatrixEntry, Matrix, MatrixRule, Waiver } from './model.ts'
import { type MatrixProblem, readYamlFile, throwOnMatrixProblems, type YamlKeyPath } from './yaml-file.ts'

export interface CompiledMatrixEntry {
  entry: MatrixEntry
  rules: MatrixRule[]
  examples: MatrixEntryAsWrittenInYaml['examples']
  location: Omit<MatrixProblem, 'message'>
  /** Returns the source location of the field `keys` of `rule`: in its variant if set there, otherwise in the entry. */
  locateField(rule: MatrixRule, keys: YamlKeyPath): Omit<MatrixProblem, 'message'>
}

export interface MatrixCompilation {
  entries: CompiledMatrixEntry[]
  /** Waivers, with each alias in `id` resolved to the entry's id. */
  waivers: Waiver[]
  problems: MatrixProblem[]
  /** Waivers whose `id` matches no entry. They are harmless, so only `matrix check` reports them. */
  unusedWaivers: MatrixProblem[]
}

type ProblemReporter = (keys: YamlKeyPath, message: string) => void

export function listBuiltInMatrixFiles(): string[] {
  const paths = globSync('**/*.yaml', {
    cwd: resolvePackagePath('matrices'),
    exclude: ['calendar', 'schema', '**/releases.yaml'],
  })
  return paths.map((path) => resolvePackagePath(`matrices/${path}`)).sort()
}

export function readReleasesFile({ directory } = PRIMARY_PROVIDER): Pick<Matrix, 'date' | 'releases'> {
  const { content, problems } = readYamlFile(
    resolvePackagePath(`matrices/${directory}/releases.yaml`),
    releasesFileSchema,
  )
  throwOnMatrixProblems(problems)
  const releases = Object.entries(content!.releases).map(([version, date]) => ({ version, date }))
  return { date: content!.date, releases: releases.sort((a, b) => parseOrdinal(a.version) - parseOrdinal(b.version)) }
}

/** Compiles `files`. The ids and aliases of `existingEntries` are reserved, and waivers may refer to them. */
export async function compileMatrixFiles(
  files: readonly string[],
  existingEntries: readonly MatrixEntry[] = [],
): Promise<MatrixCompilation> {
  await loadHclParser()
  const result: MatrixCompilation = { entries: [], waivers: [], problems: [], unusedWaivers: [] }
  const entriesByName = new Map(
    [DEPENDENT_REPLACEMENT_ENTRY, ...existingEntries].flatMap(({ id, aliases }) =>
      [id, ...aliases].map((name) => [name, { id, origin: 'the built-in matrix' }]),
    ),
  )
  const yamlFiles = removeDuplicates(files).map((file) => readYamlFile(file, matrixFileSchema))

  for (const { content, problems, createProblem } of yamlFiles) {
    result.problems.push(...problems)
    content?.entries.forEach((rawEntry, index) => {
      const reportProblem: ProblemReporter = (keys, message) =>
        result.problems.push(createProblem(['entries', index, ...keys], message))
      const { file, line } = createProblem(['entries', index], '')
      for (const name of [rawEntry.id, ...rawEntry.aliases]) {
        const existingEntry = entriesByName.get(name)
        if (existingEntry)
          reportProblem(
            [name === rawEntry.id ? 'id' : 'aliases'],
            `the id "${name}" is taken by ${existingEntry.origin}`,
          )
        else entriesByName.set(name, { id: rawEntry.id, origin: `${file}:${line}` })
      }
      const { variantIndexes, ...compiled } = compileEntry(rawEntry, reportProblem)
      const locateField: CompiledMatrixEntry['locateField'] = (rule, keys) => {
        const variantIndex = variantIndexes.get(rule) ?? -1
        const isInVariant = keys[0]! in (rawEntry.variants?.[variantIndex] ?? {})
        const parentKeys = isInVariant ? ['entries', index, 'variants', variantIndex] : ['entries', index]
        return { file, line: createProblem([...parentKeys, ...keys], '').line }
      }
      result.entries.push({ ...compiled, location: { file, line }, locateField })
    })
  }

  for (const { content, createProblem: problemAt } of yamlFiles) {
    content?.waivers.forEach((waiver, index) => {
      const waivedEntry = entriesByName.get(waiver.id)
      result.waivers.push({ ...waiver, id: waivedEntry?.id ?? waiver.id })
      if (isDestructiveActionId(waiver.id) && !waiver.address)
        result.problems.push(problemAt(['waivers', index, 'id'], `a waiver of "${waiver.id}" needs an address`))
      if (waivedEntry || waiver.id.startsWith('schema/') || isBuiltInFindingId(waiver.id)) return
      result.unusedWaivers.push(problemAt(['waivers', index, 'id'], `no entry has the id "${waiver.id}"`))
    })
  }
  return result
}

function compileEntry(
  rawEntry: MatrixEntryAsWrittenInYaml,
  reportProblem: ProblemReporter,
): Pick<CompiledMatrixEntry, 'entry' | 'rules' | 'examples'> & { variantIndexes: Map<MatrixRule, number> } {
  const { id, aliases, title, kind, effect, detail, workaround, followUp, errors, sources, examples } = rawEntry
  const entry: MatrixEntry = {
    ...{ id, aliases, title, kind, class: rawEntry.class, effect, detail, workaround, followUp, errors, sources },
    isInferred: rawEntry.inferred,
    isOffered: rawEntry.offered,
    successorType: rawEntry.successor?.to,
    affects: [],
  }
  const rulesByVariant = (rawEntry.variants ?? []).map((variant, index) =>
    compileRules(entry, { ...rawEntry, ...variant }, (keys, message) =>
      reportProblem(['variants', index, ...keys], message),
    ),
  )
  const variantIndexes = new Map(rulesByVariant.flatMap((rules, index) => rules.map((rule) => [rule, index] as const)))
  const rules = rawEntry.variants ? rulesByVariant.flat() : compileRules(entry, rawEntry, reportProblem)
  if (new Set(rules.map(({ subject }) => getSubjectProvider(subject))).size > 1)
    reportProblem([], '"resource" names types of several providers, whose releases differ')
  return { entry, rules, examples, variantIndexes }
}

/** Returns one rule per subject in `rawEntry.resource`, and appends each subject and its range to `entry.affects`. */
function compileRules(
  entry: MatrixEntry,
  rawEntry: MatrixEntryAsWrittenInYaml,
  reportProblem: ProblemReporter,
): MatrixRule[] {
  const { resource, introduced } = rawEntry
  const fixed = rawEntry.fixed ?? undefined
  if (!resource || !introduced) {
    reportProblem([], `"${resource ? 'introduced' : 'resource'}" is missing`)
    return []
  }
  const range = toReleaseRange({ introduced, fixed })
  if (range.until <= range.from) reportProblem(['fixed'], `"fixed" must be later than "introduced" (${introduced})`)
  if (
    !rawEntry.successor &&
    rawEntry.edit?.some((edit) => edit.kind === 'set' && /(?<![\w.])subscription_id/.test(edit.to.text))
  )
    reportProblem(['edit'], '"subscription_id" is available only with "successor"')

  return resource.map((subject) => {
    const isRecorded = entry.affects.some(
      (affected) => affected.subject === subject && affected.introduced === introduced && affected.fixed === fixed,
    )
    if (!isRecorded) entry.affects.push({ subject, introduced, fixed })
    return {
      entry,
      subject,
      range,
      from: rawEntry.from ?? undefined,
      each: rawEntry.each ?? undefined,
      when: rawEntry.when ?? undefined,
      edits: rawEntry.edit ?? [],
      editIf: rawEntry.editIf ?? undefined,
      manual: rawEntry.manual ?? undefined,
      successor: rawEntry.successor,
    }
  })
}
