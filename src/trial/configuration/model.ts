import type { FileLocation } from '../../errors.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Environment, ModuleNode, Root } from '../../workspace/model.ts'
import type { TrialMode } from '../model.ts'

/** The prefix of every name that a trial adds to its copy of the configuration. */
export const GENERATED_NAME_PREFIX = 'aks_trial_'

/** A value of any type that is not known until apply, so every validation lets it pass. */
export const UNKNOWN_EXPRESSION = 'jsondecode(timestamp())'

export const MAIN_FILE = 'main.tf'

/** The JSON file with the state attributes of stubs, by resource address. */
export const STUB_VALUES_FILE = 'stored.json'

/** A block or argument that a trial can omit if it fails on the current release. */
export interface OmittableElement {
  /** Includes a hash of the source text, so that an edited element is tried again. */
  key: string
  label: string
}

/** The elements of the configuration that contain a line. */
interface LineOwnership {
  /** The symbol of the top-level block or local value that contains the line. */
  owner?: string
  /** The symbol of the argument or nested block of `owner` that contains the line. */
  member?: string
  omittable?: OmittableElement
  /** Whether the line is part of a managed resource, or determines its number of instances. */
  isDeployed?: boolean
}

/**
 * One argument or block header of the copy. A symbol names a value by module and address, such as
 * `module.aks.var.tier`. Symbols trace an error to the placeholders that it depends on.
 */
export interface ConfigurationLine extends LineOwnership {
  text: string
  location?: FileLocation
  uses?: string[]
  /** The symbols in `uses` that pass through a function or operator whose result need not contain their values. */
  transformedUses?: string[]
  /** The argument's value in the workspace, if it is copied. */
  expression?: Expression
  /** For a line of a provider block, the block's local name and alias, such as `azurerm.hub`. */
  providerReference?: string
}

export function getArgumentName({ text }: ConfigurationLine): string {
  return text.slice(0, text.indexOf(' '))
}

/** The symbol of a resource's argument, at any depth within its member. */
export function getArgumentSymbol({ owner, member }: ConfigurationLineContext, name: string): string {
  return member === `${owner}.${name}` ? member : `${member}.${name}`
}

/** The adjustments that a copy is printed with. */
export interface TrialOmissionsAndOverrides {
  /** The omitted elements by key, each with the error that caused its omission. */
  readonly omissions: ReadonlyMap<string, { omittable: OmittableElement; problem: TerraformError }>
  getPlaceholderKind(symbol: string): PlaceholderKind | undefined
  isOmitted(omittable: OmittableElement | undefined): boolean
}

/** The copy of a root that a trial plans, with the origin of each line. */
export interface TrialConfiguration {
  readonly request: ConfigurationCopyRequest
  /** Text by path within the copy. */
  readonly files: ReadonlyMap<string, string>
  /** The symbols whose values are placeholders. */
  readonly placeholderSymbols: ReadonlySet<string>
  readonly lines: ConfigurationLine[]
  /** The part of `lines` that is in the root module. */
  readonly rootLines: ConfigurationLine[]
  /** The symbols of the blocks that are replaced by local values. */
  readonly stubSymbols: ReadonlySet<string>
  /** Whether the copy omits `symbol`. The state must omit it too, or the plan would delete it. */
  isSymbolOmitted(symbol: string): boolean
  findLine(path: string, lineNumber: number): ConfigurationLine | undefined
  getSymbolLines(symbol: string): ConfigurationLine[]
  /** Every symbol that the values of `lines` depend on, transitively. */
  collectUpstreamSymbols(lines: ConfigurationLine[]): Set<string>
}

export interface ConfigurationCopyRequest {
  root: Root
  release: ReleaseOrdinal
  environment: Environment
  mode: TrialMode
  /** The substitute for each root variable that has no usable value. A substitute may be unknown. */
  substitutedVariables: ReadonlyMap<string, Value>
  adjustments: TrialOmissionsAndOverrides
  /** The version of Terraform or OpenTofu. */
  coreVersion: string
}

/** The context for printing one module. */
export interface ModuleCopyContext extends ConfigurationCopyRequest {
  node: ModuleNode
  /** Turns an address within the module into a symbol. */
  toSymbol(address: string): string
  /** By stub address, the paths that are referenced on one instance. An empty path references the whole instance. */
  stubReferences: Map<string, Map<string, StubAttributePathSegment[]>>
  /** The symbols whose values are placeholders, collected over all modules. */
  placeholderSymbols: Set<string>
}

/** An attribute name or key, an index, or null for a key that is not a constant. */
export type StubAttributePathSegment = string | number | null

/** The enclosing block, member and iterators of an expression. */
export interface ConfigurationLineContext extends LineOwnership {
  /** For each iterator in scope, such as `each`, the symbols that its collection uses. */
  iterators?: ReadonlyMap<string, Pick<ConfigurationLine, 'uses' | 'transformedUses'>[]>
}

/** An error that Terraform reported. `message` is not redacted and may contain secrets. */
export interface TerraformError {
  message: string
  address?: string
  line?: ConfigurationLine
  /** The configuration that produced the error. */
  configuration?: TrialConfiguration
  /** Whether placeholders or the synthetic state cause the error. */
  isTrialArtifact?: boolean
}

/** The substitute for a missing value. `empty` is for a variable that must be known and whose placeholder failed. */
export type PlaceholderKind = 'placeholder' | 'unknown' | 'empty'
