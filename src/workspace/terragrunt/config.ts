import { dirname, join, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { createUnsupportedUnknown, failEvaluation } from '../../hcl/evaluator/failure.ts'
import { convertToType } from '../../hcl/evaluator/types/convert.ts'
import { parseTypeConstraint } from '../../hcl/evaluator/types/type-constraint.ts'
import { isValueObject, type Scope, Unknown, type Value, type ValueObject } from '../../hcl/evaluator/value.ts'
import type { Block, Body, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { memoizeResult } from '../../memoize.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import { LazyValueCache } from '../instances/lazy-value-cache.ts'
import { createOpenObject } from '../instances/resource-value.ts'
import { createComputedUnknown } from '../instances/unknowns.ts'
import type { TerragruntDefinition } from '../model.ts'
import { catchUserError, createSourceError } from '../user-errors.ts'
import { mergeDeeply } from './deep-merge.ts'
import { parseTerragruntFile, STACK_FILE, VALUES_FILE } from './files.ts'
import { callTerragruntFunction, TERRAFORM_COMMAND_GROUPS } from './functions.ts'
import { requiresStackValues } from './stacks/values-references.ts'

/** The state shared by all files that one Terragrunt unit or stack reads. */
export interface TerragruntUnitContext {
  directory: string
  sources: SourceLoader
  env: NodeJS.ProcessEnv
  /** The `values` of the stack's block that generates `directory`. They replace its values file. */
  values?: Value
  valuesDefinition?: TerragruntDefinition
  /** Cache by file path and evaluation directory, so that files that read each other do not recurse forever. */
  configs: Map<string, TerragruntConfig>
}

export interface TerragruntInclude {
  label: string | undefined
  config: TerragruntConfig
  strategy: Value | undefined
}

/** A body that is merged like a file and evaluated in the scope of a stack, such as that of an `autoinclude` block. */
interface ConfigSection {
  file: SourceFile
  body: Body
  scope: Scope
  owner: TerragruntConfig
}

const configsByExposedValue = new WeakMap<object, TerragruntConfig>()

/** Returns the file that `value` stands for, if it is the result of `read_terragrunt_config` or an exposed `include`. */
export function findExposedConfig(value: Value): TerragruntConfig | undefined {
  return isValueObject(value) ? configsByExposedValue.get(value) : undefined
}

/** One Terragrunt file, and the scope of its expressions. An included file is evaluated for the including directory. */
export class TerragruntConfig implements Scope {
  /** The path that Terragrunt uses for the file. In a generated directory, `file.path` is the path of the original. */
  readonly path: string
  readonly directory: string
  readonly context: TerragruntUnitContext
  readonly file: SourceFile
  readonly body: Body
  /** The file whose `locals` and `values` the expressions of `body` read. */
  readonly owner: TerragruntConfig
  private readonly scope: Scope
  /** The file that includes this one, whose feature flags it shares. */
  private includer: TerragruntConfig | undefined
  private readonly namedValues = new LazyValueCache()

  private constructor(path: string, directory: string, context: TerragruntUnitContext, section?: ConfigSection) {
    this.path = path
    this.directory = directory
    this.context = context
    this.file = section?.file ?? parseTerragruntFile(path, context.sources)
    this.body = section?.body ?? this.file.body
    this.owner = section?.owner ?? this
    this.scope = section?.scope ?? this
  }

  static read(path: string, directory: string, context: TerragruntUnitContext): TerragruntConfig {
    const create = (): TerragruntConfig => new TerragruntConfig(path, directory, context)
    return context.configs.getOrInsertComputed(`${path}\0${directory}`, create)
  }

  readConfig(path: string, directory = this.directory): TerragruntConfig {
    return TerragruntConfig.read(path, directory, this.context)
  }

  createSection(body: Body, scope: Scope = this.scope, file = this.file): TerragruntConfig {
    return new TerragruntConfig(this.path, this.directory, this.context, { file, body, scope, owner: this.owner })
  }

  listBlocks(type: string): Block[] {
    return this.body.blocks.filter((block) => block.type === type)
  }

  evaluateArgument(body: Body, name: string): Value | undefined {
    const attribute = findBodyAttribute(body, name)
    return attribute && evaluateExpression(attribute.value, this)
  }

  readonly listIncludes = memoizeResult((): TerragruntInclude[] =>
    this.listBlocks('include').map((block) => {
      const path = this.evaluateArgument(block.body, 'path')
      if (typeof path !== 'string') {
        throw createSourceError(
          this.file,
          block,
          'The included file cannot be found.',
          'Check its path, or write the path out.',
        )
      }
      const config = this.readConfig(resolve(this.directory, path))
      config.includer = this
      return { label: block.labels[0], config, strategy: this.evaluateArgument(block.body, 'merge_strategy') }
    }),
  )

  /** The includes that are merged, lowest precedence first. */
  listMergedIncludes(): TerragruntInclude[] {
    return this.listIncludes().filter(({ strategy }) => strategy !== 'no_merge')
  }

  resolve(root: string, names: readonly string[]): { value: Value; used: number } {
    if (this.scope !== this) return this.scope.resolve(root, names)
    const [name] = names
    if (root === 'local' && name !== undefined) return { value: this.getLocal(name), used: 1 }
    if (root === 'feature' && name !== undefined) return { value: { name, value: this.getFeature(name) }, used: 1 }
    if (root === 'include') return { value: this.namedValues.get(root, () => this.exposeIncludes()), used: 0 }
    if (root === 'commands') return { value: TERRAFORM_COMMAND_GROUPS, used: 0 }
    if (root === 'values') {
      const values = this.namedValues.get(root, () => this.readValues())
      return { value: values ?? failEvaluation('values, which no stack sets here'), used: 0 }
    }
    const reference = [root, ...names].join('.')
    const value =
      root === 'dependency'
        ? createComputedUnknown(reference)
        : (this.getPath(reference) ?? createUnsupportedUnknown(reference))
    return { value, used: names.length }
  }

  call(name: string, args: Value[]): Value | undefined {
    const result = catchUserError(() => callTerragruntFunction(name, args, this))
    return result instanceof UserError ? createUnsupportedUnknown(`${name}()`) : result
  }

  /** Returns the value that `read_terragrunt_config` and an exposed `include` give for this file. */
  toExposedValue(): ValueObject {
    const names = this.listBlocks('locals').flatMap(({ body }) => body.attributes.map(({ name }) => name))
    const exposedValue = createOpenObject(
      () => ['locals', 'inputs'],
      (key) =>
        this.namedValues.get(`exposed ${key}`, () => {
          if (key === 'locals') return Object.fromEntries(names.map((name) => [name, this.getLocal(name)]))
          if (key !== 'inputs') return key === 'dependency' ? createComputedUnknown(key) : createUnsupportedUnknown(key)
          return this.listBlocks('include').length > 0
            ? createUnsupportedUnknown(key)
            : (this.evaluateArgument(this.body, key) ?? {})
        }),
    )
    configsByExposedValue.set(exposedValue, this)
    return exposedValue
  }

  getParentDirectory(): string {
    const fileDirectory = dirname(this.path)
    if (fileDirectory !== this.directory || this.listBlocks('include').length === 0) return fileDirectory
    return String(this.namedValues.get('parent', () => dirname(this.listIncludes()[0]!.config.path)))
  }

  private getPath(reference: string): string | undefined {
    if (reference === 'path.unit') return this.context.directory
    if (reference === 'path.stack') return this.path.endsWith(STACK_FILE) ? this.directory : undefined
    return reference === 'path.include' || reference === 'path.read' ? this.path : undefined
  }

  private getLocal(name: string): Value {
    return this.namedValues.get(`local.${name}`, () => {
      const value = this.listBlocks('locals')
        .map(({ body }) => this.evaluateArgument(body, name))
        .find((localValue) => localValue !== undefined)
      return value === undefined ? createUnsupportedUnknown(`local.${name}`) : value
    })
  }

  /**
   * Returns the default of the feature flag `name`, merged over the unit and its includes, unless `TG_FEATURE` sets it.
   */
  private getFeature(name: string): Value {
    const readDefault = (config: TerragruntConfig): Value | undefined => {
      const block = config.listBlocks('feature').find(({ labels }) => labels[0] === name)
      return block && config.evaluateArgument(block.body, 'default')
    }
    return this.namedValues.get(`feature.${name}`, () => {
      const unit = this.includer ?? this
      let value = readDefault(unit)
      for (const { config, strategy } of unit.listMergedIncludes().toReversed()) {
        const inherited = readDefault(config)
        value = value === undefined ? inherited : strategy === 'deep' ? mergeDeeply(inherited, value) : value
      }
      const { TG_FEATURE, TERRAGRUNT_FEATURE } = this.context.env
      const flagAssignment = (TG_FEATURE ?? TERRAGRUNT_FEATURE)
        ?.split(',')
        .findLast((assignment) => assignment.startsWith(`${name}=`))
      const text = flagAssignment?.slice(name.length + 1)
      if (text === undefined) return value === undefined ? createUnsupportedUnknown(`feature.${name}`) : value
      if (typeof value === 'boolean') return /^(1|t|true)$/i.test(text)
      return typeof value === 'number' ? convertToType(text, { kind: 'number' }) : text
    })
  }

  /**
   * Returns the `values` of this file's directory, or null if there are none, as in a parent that the unit includes.
   */
  private readValues(): Value {
    const { context } = this
    const directory = dirname(this.path)
    const path = join(directory, VALUES_FILE)
    let values = directory === context.directory ? context.values : undefined
    if (values === undefined && context.sources.mounts.exists(path)) {
      const config = this.readConfig(path, directory)
      values = Object.fromEntries(
        config.body.attributes.map(({ name, value }) => [name, evaluateExpression(value, config)]),
      )
    }
    // The stack that uses this template is elsewhere, and may set any value.
    if (values === undefined && requiresStackValues(this.body))
      return new Unknown([{ kind: 'outside', name: 'values' }])
    const declarations = this.listBlocks('values').flatMap(({ body }) => body.blocks)
    if (declarations.length === 0 || values instanceof Unknown) return values ?? null
    const suppliedValues = isValueObject(values) ? values : {}
    return Object.fromEntries(declarations.map((block) => [block.labels[0], this.resolveValue(block, suppliedValues)]))
  }

  /** Applies the `default`, `nullable` and `type` of a `value` block. */
  private resolveValue({ labels: [name = ''], body }: Block, suppliedValues: ValueObject): Value {
    let value = suppliedValues[name]
    if (value === undefined || (value === null && this.evaluateArgument(body, 'nullable') === false))
      value = this.evaluateArgument(body, 'default')
    if (value === undefined) return createUnsupportedUnknown(`values.${name}`)
    const type = findBodyAttribute(body, 'type')
    return type ? convertToType(value, parseTypeConstraint(type.value)) : value
  }

  private exposeIncludes(): Value {
    const includes = this.listIncludes()
    return (
      includes.find(({ label }) => label === undefined)?.config.toExposedValue() ??
      Object.fromEntries(includes.map(({ label, config }) => [label, config.toExposedValue()]))
    )
  }
}
