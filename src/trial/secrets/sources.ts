import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { listUnknownsOutsideOpenObjects } from '../../hcl/evaluator/value-operations.ts'
import {
  isOpenObject,
  isValueObject,
  type Scope,
  Unknown,
  type Value,
  type ValueObject,
} from '../../hcl/evaluator/value.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import { memoizeResult } from '../../memoize.ts'
import { SECRET_NAME_PATTERN } from '../../secret-names.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Environment, MergedBlock, ModuleNode, Resource } from '../../workspace/model.ts'
import { getMergedAttribute, getMergedBoolean, listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { readDataFiles } from '../configuration/data-files.ts'
import { FILE_READ_SYMBOL, SENSITIVE_CALL_SYMBOL } from '../configuration/expression.ts'
import type { ConfigurationCopyRequest } from '../configuration/model.ts'
import { convertAddressToSymbol } from '../configuration/stubs.ts'

/** The minimum length of an environment secret that is searched for within a variable's value. */
const MIN_ENVIRONMENT_SECRET_LENGTH = 8
const SYMBOL_PARTS = /^((?:module\.[^.]+\.)*)(.*)$/s

/** A symbol at which secrets enter the copy. */
export interface SecretSource {
  /** The secret values; undefined if only Terraform knows them. */
  values: string[] | undefined
}

/** The strings and numbers in `value`: all if `isSecret`, or else those under a key that names a secret. */
export function collectSecrets(value: Value | undefined, isSecret: boolean): string[] {
  if (typeof value === 'string' || typeof value === 'number') return isSecret && value !== '' ? [String(value)] : []
  if (Array.isArray(value)) return value.flatMap((item) => collectSecrets(item, isSecret))
  if (!isValueObject(value) || isOpenObject(value)) return []
  return Object.entries(value).flatMap(([key, element]) =>
    collectSecrets(element, isSecret || SECRET_NAME_PATTERN.test(key)),
  )
}

export function listEnvironmentSecrets(): string[] {
  return Object.entries(process.env).flatMap(([name, value]) =>
    value && (SECRET_NAME_PATTERN.test(name) || name.startsWith('TF_VAR_')) && !/^(OLD)?PWD$/.test(name) ? [value] : [],
  )
}

export function isDeclaredSecret(declared: MergedBlock): boolean {
  return (
    SECRET_NAME_PATTERN.test(declared.name) ||
    ['sensitive', 'ephemeral'].some((flag) => getMergedBoolean(declared, flag))
  )
}

/** By resource symbol, the attributes of its instances in state and the names that state marks as sensitive. */
function indexState({ state }: Environment): Map<string, { attributes: ValueObject; sensitiveNames: string[] }[]> {
  const resources = (state?.document.resources ?? []) as ValueObject[]
  const instances = resources.flatMap(({ module, mode, type, name, instances }) => {
    const symbol = convertAddressToSymbol([module, mode === 'data' && mode, type, name].filter(Boolean).join('.'))
    return ((instances ?? []) as ValueObject[]).map(({ attributes, sensitive_attributes: paths }) => ({
      symbol,
      attributes: isValueObject(attributes) ? attributes : {},
      sensitiveNames: collectSecrets(paths, true),
    }))
  })
  return Map.groupBy(instances, ({ symbol }) => symbol)
}

/** Finds where secrets enter one copy: variables, local values, outputs, files and state. */
export class SecretSources {
  private readonly request: ConfigurationCopyRequest
  private readonly nodesByPrefix: Map<string, ModuleNode>
  private readonly sourcesBySymbol = new Map<string, SecretSource | undefined>()
  private readonly getStateIndex = memoizeResult(() => indexState(this.request.environment))
  private readonly getFileSource = memoizeResult((): SecretSource => {
    const { contents, isComplete } = readDataFiles(this.request.root, this.request.environment)
    return { values: isComplete ? contents.map((content) => String(content ?? '')) : undefined }
  })

  /** `request.environment` must hold the values that the copy is planned with. */
  constructor(request: ConfigurationCopyRequest) {
    this.request = request
    this.nodesByPrefix = new Map(
      listModuleNodes(request.root.tree).map((node) => [node.address && `${node.address}.`, node]),
    )
  }

  findSource(symbol: string): SecretSource | undefined {
    return this.sourcesBySymbol.getOrInsertComputed(symbol, () => this.classifySymbol(symbol))
  }

  private classifySymbol(symbol: string): SecretSource | undefined {
    if (symbol === SENSITIVE_CALL_SYMBOL) return { values: undefined }
    const [, prefix = '', address = ''] = SYMBOL_PARTS.exec(symbol)!
    if (FILE_READ_SYMBOL.test(address)) return this.getFileSource()
    const node = this.nodesByPrefix.get(prefix)
    const parts = address.split('.')
    const [kind = '', name = ''] = parts
    // The outputs of an unread module are placeholders.
    if (!node) return undefined
    const { variables, outputs, resources } = node.module
    const resolveName = (scope: Scope): Value => scope.resolve(kind, [name]).value
    if (kind === 'local') return this.evaluateSource(node, resolveName, SECRET_NAME_PATTERN.test(name))
    const variable = kind === 'var' && variables.get(name)
    if (variable) {
      const isSecret = isDeclaredSecret(variable) || (!node.caller && this.isFromEnvironment(name))
      return this.evaluateSource(node, resolveName, isSecret)
    }
    const output = kind === 'output' && outputs.get(name)
    const expression = output && getMergedAttribute(output, 'value')?.attribute.value
    if (expression)
      return this.evaluateSource(node, (scope) => evaluateExpression(expression, scope), isDeclaredSecret(output))
    const addressLength = kind === 'data' || kind === 'ephemeral' ? 3 : 2
    const resource = resources.get(parts.slice(0, addressLength).join('.'))
    return resource && this.findStateSource(prefix + resource.address, resource, parts[addressLength])
  }

  /** Whether the variable `name` is set by `TF_VAR_*`, or by a Terragrunt input that reads a secret with `get_env`. */
  private isFromEnvironment(name: string): boolean {
    const texts = collectSecrets(this.request.environment.variables.get(name)?.value, true)
    const containsSecret = (secret: string): boolean =>
      secret.length >= MIN_ENVIRONMENT_SECRET_LENGTH && texts.some((text) => text.includes(secret))
    return Boolean(process.env[`TF_VAR_${name}`]) || listEnvironmentSecrets().some(containsSecret)
  }

  private evaluateSource(
    node: ModuleNode,
    readValue: (scope: Scope) => Value,
    isSecret: boolean,
  ): SecretSource | undefined {
    const instances = listResourceInstances(this.request.root, this.request.environment).filter(
      (instance) => instance.node === node,
    )
    const results = instances.map(({ scope }) => readValue(scope))
    // Any other unknown value comes from a file or resource, which is a separate source.
    const isUnsupported = ({ causes }: Unknown): boolean =>
      causes.some(({ kind, name }) => kind === 'unsupported' && !/^(file|pathexpand)\b/.test(name))
    if (isSecret && (instances.length === 0 || listUnknownsOutsideOpenObjects(results).some(isUnsupported)))
      return { values: undefined }
    const values = [...new Set(collectSecrets(results, isSecret))]
    return values.length > 0 ? { values } : undefined
  }

  /** Without `member`, the whole resource is read. */
  private findStateSource(symbol: string, { type, subject }: Resource, member?: string): SecretSource | undefined {
    const { release, mode } = this.request
    const isSecretAttribute = (name: string): boolean =>
      SECRET_NAME_PATTERN.test(name) ||
      (SECRET_NAME_PATTERN.test(type) && (!subject || name === 'value')) ||
      (subject !== undefined && getSchemaAttribute(subject, name, release)?.sensitive === true)
    // A live trial refreshes azurerm's values, so state may not contain them.
    if (mode === 'live' && subject && (!member || isSecretAttribute(member))) return { values: undefined }
    const instances = this.getStateIndex().get(symbol) ?? []
    const values = instances.flatMap(({ attributes, sensitiveNames }) =>
      (member ? [member] : Object.keys(attributes)).flatMap((name) =>
        collectSecrets(attributes[name], isSecretAttribute(name) || sensitiveNames.includes(name)),
      ),
    )
    // State does not mark every secret of another provider, such as an output of `terraform_remote_state`.
    return values.length > 0 || (!subject && instances.length > 0) ? { values } : undefined
  }
}
