import { dirname, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml'
import { z } from 'zod'
import { UserError } from '../../errors.ts'
import { findYamlKeyOffset } from '../../yaml-offset.ts'
import { resolveRealPath } from '../files/paths.ts'
import { formatMegabytes, LIMITS } from '../limits.ts'
import { isStackGeneratedPath } from '../terragrunt/files.ts'
import { compileExcludeGlobs } from './exclude-globs.ts'
import type { ProjectFile } from './model.ts'

const TOO_MANY_ENTRIES = `There are more entries than the limit of ${LIMITS.projectListEntries}`

function isWithinEntryLimit(collection: object): boolean {
  return Object.keys(collection).length <= LIMITS.projectListEntries
}

function isWithinWildcardLimit(pattern: string): boolean {
  return pattern
    .split(/[/,]/)
    .every((segment) => segment.split(/\*+|[+?]\(/).length - 1 <= LIMITS.globWildcardsPerSegment)
}

const textSchema = z.string().min(1)
const pathsSchema = z.array(textSchema).refine(isWithinEntryLimit, TOO_MANY_ENTRIES).default([])
const globSchema = textSchema
  .max(LIMITS.globCharacters, `The glob is longer than the limit of ${LIMITS.globCharacters} characters`)
  .refine(
    isWithinWildcardLimit,
    `The glob has more wildcards in one path segment than the limit of ${LIMITS.globWildcardsPerSegment}`,
  )

const environmentSchema = z.strictObject({
  varFiles: pathsSchema,
  vars: z.record(z.string(), z.json()).refine(isWithinEntryLimit, TOO_MANY_ENTRIES).optional(),
  state: textSchema.optional(),
  workspace: textSchema.optional(),
})
const environmentsSchema = z
  .record(textSchema, environmentSchema.nullable())
  .refine(isWithinEntryLimit, TOO_MANY_ENTRIES)
  .default({})

const projectFileSchema = z.strictObject({
  matrices: pathsSchema,
  exclude: z.array(globSchema).refine(isWithinEntryLimit, TOO_MANY_ENTRIES).default([]),
  roots: z.record(textSchema, z.strictObject({ environments: environmentsSchema }).nullable()).default({}),
})

/** Replaces the `yaml` library's `uniqueKeys` check, which is quadratic in the size of a map. */
function findDuplicateKeyOffset(document: Document): number | undefined {
  let offset: number | undefined
  visit(document, {
    Map(_, { items }) {
      const seenKeys = new Set<unknown>()
      for (const { key } of items) {
        if (!isScalar(key)) continue
        if (seenKeys.has(key.value)) offset ??= key.range?.[0]
        seenKeys.add(key.value)
      }
    },
  })
  return offset
}

export function parseProjectFile(file: string, source: string): ProjectFile {
  if (Buffer.byteLength(source) > LIMITS.projectFileBytes) {
    const message = `The project file is larger than the limit of ${formatMegabytes(LIMITS.projectFileBytes)}.`
    throw new UserError(message, 'Move values from `vars` to variable files.', { file })
  }
  const lineCounter = new LineCounter()
  const document = parseDocument(source, { lineCounter, merge: true, logLevel: 'error', uniqueKeys: false })
  const throwAtOffset = (message: string, offset = 0): never => {
    const { line } = lineCounter.linePos(offset)
    throw new UserError(message, 'Correct the project file; docs/workspaces.md describes it.', { file, line })
  }
  // The library's messages may quote the text, and `vars` may hold secrets.
  const [syntaxError] = document.errors
  if (syntaxError) {
    throwAtOffset(
      `The project file is not valid YAML (${syntaxError.code.toLowerCase().replaceAll('_', ' ')}).`,
      syntaxError.pos[0],
    )
  }
  const duplicateKeyOffset = findDuplicateKeyOffset(document)
  if (duplicateKeyOffset !== undefined)
    throwAtOffset('The project file is not valid YAML (duplicate key).', duplicateKeyOffset)
  let data: unknown
  try {
    data = document.toJS() ?? {}
    JSON.stringify(data)
  } catch {
    throwAtOffset('The project file has an alias that is undefined, circular or used too often.')
  }
  const result = projectFileSchema.safeParse(data)
  if (!result.success) {
    const issue = result.error.issues[0]!
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path
    return throwAtOffset(
      `${path.join('.') || 'The project file'}: ${issue.message}.`,
      findYamlKeyOffset(document.contents, path),
    )
  }

  const directory = dirname(file)
  const roots: ProjectFile['roots'] = new Map()
  for (const [path, settings] of Object.entries(result.data.roots)) {
    const throwAtKey = (message: string, ...keys: string[]): never =>
      throwAtOffset(message, findYamlKeyOffset(document.contents, ['roots', path, ...keys]))
    const unresolvedDirectory = resolve(directory, path)
    const realDirectory =
      resolveRealPath(unresolvedDirectory) ??
      (isStackGeneratedPath(path) ? unresolvedDirectory : throwAtKey(`The root ${path} does not exist.`))
    // Several keys may name one directory, such as `infra` and `./infra/`.
    const root = roots.getOrInsert(realDirectory, { unresolvedDirectory, environments: [] })
    for (const [name, environmentSettings] of Object.entries(settings?.environments ?? {})) {
      const environment = {
        ...environmentSettings,
        name,
        varFiles: environmentSettings?.varFiles.map((varFile) => resolve(unresolvedDirectory, varFile)) ?? [],
        state: environmentSettings?.state && resolve(unresolvedDirectory, environmentSettings.state),
      }
      const existing = root.environments.find((candidate) => candidate.name === name)
      if (!existing) root.environments.push(environment)
      else if (!isDeepStrictEqual(existing, environment)) {
        const message = `Another key names the same root as ${path}, and gives the environment ${name} other settings.`
        throwAtKey(message, 'environments', name)
      }
    }
  }
  return {
    directory,
    matrixFiles: result.data.matrices.map((path) => resolve(directory, path)),
    ...compileExcludeGlobs(result.data.exclude),
    roots,
  }
}
