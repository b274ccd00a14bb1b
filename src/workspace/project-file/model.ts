import type { ValueObject } from '../../hcl/evaluator/value.ts'

/** Paths are absolute. */
export interface EnvironmentSettings {
  name: string
  varFiles: string[]
  vars?: ValueObject
  state?: string
  workspace?: string
}

export interface ConfiguredRoot {
  /** The absolute path as written, with symbolic links unresolved. */
  unresolvedDirectory: string
  environments: EnvironmentSettings[]
}

export interface ProjectFile {
  directory: string
  matrixFiles: string[]
  /** `path` is relative to `directory`. */
  isExcluded(path: string): boolean
  hasNegatedExclude: boolean
  /** Keyed by the real path of the root's directory. */
  roots: Map<string, ConfiguredRoot>
}

/** The project files that apply to a workspace, merged. */
export interface ProjectSettings extends Pick<ProjectFile, 'matrixFiles' | 'hasNegatedExclude' | 'roots'> {
  /** The configured roots to add to the discovered roots, relative to the workspace directory. */
  rootPaths: string[]
  /** `path` is absolute. */
  isExcluded(path: string): boolean
}
