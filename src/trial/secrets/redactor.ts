import { formatTruncatedList } from '../../format-text.ts'
import { isValueObject, type Value } from '../../hcl/evaluator/value.ts'
import type { Body, SourceFile } from '../../hcl/syntax.ts'
import { getLiteralString, walkExpression } from '../../hcl/walk.ts'
import { memoizeResult } from '../../memoize.ts'
import { SECRET_NAME_PATTERN } from '../../secret-names.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { getArgumentName, type TrialConfiguration, type TerraformError } from '../configuration/model.ts'
import { isStructuralError } from '../placeholders/adjustments.ts'
import type { StateValuePath, ValueDifference } from '../plan/differences.ts'
import { SecretFlow } from './flow.ts'
import {
  collapseWhitespace,
  listSecretEncodings,
  REDACTED_TEXT,
  redactOccurrences,
  redactSecretSegments,
  redactWords,
} from './redaction.ts'
import { collectSecrets, isDeclaredSecret, listEnvironmentSecrets } from './sources.ts'

const MIN_SECRET_LENGTH = 3
/** A word of at least this length is redacted in any message if a marked secret contains it. */
const MIN_SUBSTRING_LENGTH = 12
const MAX_MESSAGE_LENGTH = 700
const PLAIN_WORD = /^[A-Za-z]{1,24}$/
const TRIVIAL_VALUE = /^(true|false|[01])$/

/** Errors whose text depends on the schema and the source alone. */
const VALUE_FREE_ERROR =
  /^(Missing required argument|Conflicting configuration arguments|Invalid combination of arguments|(Insufficient|Too many) \w+ blocks|Invalid or unknown key|Attempt to (get attribute from|index) null value|Unsupported attribute|Invalid index): /

/** The part of an error that precedes any value: a summary of Terraform's, or a rule of the provider SDK's validators. */
const VALUE_FREE_PREFIX =
  /^(Invalid (function argument|operand|for_each argument|count argument|template interpolation value|value for (input )?variable)|Error in function call|Incorrect attribute value type|Inconsistent conditional result types|Duplicate object key|[\w ]+ (pre|post)condition failed):|^expected (length of )?"?[\w.]+"? to .*?, got\b/

/**
 * Redacts secrets from a trial's output. The value of any variable, and any state value but a plain word, is redacted
 * wherever it appears complete. `SecretFlow` finds the values that are derived from a secret.
 */
export class SecretRedactor {
  /** Values that are marked or named as secrets. Their substrings are redacted too. */
  private readonly markedSecrets = new Set(listEnvironmentSecrets())
  /** Values whose complete occurrences are redacted, unless they are also in `sourceLiterals`. */
  private readonly unmarkedValues = new Set<string>()
  /** Values whose complete occurrences are always redacted. */
  private readonly addedSecrets = new Set<string>()
  /** Literals and argument names in the configuration, which any reader of a report can see. */
  private readonly sourceLiterals = new Set<string>()
  private readonly flows = new Map<TrialConfiguration, SecretFlow>()

  private readonly getEncodings = memoizeResult(() => {
    const secrets = [
      ...this.markedSecrets,
      ...this.addedSecrets,
      ...this.unmarkedValues.difference(this.sourceLiterals),
    ]
    return listSecretEncodings(secrets.filter((text) => !TRIVIAL_VALUE.test(text))).filter(
      ({ length }) => length >= MIN_SECRET_LENGTH,
    )
  })

  constructor(configurations: [Root, Environment][] = []) {
    for (const [root, { variables }] of configurations) {
      for (const { files } of listUniqueModules(root.tree))
        for (const file of files) this.collectBodyLiterals(file, file.body, false)
      for (const [name, { value }] of variables) {
        const variable = root.tree.module.variables.get(name) ?? { name, declarations: [] }
        this.markSecrets(value, isDeclaredSecret(variable))
        for (const text of collectStrings(value)) this.unmarkedValues.add(text)
      }
    }
    for (const { address, attributes } of configurations[0]?.[1].state?.instances.values() ?? []) {
      // A word is a setting in azurerm's resources, but may be a generated password in another provider's.
      const isAzurermResource = /azurerm_(?!\w*secret)\w+\./.test(address)
      this.markSecrets(attributes, false)
      for (const text of collectStrings(attributes))
        if (!isAzurermResource || !PLAIN_WORD.test(text)) this.unmarkedValues.add(text)
    }
  }

  /** Registers the secrets in `value`, such as file contents. Must be called before any redaction. */
  addSecrets(value: Value): void {
    for (const text of collectSecrets(value, true)) this.addedSecrets.add(text)
  }

  isSafeToShow(text: string): boolean {
    const isSecret = (this.markedSecrets.has(text) || this.addedSecrets.has(text)) && !TRIVIAL_VALUE.test(text)
    return !isSecret && this.redactKnownSecrets(text) === collapseWhitespace(text)
  }

  /** For the `message` of a command that evaluated no configuration. For a plan error, call `redactProblem`. */
  sanitizeMessage(message: string): string {
    const text = this.redactKnownSecrets(message).replace(/\S*[\\/]aks-upgrade-\w{6}\b/g, '(the copy)')
    return text.length > MAX_MESSAGE_LENGTH ? `${text.slice(0, MAX_MESSAGE_LENGTH)}…` : text
  }

  /** The message of an error, without any value that is derived from a secret. */
  redactProblem(problem: TerraformError): string {
    const { message, configuration, line } = problem
    if (!configuration || isStructuralError(problem) || VALUE_FREE_ERROR.test(message))
      return this.sanitizeMessage(message)
    const flow = this.getFlow(configuration)
    const { sources, values } = flow.traceLines(flow.findQuotableLines(problem))
    if (values) return this.sanitizeMessage(redactSecretSegments(message, values, this.getEncodings()))
    const prefix = VALUE_FREE_PREFIX.exec(message)?.[0] ?? `Error${line?.uses ? ` in ${getArgumentName(line)}` : ''}:`
    return `${this.sanitizeMessage(prefix)} ${REDACTED_TEXT}. The rest may quote a secret from ${formatTruncatedList(sources)}; run \`terraform plan\` to read it.`
  }

  /**
   * Undefined if the difference shows nothing that is derived from a secret. Otherwise its path, cut before any map
   * key that is not a literal.
   */
  redactTaintedPath(
    address: string,
    { path, before, after }: ValueDifference,
    configurations: TrialConfiguration[],
  ): StateValuePath | undefined {
    const shownText = collapseWhitespace(collectSecrets([before, after], true).join(' '))
    for (const configuration of configurations) {
      const flow = this.getFlow(configuration)
      const lines = flow.findArgumentLines(address, path)
      const { sources, values, isVerbatim } = flow.traceLines(lines)
      if (sources.length === 0 || (isVerbatim && redactSecretSegments(shownText, values!) === shownText)) continue
      const argumentIndex = path.findIndex((step) => lines.some((line) => getArgumentName(line) === step))
      const keyIndex = path.findIndex(
        (step, index) =>
          argumentIndex >= 0 && index > argumentIndex && typeof step === 'string' && !this.sourceLiterals.has(step),
      )
      return keyIndex < 0 ? path : path.slice(0, keyIndex)
    }
    return undefined
  }

  private getFlow(configuration: TrialConfiguration): SecretFlow {
    return this.flows.getOrInsertComputed(configuration, () => new SecretFlow(configuration))
  }

  private redactKnownSecrets(message: string): string {
    const isPartOfSecret = (word: string): boolean =>
      word.length >= MIN_SUBSTRING_LENGTH &&
      !this.sourceLiterals.has(word) &&
      this.markedSecrets.values().some((text) => text.includes(word))
    return redactWords(redactOccurrences(collapseWhitespace(message), this.getEncodings()), isPartOfSecret)
  }

  private markSecrets(value: Value, isSecret: boolean): void {
    for (const text of collectSecrets(value, isSecret)) this.markedSecrets.add(text)
  }

  private collectBodyLiterals(file: SourceFile, { attributes, blocks }: Body, isSecret: boolean): void {
    for (const { name, value } of attributes) {
      this.sourceLiterals.add(name)
      if (['description', 'error_message', 'type'].includes(name)) continue
      const destination = isSecret || SECRET_NAME_PATTERN.test(name) ? this.markedSecrets : this.sourceLiterals
      walkExpression(value, (expression) => {
        const text = getLiteralString(expression)
        if (text) destination.add(text)
        if (expression.kind !== 'object') return
        for (const item of expression.items)
          if (SECRET_NAME_PATTERN.test(getLiteralString(item.key) ?? ''))
            this.markSecrets(getLiteralString(item.value) ?? null, true)
      })
    }
    for (const block of blocks.filter(({ type }) => type !== 'validation')) {
      const declared = { name: block.labels[0] ?? '', declarations: [{ file, block }] }
      this.collectBodyLiterals(file, block.body, block.type === 'variable' && isDeclaredSecret(declared))
    }
  }
}

/** Numbers are skipped, since they are too common to redact. */
function collectStrings(value: Value): string[] {
  if (typeof value === 'string') return [value]
  return Array.isArray(value) || isValueObject(value) ? Object.values(value).flatMap(collectStrings) : []
}
