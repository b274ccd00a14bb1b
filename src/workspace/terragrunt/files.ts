import { parseHclFile } from '../../hcl/parser/parse.ts'
import type { JsonLabelCountResolver, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { TERRAGRUNT_FILE } from '../files/file-names.ts'
import { resolveRealPath } from '../files/paths.ts'
import type { SourceLoader } from '../files/source-loader.ts'

export const TERRAGRUNT_UNIT_FILES = [TERRAGRUNT_FILE, `${TERRAGRUNT_FILE}.json`]
export const AUTOINCLUDE_FILE = 'terragrunt.autoinclude.hcl'
export const VALUES_FILE = 'terragrunt.values.hcl'
export const STACK_FILE = 'terragrunt.stack.hcl'
export const STACK_AUTOINCLUDE_FILE = 'terragrunt.autoinclude.stack.hcl'
export const STACK_DIRECTORY = '.terragrunt-stack'

/** The label count of each block that is read, by its dotted path. `include` takes one label or none. */
const LABEL_COUNTS = new Map([
  ...['terraform', 'locals', 'variables', 'values'].map((path) => [path, 0] as const),
  ...['generate', 'feature', 'values.value'].map((path) => [path, 1] as const),
  ...['extra_arguments', 'before_hook', 'after_hook'].map((type) => [`terraform.${type}`, 1] as const),
])

function createBlockLabels(includeLabelCount: number): JsonLabelCountResolver {
  return (parents, name) => {
    const path = [...parents.map(({ type }) => type), name].join('.')
    return path === 'include' ? includeLabelCount : LABEL_COUNTS.get(path)
  }
}

/** Parses a Terragrunt file in either syntax. `path` may lie in a directory that a stack generates. */
export function parseTerragruntFile(path: string, sources: SourceLoader): SourceFile {
  const originalPath = sources.mounts.resolveOriginalPath(path)
  const resolvedPath = resolveRealPath(originalPath) ?? originalPath
  if (!resolvedPath.endsWith('.json')) return sources.loadFile(resolvedPath)
  const text = sources.loadText(resolvedPath)
  const file = parseHclFile(resolvedPath, text, createBlockLabels(0))
  const hasLabelledInclude = file.body.blocks.some(
    ({ type, body }) => type === 'include' && (findBodyAttribute(body, 'path')?.value.kind ?? 'object') === 'object',
  )
  return hasLabelledInclude ? parseHclFile(resolvedPath, text, createBlockLabels(1)) : file
}

export function isTerragruntUnitDirectory(directory: string, sources: SourceLoader): boolean {
  return (
    sources.mounts.has(directory) ||
    sources.listDirectory(directory).files.some((name) => TERRAGRUNT_UNIT_FILES.includes(name))
  )
}

/** Whether `path` lies in a directory that Terragrunt generates and that users do not commit. */
export function isStackGeneratedPath(path: string): boolean {
  return path.split(/[/\\]/).includes(STACK_DIRECTORY)
}
