const MEGABYTE = 1024 * 1024

/** Input that exceeds one of these limits is rejected. They are well above real use; docs/workspaces.md lists them. */
export const LIMITS = {
  configurationBytes: 10 * MEGABYTE,
  projectFileBytes: 2 * MEGABYTE,
  /** Applies to `matrices`, `exclude`, one root's `environments`, and one environment's `varFiles` or `vars`. */
  projectListEntries: 1_000,
  globCharacters: 1_000,
  /** Matching backtracks over every `*` within one path segment. */
  globWildcardsPerSegment: 4,
  stateBytes: 250 * MEGABYTE,
  matrixBytes: 4 * MEGABYTE,
  logBytes: 64 * MEGABYTE,
  directories: 200_000,
  /**
   * If both limits are exceeded, variable files whose paths name no root are not matched with the directory's roots.
   */
  sharedVariableFiles: 16,
  variableFilePairs: 20_000,
  /** A larger script is not read. */
  scriptBytes: MEGABYTE,
  /** The combinations of layered variable files in one root. */
  layeredEnvironments: 100,
  moduleDepth: 32,
  modulesPerRoot: 5_000,
  instancesPerBlock: 10_000,
  /** Includes the blocks that `dynamic` blocks generate. */
  instancesPerEnvironment: 100_000,
  /** The maximum length of a chain of references between named values. A value beyond it is unknown. */
  referenceDepth: 200,
}

export function formatMegabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`
}
