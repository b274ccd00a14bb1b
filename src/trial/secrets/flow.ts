import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Scope, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import { expandNestedBlock } from '../../workspace/instances/resource-value.ts'
import type { BlockDeclaration, MergedBlock } from '../../workspace/model.ts'
import {
  listMergedArguments,
  listMergedNestedBlocks,
  createMergedBlockFromDeclaration,
} from '../configuration/blocks.ts'
import {
  type ConfigurationCopyRequest,
  type ConfigurationLine,
  getArgumentName,
  type TrialConfiguration,
  type TerraformError,
} from '../configuration/model.ts'
import { convertAddressToSymbol } from '../configuration/stubs.ts'
import { withVariableValues } from '../placeholders/missing-variables.ts'
import { collectSecrets, SecretSources } from './sources.ts'

const FAILED_CONDITION = /^(Invalid value for variable|[\w ]+ (pre|post)condition failed)/
const CONTROL_MEMBER = /(?<!\b(var|output))\.(validation|precondition|lifecycle(\.enabled)?|count)$/

/** How secrets reach some lines of a copy. */
export interface SecretTaint {
  /** The symbols at which the secrets enter the configuration. */
  sources: string[]
  /** The secret values that the lines can hold; undefined if they cannot be computed. */
  values: string[] | undefined
  /** Whether each secret arrives unmodified, so that `values` are the secrets themselves. */
  isVerbatim: boolean
}

/** Whether `line` propagates a value. The iterator of a `for_each` is tracked where it is used. */
function isValueLine(line: ConfigurationLine): boolean {
  const { uses, member } = line
  const isControl = member !== undefined && (CONTROL_MEMBER.test(member) || getArgumentName(line) === 'for_each')
  return uses !== undefined && !isControl
}

/** The values of `expression` in every block that `declared` yields. */
function evaluateArgument(declared: MergedBlock, scope: Scope, expression: Expression): Value[] {
  if (listMergedArguments(declared).some(({ attribute }) => attribute.value === expression))
    return [evaluateExpression(expression, scope)]
  const isEnclosing = ({ block }: BlockDeclaration): boolean =>
    block.start <= expression.start && expression.end <= block.end
  return listMergedNestedBlocks(declared)
    .filter(isEnclosing)
    .flatMap((block) => {
      const blocks = expandNestedBlock(block, scope)
      if (blocks instanceof Unknown) return [blocks]
      return blocks.flatMap(({ declaration, scope }) =>
        evaluateArgument(createMergedBlockFromDeclaration(declaration), scope, expression),
      )
    })
}

function collectKeys(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(collectKeys)
  return isValueObject(value) ? Object.entries(value).flatMap(([key, element]) => [key, ...collectKeys(element)]) : []
}

/** Tracks secrets along the references of one copy, which also works for functions that only Terraform can evaluate. */
export class SecretFlow {
  private readonly configuration: TrialConfiguration
  private readonly request: ConfigurationCopyRequest
  private readonly sources: SecretSources
  private readonly taintsByLine = new Map<ConfigurationLine, SecretTaint>()

  constructor(configuration: TrialConfiguration) {
    const { request } = configuration
    this.configuration = configuration
    this.request = { ...request, environment: withVariableValues(request.environment, request.substitutedVariables) }
    this.sources = new SecretSources(this.request)
  }

  traceLines(lines: ConfigurationLine[]): SecretTaint {
    const taints = lines.map((line) => this.taintsByLine.getOrInsertComputed(line, () => this.traceLine(line)))
    return {
      sources: [...new Set(taints.flatMap(({ sources }) => sources))],
      isVerbatim: taints.every(({ isVerbatim }) => isVerbatim),
      values: taints.every(({ values }) => values) ? [...new Set(taints.flatMap(({ values }) => values!))] : undefined,
    }
  }

  /** The lines of a resource instance that set the attribute at `path`. */
  findArgumentLines(address: string, path: (string | number)[]): ConfigurationLine[] {
    const lines = this.configuration.getSymbolLines(`${convertAddressToSymbol(address)}.${path[0]}`).filter(isValueLine)
    const namedLines = lines.filter((line) => path.includes(getArgumentName(line)))
    return namedLines.length > 0 ? namedLines : lines
  }

  /** The lines whose values an error may quote. An error that points at a block may quote any of its arguments. */
  findQuotableLines({ line, message }: TerraformError): ConfigurationLine[] {
    const { configuration } = this
    if (!line?.owner && !line?.uses)
      return configuration.lines.filter((candidate) => candidate.isDeployed && isValueLine(candidate))
    if (FAILED_CONDITION.test(message)) {
      const lines = [line.owner, line.member].flatMap((symbol) => configuration.getSymbolLines(symbol ?? ''))
      return lines.filter((candidate) => getArgumentName(candidate) === 'error_message')
    }
    if (line.uses) return [line]
    return configuration.getSymbolLines(line.member ?? line.owner!).filter(isValueLine)
  }

  private traceLine(line: ConfigurationLine): SecretTaint {
    const isDerivedBySymbol = this.findUpstreamSymbols(line)
    const sources = [...isDerivedBySymbol.keys()].filter((symbol) => this.sources.findSource(symbol))
    const getValues = (symbol: string): string[] | undefined => this.sources.findSource(symbol)!.values
    const isVerbatim = sources.every((symbol) => !isDerivedBySymbol.get(symbol) && getValues(symbol))
    return {
      sources,
      isVerbatim,
      values: isVerbatim ? sources.flatMap((symbol) => getValues(symbol)!) : this.evaluateLine(line),
    }
  }

  /** The symbols whose values reach `startLine`, and whether any path from each passes through a transformation. */
  private findUpstreamSymbols(startLine: ConfigurationLine): Map<string, boolean> {
    const isDerivedBySymbol = new Map<string, boolean>()
    const pending: [ConfigurationLine, boolean][] = [[startLine, false]]
    const visitSymbol = (symbol: string, isDerived: boolean): void => {
      const wasDerived = isDerivedBySymbol.get(symbol)
      if (wasDerived === true || wasDerived === isDerived) return
      isDerivedBySymbol.set(symbol, isDerived)
      for (const line of this.configuration.getSymbolLines(symbol).filter(isValueLine)) {
        pending.push([line, isDerived])
        // A module that is read whole includes its sensitive outputs.
        if (line.member && line.owner === symbol) visitSymbol(line.member, isDerived)
      }
    }
    for (const [{ uses = [], transformedUses = [] }, isDerived] of pending)
      for (const symbol of uses) visitSymbol(symbol, isDerived || transformedUses.includes(symbol))
    return isDerivedBySymbol
  }

  /** The values of the argument on `line`, over all instances; undefined if they cannot be evaluated. */
  private evaluateLine(line: ConfigurationLine): string[] | undefined {
    const { expression, owner } = line
    if (!expression || !isValueLine(line)) return undefined
    const instances = listResourceInstances(this.request.root, this.request.environment).filter(
      ({ node, resource }) => `${node.address && `${node.address}.`}${resource.address}` === owner,
    )
    const results = instances
      .filter(({ exists }) => exists !== false)
      .flatMap(({ resource, scope }) => evaluateArgument(resource, scope, expression))
    const isComputed = instances.some(({ exists }) => exists !== false) && isWhollyKnown(results)
    return isComputed ? [...collectSecrets(results, true), ...collectKeys(results)] : undefined
  }
}
