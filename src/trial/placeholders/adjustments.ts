import {
  type TrialOmissionsAndOverrides,
  type ConfigurationLine,
  getArgumentName,
  type OmittableElement,
  type PlaceholderKind,
  type TrialConfiguration,
  type TerraformError,
} from '../configuration/model.ts'
import { isUnmarkedSensitiveOutput } from '../process/diagnostics.ts'
import { isBlockedRequest } from '../process/faults.ts'

/** Errors about the structure of the configuration, which no value can cause. */
const STRUCTURAL_ERROR =
  /^(Unsupported (argument|block type)|Invalid (resource type|data source)|Reference to undeclared|Call to unknown)|has no argument, nested block, or exported attribute/
const UNKNOWN_VALUE_ERROR = /cannot be determined until apply|won't be known until the apply/
const CREATION_ERROR = /\bcreat(e|ing|ion)\b/i
const MISSING_FILE_ERROR = /no file exists at/i

export function isStructuralError(problem: TerraformError): boolean {
  return STRUCTURAL_ERROR.test(problem.message) || isUnmarkedSensitiveOutput(problem)
}

/**
 * The lines that an error may refer to. A provider often points at a whole block and names the argument in `message`.
 */
export function findDiagnosticLines(
  { line, message }: TerraformError,
  configuration: TrialConfiguration,
): ConfigurationLine[] {
  if (!line?.owner) return line ? [line] : configuration.lines
  if (line.uses) return [line]
  const lines = configuration.getSymbolLines(line.member ?? line.owner)
  const words = new Set(message.match(/\w+/g))
  const namedLines = lines.filter((candidate) => candidate.uses && words.has(getArgumentName(candidate)))
  return namedLines.length > 0 ? namedLines : lines
}

/**
 * An unknown placeholder makes a resource look new, and a release may reject creating a resource that it still manages.
 */
export function mayResultFromPlaceholder(problem: TerraformError, configuration: TrialConfiguration): boolean {
  const { line } = problem
  if (!line?.omittable || !line.isDeployed || line.uses || !CREATION_ERROR.test(problem.message)) return false
  return [...configuration.collectUpstreamSymbols(configuration.getSymbolLines(line.owner!))].some((symbol) =>
    configuration.placeholderSymbols.has(symbol),
  )
}

/** The placeholders and omissions that avoid plan errors. Both releases share them, so they cause no difference. */
export class TrialAdjustments implements TrialOmissionsAndOverrides {
  private readonly placeholderKinds = new Map<string, PlaceholderKind>()
  /** The omitted elements by key, each with the error that caused its omission. */
  readonly omissions = new Map<string, { omittable: OmittableElement; problem: TerraformError }>()

  /** The errors of the current release that a placeholder avoided, except those about an empty value. */
  readonly rejections: TerraformError[] = []

  getPlaceholderKind(symbol: string): PlaceholderKind | undefined {
    return this.placeholderKinds.get(symbol)
  }

  isOmitted(omittable: OmittableElement | undefined): boolean {
    return omittable !== undefined && this.omissions.has(omittable.key)
  }

  /** Returns false if the symbol is unknown already. */
  setUnknown(symbol: string): boolean {
    const isChanged = this.placeholderKinds.get(symbol) !== 'unknown'
    this.placeholderKinds.set(symbol, 'unknown')
    return isChanged
  }

  /** Restores the omitted elements whose error the previous value of `symbol` may have caused. */
  restoreDependents(symbol: string): void {
    for (const [key, { problem }] of this.omissions) {
      const { configuration } = problem
      if (configuration?.collectUpstreamSymbols(findDiagnosticLines(problem, configuration)).has(symbol))
        this.omissions.delete(key)
    }
  }

  /** Makes the placeholders that `problems` depend on unknown or empty. Returns the problems that this cannot fix. */
  relaxPlaceholders(problems: TerraformError[], configuration: TrialConfiguration): TerraformError[] {
    const updatesByProblem = problems.map((problem) => this.findPlaceholderUpdates(problem, configuration))
    for (const [symbol, placeholderKind] of updatesByProblem.flat()) this.placeholderKinds.set(symbol, placeholderKind)
    return problems.filter((_, index) => updatesByProblem[index]!.length === 0)
  }

  /**
   * Omits the element that contains each of `problems`. Returns false, omitting none, if any is required or already
   * omitted.
   */
  omitFailingElements(problems: TerraformError[]): boolean {
    if (!problems.every(({ line }) => line?.omittable && !this.isOmitted(line.omittable))) return false
    for (const problem of problems)
      this.omissions.set(problem.line!.omittable!.key, { omittable: problem.line!.omittable!, problem })
    return true
  }

  private findPlaceholderUpdates(
    problem: TerraformError,
    configuration: TrialConfiguration,
  ): [string, PlaceholderKind][] {
    if (isStructuralError(problem)) return []
    const diagnosticLines = findDiagnosticLines(problem, configuration)
    if (MISSING_FILE_ERROR.test(problem.message)) {
      const files = diagnosticLines
        .flatMap(({ uses = [] }) => uses)
        .filter((use) => use.endsWith(')') && !this.placeholderKinds.has(use))
      if (files.length > 0) return files.map((file) => [file, 'placeholder'])
    }
    const placeholderSymbols = [...configuration.collectUpstreamSymbols(diagnosticLines)].filter((symbol) =>
      configuration.placeholderSymbols.has(symbol),
    )
    const getCurrentKind = (symbol: string): PlaceholderKind => this.placeholderKinds.get(symbol) ?? 'placeholder'
    return UNKNOWN_VALUE_ERROR.test(problem.message)
      ? placeholderSymbols
          .filter((symbol) => symbol.startsWith('var.') && getCurrentKind(symbol) === 'unknown')
          .map((symbol) => [symbol, 'empty'])
      : placeholderSymbols
          .filter((symbol) => getCurrentKind(symbol) === 'placeholder')
          .map((symbol) => [symbol, 'unknown'])
  }
}

/** Whether the error results from a limitation of the trial rather than from the configuration. */
export function isTrialLimitation({ message, isTrialArtifact }: TerraformError): boolean {
  return isTrialArtifact || UNKNOWN_VALUE_ERROR.test(message) || isBlockedRequest(message)
}
