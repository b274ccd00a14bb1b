import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../errors.ts'
import type { Gap } from '../../verdict/gap.ts'
import { ROOT_SCOPE } from '../../verdict/scope.ts'
import type { RootConfiguration, WorkspaceContext } from '../context.ts'
import { isConfigurationFile, isOverrideFile, isTofuExecutable, isTofuFile, LOCK_FILE } from '../files/file-names.ts'
import { listAncestorDirectories } from '../files/paths.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import type { Module } from '../model.ts'
import { catchUserError } from '../user-errors.ts'
import { listUniqueModules } from './module-queries.ts'

type DeploymentProgram = 'terraform' | 'opentofu'

const PROGRAMS: DeploymentProgram[] = ['terraform', 'opentofu']
/** Matches text that a verdict or a patch may depend on. Files that have only core settings do not match. */
const RELEVANT_TEXT_PATTERN = /azurerm|^\W*(resource|data|module|variable|locals|output|moved)\b/m

export function hasTofuFiles({ tree }: RootConfiguration): boolean {
  return listUniqueModules(tree).some(({ fileNames }) => fileNames.values().some(isTofuFile))
}

/** Detects whether Terraform or OpenTofu deploys the root; undefined if there is no evidence, or evidence of both. */
export function detectDeploymentProgram(
  { directory, tree, unit }: RootConfiguration,
  { sources, options, repository }: WorkspaceContext,
): DeploymentProgram | undefined {
  const names = [directory, tree.module.directory]
    .flatMap((searchedDirectory) => sources.listDirectory(searchedDirectory).files)
    .filter(isConfigurationFile)
  if (names.length > 0 && names.every(isTofuFile)) return 'opentofu'
  const lockText = sources.listDirectory(directory).files.includes(LOCK_FILE)
    ? sources.loadText(sources.resolvePath(directory, LOCK_FILE))
    : ''
  const executablePrograms = [options.executable, unit?.terraformBinary]
    .filter((path) => path !== undefined)
    .map((path): DeploymentProgram => (isTofuExecutable(path) ? 'opentofu' : 'terraform'))
  const programs = PROGRAMS.filter(
    (program) =>
      executablePrograms.includes(program) ||
      lockText.includes(`"registry.${program}.`) ||
      listAncestorDirectories(directory, repository).some((ancestor) =>
        existsSync(join(ancestor, `.${program}-version`)),
      ),
  )
  return programs.length === 1 ? programs[0] : undefined
}

function findModuleGaps(
  { directory, fileNames, installedFrom, displayDirectory }: Module,
  sources: SourceLoader,
): Gap[] {
  const { files } = sources.listDirectory(directory)
  return [...fileNames].flatMap(([file, name]): Gap | [] => {
    if (!isTofuFile(name)) return []
    const terraformName = name.replace(/\.tofu(\.json)?$/, '.tf$1')
    const shadowsFile = files.includes(terraformName)
    if (!shadowsFile && !isOverrideFile(name)) return []
    const shadowedText = shadowsFile
      ? catchUserError(() => sources.loadText(sources.resolvePath(directory, terraformName)))
      : ''
    if (!(shadowedText instanceof UserError)) {
      // An installed module is never patched, so an identical pair is harmless.
      if (installedFrom && shadowedText === file.text) return []
      if (!RELEVANT_TEXT_PATTERN.test(`${file.text}\n${shadowedText}`)) return []
    }
    return {
      kind: 'unread-configuration',
      scope: ROOT_SCOPE,
      reason: shadowsFile
        ? `${terraformName} was not assessed: OpenTofu reads ${name} instead, but Terraform reads ${terraformName}.`
        : `The root was assessed with ${name}, which OpenTofu reads and Terraform ignores.`,
      nextStep: 'Name the program that deploys this root with --terraform, or commit its lock file.',
      location: { file: shadowsFile ? join(displayDirectory ?? directory, terraformName) : file.path, line: 1 },
    }
  })
}

/**
 * Returns a gap for each file that Terraform would read differently. `tree` must have been loaded as OpenTofu reads it.
 */
export function findTofuGaps({ tree }: RootConfiguration, sources: SourceLoader): Gap[] {
  return listUniqueModules(tree).flatMap((module) => findModuleGaps(module, sources))
}
