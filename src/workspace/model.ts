import type { FileLocation, UserError } from '../errors.ts'
import type { Scope, Unknown, Value, ValueObject, ValueType } from '../hcl/evaluator/value.ts'
import type { Block, Expression, HclAttribute, SourceFile, Span } from '../hcl/syntax.ts'
import type { CatalogProvider } from '../providers.ts'
import type { Gap } from '../verdict/gap.ts'

// Every path here is absolute, except `Root.path`.

export interface BlockDeclaration {
  file: SourceFile
  block: Block
}

export interface AttributeAssignment {
  file: SourceFile
  attribute: HclAttribute
}

/** A top-level block with its overrides. `declarations` has the original first, then the overrides in merge order. */
export interface MergedBlock {
  name: string
  declarations: BlockDeclaration[]
}

/** A resource, data source, ephemeral resource or provider block, of any provider. */
export interface Resource extends MergedBlock {
  mode: 'managed' | 'data' | 'ephemeral' | 'provider'
  /** For a provider block, its local name; `name` is then its alias, or empty. */
  type: string
  /** The matrix subject: `azurerm_subnet`, `data.azurerm_subnet` or `provider`. Only for `Module.provider`. */
  subject: string | undefined
  /** The address within its module: `azurerm_subnet.a`, `data.azurerm_subnet.a`, `provider.azurerm.hub`. */
  address: string
}

export interface ModuleCall extends MergedBlock {
  source: string
}

export interface VersionPin {
  constraint: string
  file: SourceFile
  /** The constraint's text, inside its quotes. */
  span: Span
  location: FileLocation
}

/** One directory's configuration. Roots that call the same directory share this object. */
export interface Module {
  directory: string
  /** The provider that the module was read for. `pins`, `Root.lock` and `Resource.subject` concern only it. */
  provider: CatalogProvider
  /**
   * A Terragrunt `generate` block appears with the path and text of its enclosing file, and spans inside `contents`.
   */
  files: SourceFile[]
  /** The name under which Terraform sees each file. It differs from `path` for a symbolic link or a `generate` block. */
  fileNames: Map<SourceFile, string>
  /** Keyed by address. Provider blocks are included. */
  resources: Map<string, Resource>
  variables: Map<string, MergedBlock>
  outputs: Map<string, MergedBlock>
  locals: Map<string, AttributeAssignment>
  calls: Map<string, ModuleCall>
  /** The module's version constraints for `provider`. */
  pins: VersionPin[]
  requiredVersions: VersionPin[]
  /** Source address by local name, from `required_providers`. */
  providerSources: Map<string, string>
  /** The source of a registry or git module that was installed or fetched. Such a module is read and never patched. */
  installedFrom?: string
  /** For a fetched module, the directory where `init` would install it. Its files report paths under this directory. */
  displayDirectory?: string
  /** For a Terragrunt unit with a fetched source: the unit's own and generated files, which a patch may edit. */
  unitFiles?: ReadonlySet<SourceFile>
  /** For a Terragrunt unit: the `TerragruntConfig` of each file that generates text and may interpolate into it. */
  listGeneratorScopes?(): Scope[]
}

/** The arguments that select a registry or git module. `source` may contain credentials. */
export interface RemoteModuleCall {
  source: string
  version?: string
  /** True for a `tfr://` source, to which Terragrunt's own registry token applies. */
  isTerragrunt?: boolean
}

/** The `terraform.source` of a Terragrunt unit that names a registry or git module. */
export interface TerragruntSource extends AttributeAssignment {
  call: RemoteModuleCall
  /** The names of all inputs, including those that the module has no variable for. */
  inputNames: string[]
}

/** The `terraform.source` of a Terragrunt unit that names a local directory. `source` is its evaluated value. */
export interface TerragruntLocalSource extends AttributeAssignment {
  source: string
}

export interface FetchedModule {
  /** The call names from the fetched module to this module, each after a dot; empty for the fetched module itself. */
  key: string
  directory: string
  /** The module's path within its package. */
  subdirectory: string
  /** The version that a registry served. */
  version?: string
}

/** The result of fetching one remote module call. */
export type ModuleFetchResult = { modules: FetchedModule[] } | { failure: string }

/** A node of the module call tree: a module as reached by one chain of calls. */
export interface ModuleNode {
  module: Module
  /** Such as `module.aks.module.pools`; empty for the root. */
  address: string
  caller?: { node: ModuleNode; call: ModuleCall }
  /** Keyed by call name. A module that could not be read is missing here and listed in `Root.gaps`. */
  children: Map<string, ModuleNode>
  /** The installed or fetched version, if the call names a registry module. */
  version?: string
  getAttributeType?: WorkspaceOptions['getAttributeType']
}

export interface ProviderLockEntry {
  file: SourceFile
  /** The entry of `Module.provider`. */
  block: Block
  version: string
}

export interface StateInstance {
  /** Such as `module.aks["a"].azurerm_subnet.x[0]`. */
  address: string
  attributes: ValueObject
}

export interface State {
  /** The complete state in Terraform's file format 4, whichever format was read. Contains secrets. */
  document: ValueObject
  /** Keyed by address, data sources included. */
  instances: Map<string, StateInstance>
}

/** An expression in a Terragrunt file. `keys` select the part of its value that is meant. */
export interface TerragruntDefinition {
  expression: Expression
  /** The `TerragruntConfig` that evaluates `expression`. */
  scope: Scope
  keys: string[]
}

export interface VariableInput {
  value: Value
  /** Absent if `value` came from `--var`, `TF_VAR_*` or a Terragrunt input that is set outside the root's file. */
  assignment?: AttributeAssignment
  /** For a Terragrunt input that the unit inherits: the label of its `include` block, or empty if that has none. */
  includeLabel?: string
  /** For a Terragrunt input that is not wholly known: the expressions that it is computed from. */
  listDefinitions?(): TerragruntDefinition[]
}

/** The settings with which Terragrunt selects a unit's state. */
export interface TerragruntTarget {
  /** The `backend` and `config` of `remote_state`. */
  backendType?: string
  backendConfig: ValueObject
  /** The known `contents` of the `generate` blocks, by path. */
  generatedTexts: Map<string, string>
}

/** One deployment of a root. A root with none configured has one, named `default`. */
export interface Environment {
  name: string
  /** The root variables that an input sets, after precedence is applied. Defaults are excluded. */
  variables: Map<string, VariableInput>
  state?: State
  /** The Terraform workspace whose state a live trial pulls. */
  workspace?: string
  /** True if the environment is presumed to be deployed in the selected workspace, unless `workspace` names another. */
  isSelected?: boolean
  /** True for a copy of another environment with the variable values that its state implies. */
  isInferredFromState?: boolean
  /** True for a copy of another environment with values that it may be deployed with, from state or from a script. */
  isVariant?: boolean
  /** The script that passes values to this environment. */
  script?: {
    path: string
    /** The name of the environment whose values it overrides, unless it also deploys that one as it is. */
    overriddenName?: string
  }
  /** The variable files that were read for this environment, lowest precedence first. */
  variableFiles?: string[]
  stateFile?: string
  /** If true, sensitive variables evaluate to `Unknown`, so that every known value is safe to display. */
  hidesSensitive?: boolean
}

/** A `.tftest.hcl` file, with those of its `run` blocks that test one module. */
export interface TestFile {
  file: SourceFile
  runs: Block[]
}

export interface Root {
  /** Relative to the workspace directory, with forward slashes; `.` for the directory itself. */
  path: string
  directory: string
  tree: ModuleNode
  /** The pins of every module in `tree`, without duplicates. */
  pins: VersionPin[]
  lock?: ProviderLockEntry
  environments: Environment[]
  /** Every variable file that belongs to this root, whether or not an environment uses it. Parsed on first call. */
  listVariableFiles(): SourceFile[]
  /** Parses the template at `path`, which `caller` passes to `templatefile`. */
  loadTemplate(path: string, caller: Module): SourceFile
  loadTestFiles(module: Module): (TestFile | UserError)[]
  gaps: Gap[]
  /** The remote module calls in `gaps` that a fetch may resolve. */
  unfetched: RemoteModuleCall[]
  /** For a Terragrunt unit, its `terragrunt.hcl`. `tree.module.directory` is then the unit's source. */
  terragruntFile?: string
  terragruntSource?: TerragruntSource
  terragruntLocalSource?: TerragruntLocalSource
  /** Every Terragrunt file that a unit reads. */
  terragruntConfigFiles?: SourceFile[]
  readTerragruntTarget?(): TerragruntTarget
  /**
   * A unit's `terraform_binary`, as a name or a path. It is untrusted input, so an offline trial must not run that
   * path.
   */
  terraformBinary?: string
}

/** A root that could not be loaded at all. */
export interface BrokenRoot extends Pick<Gap, 'reason' | 'nextStep' | 'location'> {
  path: string
}

export interface Workspace {
  directory: string
  /** The top of the git work tree, or `directory` outside one. Patches are relative to it and stay inside it. */
  repository: string
  /** Sorted by path. */
  roots: Root[]
  broken: BrokenRoot[]
  /** The roots that are omitted because they use only other providers, each with the first that has a catalog. */
  companionRoots: { path: string; provider: CatalogProvider }[]
  /** Matrix files that the project file names. */
  matrixFiles: string[]
  /**
   * Returns the paths of the other roots that share a local module with `root`, including those that `--root` omits.
   */
  listRootsSharingModules(root: Root, signal?: AbortSignal): Promise<string[]>
  /** The absolute path of every configuration, variable, state, lock, project and Terragrunt file that was read. */
  listInputFiles(): string[]
  /**
   * Returns `root` with file contents overridden by `texts`, keyed by path, and read for `provider` if that is given.
   * Unchanged files are not parsed again.
   */
  reload(root: Root, texts: ReadonlyMap<string, string>, provider?: CatalogProvider): Root
}

export type VariableFlag = { assignment: string } | { file: string }

export interface WorkspaceOptions {
  /** The provider to read the roots for; by default the primary one. */
  provider?: CatalogProvider
  /** `--root`, relative to the directory. */
  roots?: string[]
  /** Restricts root discovery to these directories, which may be outside the workspace directory. */
  searchedDirectories?: string[]
  /**
   * Lets `--var` name a variable that no root declares, such as at the base of a pull request that adds the variable.
   */
  allowsUndeclaredVariables?: boolean
  /** Lists the only root under `broken` if it cannot be read, and omits it if it lacks the provider, instead of throwing. */
  allowsBrokenRoot?: boolean
  /** `--var` and `--var-file` in command-line order, since the last wins. */
  variables?: VariableFlag[]
  stateFile?: string
  /** `--root-state`: the `stateFile` of single roots, by their `path`. */
  stateFilesByRoot?: ReadonlyMap<string, string>
  /** `--terraform`. Its file name determines whether `.tofu` files are read. */
  executable?: string
  /** The environment variables from which `TF_VAR_*` and `TF_WORKSPACE` are read. */
  env?: NodeJS.ProcessEnv
  /** Keyed by `getModuleFetchKey`. Used for calls whose modules are not installed, or have changed since `init`. */
  fetches?: ReadonlyMap<string, ModuleFetchResult>
  /** Whether the dotted `path` is a nested block of `subject`. Required to parse JSON syntax. */
  isNestedBlock?: (subject: string, path: string) => boolean
  /** Returns the type to which the provider converts the attribute at `path` of `subject`, if known. */
  getAttributeType?: (subject: string, path: readonly string[]) => ValueType | undefined
  /** Whether the provider may store `value` for an argument or block that the configuration leaves out. */
  isProviderValue?: (subject: string, path: string[], value: Value) => boolean
  /** Whether a release renamed `oldValue` to `newValue`, so that a patched configuration still agrees with its state. */
  isRenamedValue?: (subject: string, path: string[], oldValue: Value, newValue: Value) => boolean
  /** Selects the groups whose variables and state are read. `groups` has all root paths, grouped by shared modules. */
  select?: (groups: string[][]) => string[][]
}

/** One instance of a resource in one environment, after `count` and `for_each` on it and on the modules above it. */
export interface EnvironmentResourceInstance {
  address: string
  resource: Resource
  node: ModuleNode
  environment: Environment
  /** Evaluates the resource's own expressions. */
  scope: Scope
  /**
   * Unknown if a `count` or `for_each` is unknown. A block with zero instances still gets one `Instance`, with false
   * here, because it must stay valid; `each` and `count` are unknown in both cases.
   */
  exists: boolean | Unknown
  /**
   * The instance's attributes in state, following `moved` blocks; several objects if `exists` is unknown and state has
   * several instances. Empty if state lacks the instance; undefined if there is no state.
   */
  deployed: ValueObject[] | undefined
}
