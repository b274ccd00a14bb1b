// Groups variable files by deployment: several files may form one deployment, or each define a separate one.
import { basename, dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Value } from '../../../hcl/evaluator/value.ts'
import type { OptionalVariableFile } from '../../context.ts'
import { STATE_FILE } from '../../files/file-names.ts'
import { getRelativePath, isWithinDirectory, listAncestorDirectories } from '../../files/paths.ts'
import { DEPLOYMENT_NAME_PATTERN, VARIABLE_DIRECTORY_PATTERN } from './conventions.ts'

const SHARED_NAME_PATTERN = /^(common|shared|globals?|base|defaults?|secrets?|credentials)$/i
/** Matches the shared names that are also common names of a deployment. */
const AMBIGUOUS_NAME_PATTERN = /^(shared|global|base|default)$/i
/** Matches the usual abbreviations of Azure regions, such as `weu`, `eus2` and `uks`. */
export const REGION_CODE_PATTERN =
  /(^|[-_.])([nw]eu?|eu[nw]|([ew]|[nsw]?c)us|us[ewc]|uk[sw]|gwc|sea|au[ec]|jp[ew]|frc|swc|sdc|chn|cac)\d?([-_.]|$)/i
const COMPANION_SUFFIX_PATTERN = /(?<=.)[-_.](secrets?|auto)$/

export interface VariableFile extends OptionalVariableFile {
  /** The file's values for the variables that the root declares. */
  values: Map<string, Value>
}

export interface VariableFileGroup {
  /** Such as `prod` or `prod/eastus`. */
  name: string
  /** Lowest precedence first. */
  files: VariableFile[]
  /** Candidate paths of the group's state file, adjacent to its variable files. */
  statePaths: string[]
  /** True if one of the group's non-inherited files is within the root's directory. */
  isInsideRoot: boolean
  isSpeculative: boolean
  /** True if another group inherits these files, so they might not be deployed alone. */
  isExtended: boolean
  /** True for a combination of the files of several groups. */
  isLayered?: boolean
}

interface ClassifiedFile extends VariableFile {
  stem: string
  /** The segments of the deployment's name. A file is inherited by the files whose labels start with its label. */
  label: string[]
  /** A companion, such as `prod.secrets.tfvars`, adds to the primary file with its label. */
  role: 'shared' | 'primary' | 'companion'
}

export function getFileStem(path: string): string {
  return basename(path).replace(/(?<=.)(\.(tfvars?|vars))?(\.(json|hcl|env|conf|config|txt))?$/, '')
}

function hasConflict(file: VariableFile, others: VariableFile[]): boolean {
  return others.some(
    (other) =>
      other !== file &&
      file.values
        .entries()
        .some(([name, value]) => other.values.has(name) && !isDeepStrictEqual(other.values.get(name), value)),
  )
}

/** Whether the name of `file` is that of a stage or region, or differs from another's only in its numbers. */
function hasDeploymentName({ stem }: ClassifiedFile, others: ClassifiedFile[]): boolean {
  const maskNumbers = (text: string): string => text.replace(/\d+/g, '0')
  return (
    DEPLOYMENT_NAME_PATTERN.test(stem) ||
    REGION_CODE_PATTERN.test(stem) ||
    (/\d/.test(stem) && others.some((other) => other.stem !== stem && maskNumbers(other.stem) === maskNumbers(stem)))
  )
}

/** Assigns a label and a role to each of `files`, which are all in `directory`. */
function classifyFiles(rootDirectory: string, directory: string, files: VariableFile[]): ClassifiedFile[] {
  const ancestor =
    listAncestorDirectories(rootDirectory).find((candidate) => isWithinDirectory(candidate, directory)) ?? directory
  const rootSegments = getRelativePath(ancestor, rootDirectory).split('/')
  const segments = getRelativePath(ancestor, directory)
    .split('/')
    .filter((name) => name !== '.' && !rootSegments.includes(name))
  const label = segments.filter((name) => !VARIABLE_DIRECTORY_PATTERN.test(name) && !SHARED_NAME_PATTERN.test(name))
  const isEnvironmentDirectory =
    label.some((name) => DEPLOYMENT_NAME_PATTERN.test(name)) ||
    (label.length > 0 &&
      segments.slice(0, segments.indexOf(label.at(-1)!)).some((name) => VARIABLE_DIRECTORY_PATTERN.test(name)))
  const isSharedDirectory = SHARED_NAME_PATTERN.test(segments.at(-1) ?? '')

  const classified = files.map((file): ClassifiedFile => {
    const fullStem = getFileStem(file.unresolvedPath)
    const stem = fullStem.replace(COMPANION_SUFFIX_PATTERN, '')
    const isShared = SHARED_NAME_PATTERN.test(stem) || (isSharedDirectory && !DEPLOYMENT_NAME_PATTERN.test(stem))
    const isCompanion =
      isSharedDirectory || (stem !== fullStem && files.some((sibling) => getFileStem(sibling.unresolvedPath) === stem))
    return { ...file, stem, label, role: isShared ? 'shared' : isCompanion ? 'companion' : 'primary' }
  })
  const primaries = classified.filter(({ role }) => role === 'primary')
  const isSeparateDeployment = (file: ClassifiedFile): boolean => {
    if (label.length > 0 && (file.stem === 'terraform' || file.stem === label.at(-1))) return false
    if (!isEnvironmentDirectory) return true
    return primaries.length > 1 && (hasDeploymentName(file, primaries) || hasConflict(file, primaries))
  }
  const deploymentStems = new Set(
    classified
      .filter(
        (file) =>
          file.role !== 'shared' &&
          isSeparateDeployment(file.role === 'primary' ? file : { ...file, values: new Map() }),
      )
      .map(({ stem }) => stem),
  )
  return classified.map((file) => (deploymentStems.has(file.stem) ? { ...file, label: [...label, file.stem] } : file))
}

function listStatePaths({ unresolvedPath, stem, label }: ClassifiedFile): string[] {
  const directory = dirname(unresolvedPath)
  const name = `${basename(directory)}.tfstate`
  const stemPaths = label.at(-1) === stem ? [join(directory, `${stem}.tfstate`)] : []
  const directoryPaths = [join(directory, name), join(dirname(directory), name), join(directory, STATE_FILE)]
  return label.includes(basename(directory)) ? [...stemPaths, ...directoryPaths] : stemPaths
}

/** Lists the deployable combinations of `files`, which share a label. Conflicting primary files are alternatives. */
function listAlternatives(files: ClassifiedFile[]): ClassifiedFile[][] {
  const { primary = [], companion = [] } = Object.groupBy(files, ({ role }) => role)
  const conflicting = primary.filter((file) => hasConflict(file, primary))
  const common = primary.filter((file) => !conflicting.includes(file))
  if (conflicting.length === 0) return [[...common, ...companion]]
  return conflicting.map((file) => [...common, file, ...companion])
}

/**
 * Whether `file` may be a deployment of its own despite its shared name, such as that of a shared-services cluster.
 * One of the `others` then overrides most of its values.
 */
function isSharedDeployment(file: ClassifiedFile, others: ClassifiedFile[]): boolean {
  const names = new Set(file.values.keys())
  return (
    [file.stem, basename(dirname(file.unresolvedPath))].some((name) => AMBIGUOUS_NAME_PATTERN.test(name)) &&
    others.some(({ role, values }) => role === 'primary' && names.intersection(values).size * 2 > names.size)
  )
}

/** `sharedFiles` hold values for every deployment, and are part of each group. */
export function groupVariableFiles(
  rootDirectory: string,
  files: VariableFile[],
): { sharedFiles: VariableFile[]; groups: VariableFileGroup[] } {
  const isInsideRoot = ({ unresolvedPath }: VariableFile): boolean => isWithinDirectory(rootDirectory, unresolvedPath)
  const byDirectory = Map.groupBy(
    files.filter(({ isSpeculative }) => !isSpeculative),
    ({ unresolvedPath }) => dirname(unresolvedPath),
  )
  const classified = [...byDirectory].flatMap(([directory, directoryFiles]) =>
    classifyFiles(rootDirectory, directory, directoryFiles),
  )
  const byLabel = Map.groupBy(classified, ({ label }) => label.join('/'))
  const listPrefixes = (label: string[]): string[] => label.map((_, length) => label.slice(0, length).join('/'))
  const extendedLabels = new Set(classified.flatMap(({ label }) => listPrefixes(label)))
  // Files inside the root take precedence.
  const listSharedFiles = (label: string): ClassifiedFile[] =>
    (byLabel.get(label) ?? [])
      .filter(({ role }) => role === 'shared')
      .sort((a, b) => Number(isInsideRoot(a)) - Number(isInsideRoot(b)))
  const listInheritedFiles = (label: string): ClassifiedFile[] => {
    const alternatives = label ? listAlternatives(byLabel.get(label) ?? []) : []
    return [...listSharedFiles(label), ...(alternatives.length === 1 ? alternatives[0]! : [])]
  }

  const groups = [...byLabel].flatMap(([name, labelledFiles]): VariableFileGroup[] => {
    const isExtended = extendedLabels.has(name)
    if (!name || (isExtended && labelledFiles.every(({ role }) => role === 'shared'))) return []
    const inherited = listPrefixes(labelledFiles[0]!.label).flatMap(listInheritedFiles)
    return listAlternatives(labelledFiles).map((alternative) => {
      const groupFiles = [...listSharedFiles(name), ...alternative]
      const statePaths = groupFiles.flatMap(listStatePaths)
      return {
        name,
        files: [...inherited, ...groupFiles],
        statePaths,
        isInsideRoot: groupFiles.some(isInsideRoot),
        isSpeculative: false,
        isExtended,
      }
    })
  })
  const sharedGroups = classified
    .filter((file) => file.role === 'shared' && isSharedDeployment(file, classified))
    .map((file): VariableFileGroup => {
      const stem = AMBIGUOUS_NAME_PATTERN.test(file.stem) ? file.stem : basename(dirname(file.unresolvedPath))
      const inherited = listPrefixes([...file.label, stem]).flatMap(listSharedFiles)
      return {
        name: [...file.label, stem].join('/'),
        files: [...inherited.filter((other) => other !== file), file],
        statePaths: listStatePaths({ ...file, label: [stem] }),
        isInsideRoot: isInsideRoot(file),
        isSpeculative: false,
        isExtended: true,
      }
    })
  const speculativeGroups = files
    .filter(({ isSpeculative }) => isSpeculative)
    .map((file): VariableFileGroup => ({
      name: getRelativePath(rootDirectory, file.unresolvedPath),
      files: [file],
      statePaths: [],
      isInsideRoot: false,
      isSpeculative: true,
      isExtended: false,
    }))
  return { sharedFiles: listSharedFiles(''), groups: [...groups, ...sharedGroups, ...speculativeGroups] }
}
