import { join } from 'node:path'
import { UserError } from '../../errors.ts'
import type { Block, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import type { WorkspaceContext } from '../context.ts'
import { isTestFile } from '../files/file-names.ts'
import { isWithinDirectory, listAncestorDirectories } from '../files/paths.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import type { Module, TestFile } from '../model.ts'
import { catchUserError } from '../user-errors.ts'
import { isLocalModuleSource, resolveLocalModuleDirectory } from './build-module-tree.ts'

const TEST_DIRECTORY = 'tests'

/** Lists the files that `terraform test` reads when it runs in `directory`. */
function listTestFilePaths(directory: string, sources: SourceLoader): string[] {
  const hasTestDirectory = sources.listDirectory(directory).directories.includes(TEST_DIRECTORY)
  return [directory, ...(hasTestDirectory ? [join(directory, TEST_DIRECTORY)] : [])].flatMap((parent) =>
    sources
      .listDirectory(parent)
      .files.filter(isTestFile)
      .map((name) => sources.resolvePath(parent, name)),
  )
}

/** Returns the directory of the module that `run` tests; undefined for a registry module. */
function resolveTestedDirectory(run: Block, workingDirectory: string): string | undefined {
  const moduleBlock = run.body.blocks.find(({ type }) => type === 'module')
  if (!moduleBlock) return workingDirectory
  const source = getLiteralString(findBodyAttribute(moduleBlock.body, 'source')?.value) ?? ''
  return isLocalModuleSource(source) ? resolveLocalModuleDirectory(workingDirectory, source) : undefined
}

function listModuleRuns(file: SourceFile, workingDirectory: string, module: Module): Block[] {
  return file.body.blocks.filter(
    (block) => block.type === 'run' && resolveTestedDirectory(block, workingDirectory) === module.directory,
  )
}

/**
 * Loads the test files that run `module`: its own, and those of a directory above it that name it in a `module` block.
 * An error stands for one of its own that cannot be read.
 */
export function loadTestFiles(module: Module, { sources, repository }: WorkspaceContext): (TestFile | UserError)[] {
  if (module.installedFrom !== undefined) return []
  const topDirectory = isWithinDirectory(repository, module.directory) ? repository : module.directory
  return listAncestorDirectories(module.directory, topDirectory).flatMap((directory) => {
    const paths = catchUserError(() => listTestFilePaths(directory, sources))
    const files =
      paths instanceof UserError ? [paths] : paths.map((path) => catchUserError(() => sources.loadFile(path)))
    return files.flatMap((file): (TestFile | UserError)[] => {
      if (file instanceof UserError) return directory === module.directory ? [file] : []
      const runs = listModuleRuns(file, directory, module)
      return runs.length > 0 ? [{ file, runs }] : []
    })
  })
}
