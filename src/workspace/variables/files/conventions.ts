import { statSync } from 'node:fs'
import { basename, dirname, extname, join } from 'node:path'
import { UserError } from '../../../errors.ts'
import type { OptionalVariableFile } from '../../context.ts'
import { hasConfigurationFiles } from '../../discovery/configuration-directories.ts'
import {
  isConfigurationFile,
  selectAutomaticVariableFileNames,
  VARIABLE_FILE_EXTENSION_PATTERN,
} from '../../files/file-names.ts'
import { resolveRealPath } from '../../files/paths.ts'
import type { SourceLoader } from '../../files/source-loader.ts'
import { readDataTextFile } from '../../files/text-file.ts'
import { LIMITS } from '../../limits.ts'
import { catchUserError } from '../../user-errors.ts'

/** Matches the name of a directory that has one variable file, or one subdirectory, for each environment. */
export const VARIABLE_DIRECTORY_PATTERN =
  /^[_.]?(envs?|environments?|vars|tfvars|variables|configs?|stages|workspaces|params|parameters|(env|tf)[-_]vars)$/i
export const SAMPLE_NAME_PATTERN = /(^|[-_.])((examples?|samples?|templates?|tmpl)([-_.]|$)|dist(\.|$))/i
export const STAGE_NAME_PATTERN =
  /(^|[-_.])(dev(elopment)?|test|tst|qa|uat|sit|acc|stag(e|ing)|stg|sandbox|(pre|non)?prod(uction)?|prd|live|dr|blue|green|primary|secondary)\d*([-_.]|$)/i
export const REGION_NAME_PATTERN = /(^|[-_.])[a-z]*(east|west|north|south|central)[a-z]*\d*([-_.]|$)/i
/** Matches a stage or region name, which identifies a deployment rather than a subset of its values. */
export const DEPLOYMENT_NAME_PATTERN = new RegExp(`${STAGE_NAME_PATTERN.source}|${REGION_NAME_PATTERN.source}`, 'i')

const BACKEND_SETTING_PATTERN =
  /^(key|storage_account_name|container_name|resource_group_name|access_key|sas_token|(subscription|tenant|client)_id|client_secret|use_(azuread_auth|msi|oidc|cli)|snapshot|environment|bucket|region|prefix|encrypt|dynamodb_table)$/

export function listAutomaticVariableFiles(directory: string, sources: SourceLoader): string[] {
  return selectAutomaticVariableFileNames(sources.listDirectory(directory).files).map((name) =>
    sources.resolvePath(directory, name),
  )
}

export function isVariableFileName(name: string): boolean {
  return (
    VARIABLE_FILE_EXTENSION_PATTERN.test(name) &&
    !name.startsWith('._') &&
    !name.startsWith('.#') &&
    !SAMPLE_NAME_PATTERN.test(name)
  )
}

/** Matches `prod.tfvar`, `prod.vars`, `PROD.TFVARS`, `terraform.tfvars.prod` and `tfvars-prod`. */
const VARIABLE_FILE_WORD_PATTERN = /(^|[-_.])tfvars?([-_.]|$)|\.vars$/i
/** Matches backups, editor files and files of other formats, which Terraform is never given. */
const UNUSED_FILE_PATTERN =
  /^[.#]|[~#]$|[-_.](bak|backup|old|orig|rej|save|copy|tmp|disabled|unused|in|tpl|tftpl|j2|erb|enc|gpg|age|md|sh|ps1|py|ya?ml)\d*$/i
/** A larger file with a general extension is taken for other data, and is not parsed. */
const MAX_GUESSED_FILE_BYTES = 200_000
const GENERAL_EXTENSIONS = new Set(['', '.json', '.hcl', '.env', '.conf', '.config', '.txt'])

/**
 * Whether the file `name`, which `isVariableFileName` rejects, may still be given to `-var-file`, which accepts any name.
 * `isModule` is true if `directory` has configuration files.
 */
export function mayBeVariableFile(directory: string, name: string, isModule: boolean): boolean {
  if (isConfigurationFile(name) || UNUSED_FILE_PATTERN.test(name) || SAMPLE_NAME_PATTERN.test(name)) return false
  if (VARIABLE_FILE_WORD_PATTERN.test(name)) return true
  if (!GENERAL_EXTENSIONS.has(extname(name))) return false
  const isInCollection = [directory, dirname(directory)].some((path) => VARIABLE_DIRECTORY_PATTERN.test(basename(path)))
  if (!DEPLOYMENT_NAME_PATTERN.test(name) && (isModule || !isInCollection)) return false
  const path = resolveRealPath(join(directory, name))
  return path !== undefined && statSync(path).size <= MAX_GUESSED_FILE_BYTES
}

/** `unresolvedDirectory` is `directory` with symbolic links unresolved. */
function listVariableFiles(
  directory: string,
  unresolvedDirectory: string,
  sources: SourceLoader,
): OptionalVariableFile[] {
  return sources
    .listDirectory(directory)
    .files.filter(isVariableFileName)
    .map((name): OptionalVariableFile => ({
      path: sources.resolvePath(directory, name),
      unresolvedPath: join(unresolvedDirectory, name),
    }))
}

/** Omits subdirectories with configuration files, since their variable files belong to that configuration. */
function listNonModuleDirectories(
  directory: string,
  sources: SourceLoader,
  isIncluded: (name: string) => boolean,
): string[] {
  return sources
    .listDirectory(directory)
    .directories.filter(
      (name) => isIncluded(name) && !hasConfigurationFiles(sources.listDirectory(sources.resolvePath(directory, name))),
    )
}

/** Lists the optional variable files in the conventional locations within the root `directory`. */
export function listOptionalVariableFiles(directory: string, sources: SourceLoader): OptionalVariableFile[] {
  const automaticNames = selectAutomaticVariableFileNames(sources.listDirectory(directory).files)
  const isCollection = (name: string): boolean => VARIABLE_DIRECTORY_PATTERN.test(name) && !name.startsWith('.')
  const isEnvironment = (name: string): boolean => !name.startsWith('.') && !SAMPLE_NAME_PATTERN.test(name)
  return [
    ...listVariableFiles(directory, directory, sources).filter(
      ({ unresolvedPath }) => !automaticNames.includes(basename(unresolvedPath)),
    ),
    ...listNonModuleDirectories(directory, sources, isCollection).flatMap((name) => {
      const collection = sources.resolvePath(directory, name)
      return [
        ...listVariableFiles(collection, join(directory, name), sources),
        ...listNonModuleDirectories(collection, sources, isEnvironment).flatMap((subdirectoryName) =>
          listVariableFiles(
            sources.resolvePath(collection, subdirectoryName),
            join(directory, name, subdirectoryName),
            sources,
          ),
        ),
      ]
    }),
  ]
}

/** Returns the variable names that the file at `path` assigns. If parsing fails, they are extracted by pattern. */
export function readAssignedVariableNames(path: string, sources: SourceLoader): { names: string[]; isParsed: boolean } {
  const file = catchUserError(() => sources.loadFile(path))
  if (!(file instanceof UserError)) return { names: file.body.attributes.map(({ name }) => name), isParsed: true }
  const text = catchUserError(() => readDataTextFile(path, LIMITS.configurationBytes))
  const matches = text instanceof UserError ? [] : text.matchAll(/^[ \t{\uFEFF]*"?([\w-]+)(?:[ \t]*=|"[ \t]*[:=])/gm)
  return { names: [...matches].map(([, name]) => name!), isParsed: false }
}

/**
 * A `-backend-config` file has the same extension as a variable file, and often a name such as `resource_group_name`.
 */
export function isBackendConfigFile(path: string, names: string[]): boolean {
  const isNamedAsBackend = /(^|[-_.])backend([-_.]|$)/i.test(basename(path))
  return (isNamedAsBackend || names.includes('key')) && names.every((name) => BACKEND_SETTING_PATTERN.test(name))
}
