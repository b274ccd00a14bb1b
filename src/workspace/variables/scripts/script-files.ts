import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { resolveRealPath } from '../../files/paths.ts'
import { LIMITS } from '../../limits.ts'
import {
  hasPlaceholder,
  PLACEHOLDER_PATTERN,
  type ScriptCommand,
  type ScriptText,
  toPathPatternSource,
} from './model.ts'
import { REPOSITORY_PREFIX } from './shell-commands.ts'

/** The variable files of one run of a command, and the values that their paths imply for its placeholders. */
export interface ScriptFileSelection {
  paths: string[]
  placeholderValues: Map<string, string>
}

export function fillPlaceholders(text: ScriptText, values: ReadonlyMap<string, string>): ScriptText {
  return text.replace(PLACEHOLDER_PATTERN, (placeholder, name: string) => values.get(name) ?? placeholder)
}

/**
 * Lists the files that the `-var-file` options of `command` may name in the root `directory`. A path with a placeholder
 * matches `knownPaths`. A file that does not exist, as when CI generates it, is omitted.
 */
export function listScriptFileSelections(
  { flags }: ScriptCommand,
  directory: string,
  repository: string,
  knownPaths: string[],
): ScriptFileSelection[] {
  function addFile(selection: ScriptFileSelection, file: ScriptText): ScriptFileSelection[] {
    const text = fillPlaceholders(file, selection.placeholderValues).replaceAll('\\', '/')
    if (!hasPlaceholder(text)) {
      const path = resolve(
        directory,
        text.replace(REPOSITORY_PREFIX, () => repository),
      )
      return [
        existsSync(path) ? { ...selection, paths: [...selection.paths, resolveRealPath(path) ?? path] } : selection,
      ]
    }
    const suffix = text.replace(REPOSITORY_PREFIX, '.').replace(/^(\.\.?\/)+/, '')
    const names = [...suffix.matchAll(PLACEHOLDER_PATTERN)].map(([, name]) => name!)
    const pattern = new RegExp(`^.*/${toPathPatternSource(suffix)}$`)
    const matches = knownPaths.flatMap((path) => {
      const groups = pattern.exec(path.replaceAll('\\', '/'))?.slice(1)
      if (!groups || selection.paths.includes(path)) return []
      const values = names.map((name, index) => [name, groups[index]!] as const).filter(([name]) => name)
      return {
        paths: [...selection.paths, path],
        placeholderValues: new Map([...selection.placeholderValues, ...values]),
      }
    })
    return matches.length > 0 ? matches : [selection]
  }
  return flags.reduce<ScriptFileSelection[]>(
    (selections, flag) =>
      'file' in flag
        ? selections.flatMap((selection) => addFile(selection, flag.file)).slice(0, LIMITS.layeredEnvironments + 1)
        : selections,
    [{ paths: [], placeholderValues: new Map() }],
  )
}
