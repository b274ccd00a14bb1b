import type { Value } from '../hcl/evaluator/value.ts'
import type { Gap } from '../verdict/gap.ts'
import type { SourceLoader } from './files/source-loader.ts'
import type { Environment, Root, VariableFlag, WorkspaceOptions } from './model.ts'
import type { EnvironmentSettings, ProjectSettings } from './project-file/model.ts'
import type { TerragruntUnit } from './terragrunt/values/unit-values.ts'
import type { ScriptIndex } from './variables/scripts/script-index.ts'
import type { VariableLayer } from './variables/variable-layers.ts'

export interface WorkspaceContext {
  sources: SourceLoader
  env: NodeJS.ProcessEnv
  project: ProjectSettings
  options: WorkspaceOptions
  /** Same as `Workspace.repository`. */
  repository: string
  getVariableFileIndex(): VariableFileIndex
  environmentsByRootDirectory: Map<string, ResolvedEnvironmentList>
}

/** A directory that may be a root. */
export type RootLocation = Pick<Root, 'path' | 'directory'>

/** A root without its variables and state. */
export interface RootConfiguration extends RootLocation, Pick<Root, 'tree' | 'pins' | 'lock' | 'gaps' | 'unfetched'> {
  unit?: TerragruntUnit
}

export interface VariableFileIndex {
  /** Keyed by configuration directory, then by the variable file's real path. */
  files: Map<string, Map<string, OptionalVariableFile>>
  /** Maps a configuration directory to a directory whose variable files may apply to it but were not matched. */
  unmatchedDirectories: Map<string, string>
  /** The search stopped at `LIMITS.directories`. */
  isIncomplete: boolean
  scripts: ScriptIndex
}

/** The environments of a root. Computed once, so that they stay the same when the root is reloaded with edits. */
export interface ResolvedEnvironmentList {
  environments: EnvironmentInputs[]
  gaps: Gap[]
}

/** The values that a script passes through `TF_VAR_*` and through `-var`. */
export interface ScriptValues {
  envLayer: VariableLayer
  flagLayer: VariableLayer
}

/** The sources of one environment's variable values and state. */
export interface EnvironmentInputs
  extends EnvironmentSettings, Pick<Environment, 'isSelected' | 'isVariant' | 'script'> {
  scriptValues?: ScriptValues
  /** Variable flags from `TF_CLI_ARGS*`. */
  cliFlags?: VariableFlag[]
  /** Variable values inferred from state, which override all other sources. */
  inferredValues?: Map<string, Value>
}

/** A variable file that Terraform reads only when `-var-file` names it. */
export interface OptionalVariableFile {
  /** The real path, with symbolic links resolved. */
  path: string
  /** The path with symbolic links unresolved, from which the environment's name is derived. */
  unresolvedPath: string
  /** True if the file probably belongs to another root, so it is no evidence of how this root is deployed. */
  isSpeculative?: boolean
}
