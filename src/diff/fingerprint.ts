import { evaluateExpression } from '../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../hcl/evaluator/value-operations.ts'
import type { Scope, Value } from '../hcl/evaluator/value.ts'
import type { Body, Expression, ExpressionOfKind } from '../hcl/syntax.ts'
import { listChildExpressions } from '../hcl/walk.ts'
import { memoizeRecursive } from '../memoize.ts'
import { printResourceAddress } from '../workspace/instances/address.ts'
import type { InstanceRepetition } from '../workspace/instances/expansion.ts'
import type { ModuleInstance } from '../workspace/instances/module-instance.ts'
import type { MergedBlock, Resource, TerragruntDefinition } from '../workspace/model.ts'
import { getMergedAttribute, getMergedNestedBlocks } from '../workspace/modules/module-queries.ts'
import { TerragruntConfig } from '../workspace/terragrunt/config.ts'
import {
  listDependencyPathDefinitions,
  resolveDependencyPath,
  resolveExposedReference,
  resolveTerragruntReference,
} from '../workspace/terragrunt/definitions.ts'
import { fingerprintSegments, getStringSegments, listConcatenatedParts, type StringSegment } from './concatenation.ts'
import {
  fingerprintPath,
  fingerprintValue,
  hashDataSourceFiles,
  listBaseDirectories,
  readsFileSystem,
  relativizeText,
} from './data-files.ts'
import { fingerprintDecodedFile } from './decoded-files.ts'
import {
  type AccessKey,
  type BoundExpression,
  type ExpressionContext,
  narrowExpression,
  withoutLoopNames,
} from './expression-parts.ts'
import { hashParts } from './hash-parts.ts'
import { COLLECTION_KEYS, listInputConversions, UNKNOWN_INPUT } from './input-conversion.ts'

// A fingerprint identifies a value that cannot be evaluated. It hashes the expression with every reference replaced by
// its definition and every known part by its value, so equal fingerprints mean equal values.

const TERRAGRUNT_NAMES = new Set(['local', 'include', 'dependency', 'values'])
const fingerprintsByScope = new WeakMap<Scope, Map<Expression, string>>()
const inputsByModule = new WeakMap<ModuleInstance, Map<string, Value | undefined>>()

export function createModuleContext(moduleInstance: ModuleInstance): ExpressionContext {
  return { moduleInstance, scope: moduleInstance, iterators: new Map() }
}

/** The context of the arguments of `declaration`, a resource or module call, in the instance that has `scope`. */
export function createBlockContext(
  moduleInstance: ModuleInstance,
  declaration: MergedBlock,
  scope: Scope,
): ExpressionContext {
  const iterators = new Map<string, BoundExpression>()
  for (const [argumentName, iteratorName] of Object.entries({ for_each: 'each', count: 'count' })) {
    const expression = getMergedAttribute(declaration, argumentName)?.attribute.value
    if (expression) iterators.set(iteratorName, { expression, context: createModuleContext(moduleInstance) })
  }
  return { moduleInstance, scope, iterators }
}

/** The context of the arguments of the module call that creates this instance. Undefined for the root module. */
export function getModuleCallContext({ caller, node }: ModuleInstance): ExpressionContext | undefined {
  return caller && createBlockContext(caller.moduleInstance, node.caller!.call, caller.scope)
}

function listAccessKeys({ steps }: ExpressionOfKind<'traversal'>, context: ExpressionContext): AccessKey[] {
  return steps.map((step) => {
    if (step.kind !== 'index') return step.kind === 'attribute' ? step.name : { fingerprint: '*' }
    const key = evaluateExpression(step.key, context.scope)
    const isKnown = typeof key === 'string' || typeof key === 'number'
    return isKnown ? key : { fingerprint: computeExpressionFingerprint({ expression: step.key, context }) }
  })
}

/** The fingerprint of the part of `expression` that `keys` select, so that a change to another part does not count. */
function fingerprintPart({ expression, context }: BoundExpression, keys: AccessKey[]): string {
  if (keys.length === 0) return computeExpressionFingerprint({ expression, context })
  if (expression.kind === 'variable') return fingerprintReference(expression.name, keys, context)
  if (expression.kind === 'traversal' && expression.source.kind === 'variable')
    return fingerprintReference(expression.source.name, [...listAccessKeys(expression, context), ...keys], context)
  const part = narrowExpression({ expression, context, keys })
  if (part) return fingerprintPart(part, part.keys)
  const decodedFingerprint = fingerprintDecodedFile({ expression, context }, keys)
  if (decodedFingerprint) return decodedFingerprint
  const reference =
    context.terragruntConfig && resolveExposedReference(evaluateExpression(expression, context.scope), keys)
  return reference
    ? fingerprintTerragruntDefinitions(reference.definitions, keys.slice(reference.usedKeyCount), context)
    : hashParts(computeExpressionFingerprint({ expression, context }), keys)
}

function fingerprintBody({ attributes, blocks }: Body, context: ExpressionContext): string {
  const argumentParts = attributes.map(
    ({ name, value }) => name + computeExpressionFingerprint({ expression: value, context }),
  )
  const blockParts = blocks.map(({ type, labels, body }) => hashParts(type, labels, fingerprintBody(body, context)))
  return hashParts(argumentParts.sort(), blockParts)
}

/** Applies `fingerprintInstance` to the instance of `declaration` that `keys[0]` selects, or else to all instances. */
function fingerprintInstances(
  moduleInstance: ModuleInstance,
  declaration: MergedBlock,
  keys: AccessKey[],
  fingerprintInstance: (repetition: InstanceRepetition, keys: AccessKey[]) => string,
): string {
  const { shape, repetitions } = moduleInstance.getExpansion(declaration)
  const instanceKeys = shape === 'single' ? keys : keys.slice(1)
  const selectedRepetition = shape === 'single' ? repetitions[0] : repetitions.find(({ key }) => key === keys[0])
  if (selectedRepetition) return fingerprintInstance(selectedRepetition, instanceKeys)
  return hashParts(
    keys[0],
    repetitions.map((repetition) => [repetition.key, fingerprintInstance(repetition, instanceKeys)]),
  )
}

function fingerprintResource(moduleInstance: ModuleInstance, resource: Resource, keys: AccessKey[]): string {
  return fingerprintInstances(moduleInstance, resource, keys, (repetition, instanceKeys) => {
    const context = createBlockContext(moduleInstance, resource, repetition.scope)
    const [attributeName, ...otherKeys] = instanceKeys
    const isAttribute = resource.mode === 'managed' && typeof attributeName === 'string'
    const argument = typeof attributeName === 'string' ? getMergedAttribute(resource, attributeName) : undefined
    // A data source returns the `name` that it is given, and may compute any other argument that is null.
    if (argument && (isAttribute || attributeName === 'name'))
      return fingerprintPart({ expression: argument.attribute.value, context }, otherKeys)
    // A computed attribute depends on the remote object, and a data source's result on all of its arguments.
    const steps = moduleInstance.getAddressSteps(resource.address, repetition, moduleInstance.getExpansion(resource))
    const objectId = moduleInstance.expansionContext.findDeployed?.(steps)[0]?.id
    const declarations = isAttribute ? getMergedNestedBlocks(resource, attributeName) : resource.declarations
    const bodies = declarations.map(({ block }) => fingerprintBody(block.body, context))
    if (resource.mode === 'managed') return hashParts(objectId ?? printResourceAddress(steps), bodies, instanceKeys)
    // A data source has an id only if it is deferred. Its configured arguments stay known then.
    return hashParts(
      resource.type,
      argument ? undefined : objectId,
      bodies,
      instanceKeys,
      hashDataSourceFiles(resource, context),
    )
  })
}

function fingerprintModuleOutput(moduleInstance: ModuleInstance, name: string, keys: AccessKey[]): string | undefined {
  const child = moduleInstance.node.children.get(name)
  if (!child) return undefined
  return fingerprintInstances(moduleInstance, child.caller!.call, keys, (repetition, [outputName, ...otherKeys]) => {
    const context = createModuleContext(moduleInstance.getChildInstance(child, repetition))
    const isNamed = typeof outputName === 'string'
    const outputs = [...child.module.outputs.values()].filter(({ name }) => !isNamed || outputName === name)
    const parts = outputs.map((output) => {
      const expression = getMergedAttribute(output, 'value')?.attribute.value
      return expression && fingerprintPart({ expression, context }, otherKeys)
    })
    return (isNamed && parts[0]) || hashParts(outputName, parts)
  })
}

function fingerprintIterator(name: string, keys: AccessKey[], { scope, iterators }: ExpressionContext): string {
  const collection = iterators.get(name)!
  const iterator = scope.resolve(name, []).value as { key?: Value }
  if (keys[0] === 'key') return hashParts(fingerprintCollectionKeys(collection), keys)
  if (keys[0] !== 'value') return hashParts(computeExpressionFingerprint(collection), keys)
  const isKeyKnown = typeof iterator.key === 'string' || typeof iterator.key === 'number'
  const key = isKeyKnown ? (iterator.key as string | number) : { fingerprint: 'each' }
  return fingerprintPart(collection, [key, ...keys.slice(1)])
}

/** The fingerprint of the keys of a `for_each` value, or of a `count`. */
export function fingerprintCollectionKeys(collection: BoundExpression): string {
  const isKnown = isWhollyKnown(evaluateExpression(collection.expression, collection.context.scope))
  return isKnown ? computeExpressionFingerprint(collection) : fingerprintPart(collection, [COLLECTION_KEYS])
}

/** Undefined if `root` and `keys` name nothing that has a definition in the configuration. */
function fingerprintDefinition(root: string, keys: AccessKey[], moduleInstance: ModuleInstance): string | undefined {
  const { locals, resources } = moduleInstance.node.module
  const [name, ...otherKeys] = keys
  if (typeof name !== 'string') return undefined
  if (root === 'module') return fingerprintModuleOutput(moduleInstance, name, otherKeys)
  if (root === 'local' || root === 'var') {
    const call = moduleInstance.node.caller?.call
    const definition = root === 'local' ? locals.get(name) : call && getMergedAttribute(call, name)
    const context = root === 'local' ? createModuleContext(moduleInstance) : getModuleCallContext(moduleInstance)
    return definition && fingerprintPart({ expression: definition.attribute.value, context: context! }, otherKeys)
  }
  const labelCount = root === 'data' || root === 'ephemeral' ? 2 : 1
  const resource = resources.get([root, ...keys.slice(0, labelCount)].join('.'))
  return resource && fingerprintResource(moduleInstance, resource, keys.slice(labelCount))
}

function createTerragruntContext(scope: Scope, { moduleInstance }: ExpressionContext): ExpressionContext {
  return { moduleInstance, scope, iterators: new Map(), terragruntConfig: scope as TerragruntConfig }
}

/** The fingerprint of the part at `keys` of a value that Terragrunt computes from `definitions`. */
function fingerprintTerragruntDefinitions(
  definitions: TerragruntDefinition[],
  keys: AccessKey[],
  context: ExpressionContext,
): string {
  const parts = definitions.map(({ expression, scope, keys: definitionKeys }) =>
    fingerprintPart({ expression, context: createTerragruntContext(scope, context) }, [...definitionKeys, ...keys]),
  )
  return parts.length === 1 ? parts[0]! : hashParts(parts, keys)
}

function fingerprintTerragruntReference(root: string, keys: AccessKey[], context: ExpressionContext): string {
  const config = context.terragruntConfig!
  if (root === 'dependency') {
    const [path] = listDependencyPathDefinitions(config, keys[0])
    const unit = path && (resolveDependencyPath(path) ?? fingerprintTerragruntDefinitions([path], [], context))
    return hashParts(root, unit ?? keys[0], keys.slice(1))
  }
  const reference = resolveTerragruntReference(config, root, keys)
  if (!reference) return hashParts(root, keys)
  return fingerprintTerragruntDefinitions(reference.definitions, keys.slice(reference.usedKeyCount), context)
}

/** Adds to the `fingerprint` of an input what the declaration of its variable, `keys[0]`, may change. */
function withInputConversions(fingerprint: string, [name, ...keys]: AccessKey[], module: ModuleInstance): string {
  const variable = module.node.module.variables.get(String(name))
  const input =
    variable &&
    inputsByModule
      .getOrInsertComputed(module, () => new Map())
      .getOrInsertComputed(variable.name, (name) => module.evaluateInput(name))
  // Without an input, the value is the known default, or unknown for a root variable.
  if (!variable || (input === undefined && getMergedAttribute(variable, 'default'))) return fingerprint
  const conversions = listInputConversions(module, variable, input === undefined ? UNKNOWN_INPUT : input, keys)
  // A caller and its module often declare the same default, and applying it twice changes nothing.
  const suffix = conversions.length > 0 ? `~${hashParts(conversions)}` : ''
  return fingerprint.endsWith(suffix) ? fingerprint : fingerprint + suffix
}

function fingerprintReference(root: string, keys: AccessKey[], context: ExpressionContext): string {
  const fingerprint = fingerprintReferencedValue(root, keys, context)
  const isInput = root === 'var' && !context.terragruntConfig
  return isInput ? withInputConversions(fingerprint, keys, context.moduleInstance) : fingerprint
}

function fingerprintReferencedValue(root: string, keys: AccessKey[], context: ExpressionContext): string {
  const loopValue = context.loopValues?.get(root)
  if (loopValue) return fingerprintPart(loopValue, [...loopValue.keys, ...keys])
  if (context.iterators.has(root)) return fingerprintIterator(root, keys, context)
  if (context.terragruntConfig) return fingerprintTerragruntReference(root, keys, context)
  const fingerprint = fingerprintDefinition(root, keys, context.moduleInstance)
  if (fingerprint !== undefined) return fingerprint
  // A name that the module does not define is interpolated by Terragrunt, into a file that it generates.
  const generatorScopes = TERRAGRUNT_NAMES.has(root)
    ? context.moduleInstance.node.module.listGeneratorScopes?.()
    : undefined
  if (generatorScopes?.length) {
    const parts = generatorScopes.map((scope) =>
      fingerprintTerragruntReference(root, keys, createTerragruntContext(scope, context)),
    )
    return hashParts(parts)
  }
  // A variable may have a known value of which only the selected part is unknown.
  const value = root === 'var' ? context.scope.resolve(root, [String(keys[0])]).value : undefined
  if (value !== undefined && isWhollyKnown(value)) return hashParts(root, keys, value)
  const { caller, expansionContext } = context.moduleInstance
  const input = root === 'var' && !caller ? expansionContext.environment.variables.get(String(keys[0])) : undefined
  const definitions = input?.listDefinitions?.()
  return definitions
    ? fingerprintTerragruntDefinitions(definitions, keys.slice(1), context)
    : hashParts(root, keys, null)
}

function listStringSegments(part: string | Expression, context: ExpressionContext): StringSegment[] {
  if (typeof part === 'string') return [part]
  const value = evaluateExpression(part, context.scope)
  return typeof value === 'string'
    ? [relativizeText(value, context)]
    : getStringSegments(computeExpressionFingerprint({ expression: part, context }))
}

function fingerprintCall(call: ExpressionOfKind<'call'>, context: ExpressionContext): string {
  const concatenatedParts = listConcatenatedParts(call, context.scope)
  if (concatenatedParts)
    return fingerprintSegments(concatenatedParts.flatMap((part) => listStringSegments(part, context)))
  const { name, args, expandsLast } = call
  const parts = args.map((expression) => computeExpressionFingerprint({ expression, context }))
  if (!args[0] || !readsFileSystem(name)) return hashParts(name, expandsLast, parts)
  const [path = [], pattern = []] = args.slice(0, 2).map((argument) => listStringSegments(argument, context))
  return hashParts(
    name,
    expandsLast,
    parts.with(
      0,
      hashParts(listBaseDirectories(context).map((directory) => fingerprintPath(name, directory, path, pattern))),
    ),
  )
}

/** Negating twice gives the same fingerprint, since a caller may negate what its module negates again. */
function negateFingerprint(fingerprint: string): string {
  return fingerprint.startsWith('!') ? fingerprint.slice(1) : `!${fingerprint}`
}

function fingerprintSyntax({ expression, context }: BoundExpression): string {
  if (expression.kind === 'variable') return fingerprintReference(expression.name, [], context)
  const reference =
    expression.kind === 'call' &&
    context.terragruntConfig &&
    resolveExposedReference(evaluateExpression(expression, context.scope), [])
  if (reference) return fingerprintTerragruntDefinitions(reference.definitions, [], context)
  const part = narrowExpression({ expression, context, keys: [] })
  if (part) return fingerprintPart(part, part.keys)
  if (expression.kind === 'call')
    return fingerprintDecodedFile({ expression, context }, []) ?? fingerprintCall(expression, context)
  if (expression.kind === 'traversal') {
    const keys = listAccessKeys(expression, context)
    return expression.source.kind === 'variable'
      ? fingerprintReference(expression.source.name, keys, context)
      : fingerprintPart({ expression: expression.source, context }, keys)
  }
  if (expression.kind === 'template' && expression.parts.length > 1)
    return fingerprintSegments(expression.parts.flatMap((part) => listStringSegments(part, context)))
  const innerContext = expression.kind === 'for' ? withoutLoopNames(context, expression) : context
  const parts = listChildExpressions(expression).map((child) =>
    computeExpressionFingerprint({
      expression: child,
      context: expression.kind === 'for' && child === expression.collection ? context : innerContext,
    }),
  )
  if (expression.kind === 'unary' && expression.operator === '!') return negateFingerprint(parts[0]!)
  if (expression.kind === 'object') {
    const keys = expression.items.map(({ key }) => evaluateExpression(key, context.scope))
    // The order of the items matters only if two keys may be equal.
    const hasDistinctKeys = new Set(keys.filter((key) => typeof key === 'string')).size === keys.length
    if (hasDistinctKeys)
      return hashParts('object', keys.map((key, index) => hashParts(key, parts[2 * index + 1])).sort())
  }
  const loopHeader = expression.kind === 'for' && [
    expression.keyName,
    expression.valueName,
    !expression.key,
    expression.isGrouped,
  ]
  return hashParts(expression.kind, 'operator' in expression && expression.operator, loopHeader, parts)
}

export function computeExpressionFingerprint({ expression, context }: BoundExpression): string {
  const byExpression = fingerprintsByScope.getOrInsertComputed(context.scope, () => new Map())
  return memoizeRecursive(byExpression, expression, '', () => {
    const value = evaluateExpression(expression, context.scope)
    return isWhollyKnown(value) ? fingerprintValue(value, context) : fingerprintSyntax({ expression, context })
  })
}
