import { existsSync } from 'node:fs'
import { dirname, join, posix, sep } from 'node:path'
import { UserError } from '../../../errors.ts'
import type { Body } from '../../../hcl/syntax.ts'
import type { RootLocation, WorkspaceContext } from '../../context.ts'
import { isConfigurationFile, STATE_FILE } from '../../files/file-names.ts'
import { createJsonLabelCounter } from '../../files/json-block-labels.ts'
import { getRelativePath } from '../../files/paths.ts'
import { SourceLoader } from '../../files/source-loader.ts'
import { catchUserError } from '../../user-errors.ts'
import { parseTerragruntFile, STACK_DIRECTORY, STACK_FILE, TERRAGRUNT_UNIT_FILES, VALUES_FILE } from '../files.ts'
import { findStackComponent, listEnclosingStacks, type StackComponent } from './components.ts'
import { referencesStackValues, requiresStackValues } from './values-references.ts'

const CATALOG_PATH = /(^|\/)_?(catalogs?|units|stacks|templates|modules)(\/|$)/i

/** The files and directories that a Terragrunt run creates. */
const RUN_ARTIFACTS = [STATE_FILE, '.terragrunt-cache', STACK_DIRECTORY]

function listFiles(directory: string, sources: SourceLoader): string[] {
  const listing = catchUserError(() => sources.listDirectory(directory))
  return listing instanceof UserError ? [] : listing.files
}

/** The body of the unit or stack file in `directory`, if it has one that parses. */
function readBody(directory: string, sources: SourceLoader): Body | undefined {
  const name = listFiles(directory, sources).find(
    (fileName) => fileName === STACK_FILE || TERRAGRUNT_UNIT_FILES.includes(fileName),
  )
  const file =
    name === undefined ? undefined : catchUserError(() => parseTerragruntFile(join(directory, name), sources))
  return file instanceof UserError ? undefined : file?.body
}

/** The components that are generated in or below `directory`. */
function listComponents(directory: string, context: WorkspaceContext): StackComponent[] {
  return listEnclosingStacks(directory, context)
    .flatMap((components) => [...components.values()])
    .filter((component) => join(component.directory, sep).startsWith(join(directory, sep)))
}

/** Removes from `candidates` the units and stacks that `stacks` only copy, and their generated copies on disk. */
function removeTemplates(
  candidates: RootLocation[],
  stacks: RootLocation[],
  context: WorkspaceContext,
): RootLocation[] {
  const { sources, project } = context
  const lacksValues = ({ directory }: RootLocation): boolean => {
    const body = readBody(directory, sources)
    if (!body || sources.mounts.has(directory) || existsSync(join(directory, VALUES_FILE))) return false
    return requiresStackValues(body)
  }
  // Outermost first, so that a generated stack is mounted before it is examined.
  const components = stacks.flatMap((stack) => (lacksValues(stack) ? [] : listComponents(stack.directory, context)))
  // If no stack deploys the catalog, assess the catalog itself.
  if (components.length === 0) return candidates
  const sourceDirectories = new Set(components.map(({ directory }) => sources.mounts.getSourceDirectory(directory)))
  return candidates.filter((candidate) => {
    const { path, directory } = candidate
    if (project.roots.has(directory) || sources.mounts.has(directory)) return true
    if (sources.mounts.resolveOriginalPath(directory) !== directory) return false
    if (!sourceDirectories.has(directory)) return !lacksValues(candidate)
    if (RUN_ARTIFACTS.some((name) => existsSync(join(directory, name)))) return true
    const body = readBody(directory, sources)
    return !CATALOG_PATH.test(path) && body !== undefined && !referencesStackValues(body)
  })
}

/** Replaces each stack in `candidates` with its units. If `areExplicit`, the user named them, so none is a template. */
export function expandTerragruntStacks(
  candidates: RootLocation[],
  context: WorkspaceContext,
  areExplicit: boolean,
): RootLocation[] {
  const { sources, project } = context
  const isStack = ({ directory }: RootLocation): boolean => listFiles(directory, sources).includes(STACK_FILE)
  const stacks = candidates.filter(isStack)
  if (stacks.length === 0) return candidates
  return (areExplicit ? candidates : removeTemplates(candidates, stacks, context)).flatMap((candidate) => {
    if (!isStack(candidate)) return candidate
    const units = listComponents(candidate.directory, context)
      .filter(({ kind, gap }) => kind === 'unit' || gap)
      .map(({ directory }) => ({
        directory,
        path: posix.join(candidate.path, getRelativePath(candidate.directory, directory)),
      }))
      .filter(({ path }) => !listAncestors(path).some((ancestor) => project.isExcluded(ancestor)))
    const isRoot = listFiles(candidate.directory, sources).some(
      (name) => isConfigurationFile(name) || TERRAGRUNT_UNIT_FILES.includes(name),
    )
    return isRoot ? [candidate, ...units] : units
  })
}

function listAncestors(path: string): string[] {
  return dirname(path) === path || path === '.' ? [] : [path, ...listAncestors(dirname(path))]
}

/**
 * Returns a test for whether a directory is a unit, without a loaded workspace. A stack's unit need not exist on disk.
 */
export function createTerragruntUnitPredicate(env: NodeJS.ProcessEnv): (directory: string) => boolean {
  const context = { sources: new SourceLoader(createJsonLabelCounter(undefined)), env }
  return (directory) =>
    TERRAGRUNT_UNIT_FILES.some((name) => existsSync(join(directory, name))) ||
    findStackComponent(directory, context) !== undefined
}
