import { isWhollyKnown, listAllUnknowns, mergeUnknowns } from '../../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Scope, Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import { hasArrayPrefix } from '../../../lists.ts'
import { isNestedBlock } from '../../../matrix/schema/history.ts'
import {
  type BlockInstance,
  createTopLevelInstance,
  evaluateConfigPath,
  findEnclosingInstance,
  findBlockAttributesInState,
} from '../../../rewrite/draft/block-instances.ts'
import { getExpressionAtPath } from '../../../rewrite/draft/dynamic.ts'
import { isPathIgnored } from '../../../rewrite/draft/ignore-changes.ts'
import { getReferencedAttribute } from '../../../rewrite/draft/reference.ts'
import { getStateValueAtPath, isEmptyValue, isEqualIgnoringCaseAndOrder } from '../../../rewrite/draft/state-values.ts'
import { type ArgumentPath, findItemsAtPath } from '../../../rewrite/draft/tree.ts'
import { listUniqueModules } from '../../../workspace/modules/module-queries.ts'
import { findArgumentOrigin } from '../../../workspace/references/consumers.ts'
import { getReferenceTrace } from '../../../workspace/references/find-references.ts'
import { derivesFromAttribute, listInstancesOfType, removeStateFromInstance } from '../../instance-references.ts'
import type { ResourceDraft } from '../../model.ts'
import { findAzapiValue } from './azapi.ts'
import { findReferencedArgument } from './referenced-argument.ts'
import { hasReplacingConsumer } from './replacing-consumers.ts'

export type TruthValue = boolean | Unknown

/** Returns `computeResult()`, or an `Unknown` without type or option facts if any of `args` is not wholly known. */
function computeIfKnown(args: Value[], computeResult: () => Value): Value {
  if (args.every(isWhollyKnown)) return computeResult()
  return new Unknown(mergeUnknowns(args.flatMap(listAllUnknowns)).causes)
}

export function toTruthValue(value: Value): TruthValue {
  if (typeof value === 'boolean') return value
  if (!(value instanceof Unknown)) return !isEmptyValue(value) && value !== 'false' && value !== '0'
  if (!value.facts.oneOf) return value
  const options = new Set(value.facts.oneOf.map(toTruthValue))
  return options.size === 1 ? [...options][0]! : new Unknown(value.causes)
}

/** The condition functions that depend on their arguments alone. */
export const PURE_CONDITION_FUNCTIONS: Record<string, (args: Value[]) => Value> = {
  filled: (args) => toTruthValue(args[0]!),
  known: (args) => !(args[0] instanceof Unknown),
  same: (args) => computeIfKnown(args, () => isEqualIgnoringCaseAndOrder(args[0]!, args[1]!)),
  matches: ([text, pattern]) =>
    computeIfKnown([text!], () => typeof text === 'string' && new RegExp(String(pattern)).test(text)),
  outside: ([description]) => new Unknown([{ kind: 'outside', name: String(description) }]),
  unknownFrom: ([value, pattern]) =>
    listAllUnknowns(value!).some(({ causes }) => causes.some(({ name }) => new RegExp(String(pattern)).test(name))),
}

export const CONDITION_FUNCTIONS: Record<string, (args: Value[], blockInstance: BlockInstance) => Value> = {
  ...PURE_CONDITION_FUNCTIONS,
  azapi: ([path], { deployedInstance }) => findAzapiValue(deployedInstance, String(path)),
  argumentOf: ([id, reference], { deployedInstance }) =>
    findReferencedArgument(deployedInstance, id!, String(reference)),
  refersTo: ([value, reference], { deployedInstance }) => {
    const names = String(reference).split('.')
    return listInstancesOfType(deployedInstance, names.slice(0, -1).join('.')).some((source) =>
      derivesFromAttribute(value!, source, names.at(-1)!),
    )
  },
  declares: ([subject], { deployedInstance }) =>
    listUniqueModules(deployedInstance.root.tree).some(({ resources }) =>
      [...resources.values()].some((resource) => resource.subject === subject),
    ),
}

/** Returns 0 for a block that is not present, and an `Unknown` if its presence is unknown. */
function getPosition({ isPresent, position }: BlockInstance): Value {
  if (isPresent instanceof Unknown) return new Unknown(isPresent.causes)
  return isPresent ? position : 0
}

/** A block that many roots share has a reference from each, and is evaluated for each. */
const MIN_CACHED_REFERENCE_COUNT = 50
const readPathsByReferences = new WeakMap<ResourceDraft['references'], Map<string, boolean>>()

function isPathRead({ references }: ResourceDraft, path: ArgumentPath): boolean {
  const searchReferences = (): boolean => references.some((reference) => hasArrayPrefix(reference.path, path))
  return references.length < MIN_CACHED_REFERENCE_COUNT
    ? searchReferences()
    : readPathsByReferences.getOrInsert(references, new Map()).getOrInsertComputed(path.join('.'), searchReferences)
}

/** Returns the type of each resource or data source that references `path`, and `""` for any other expression. */
function listReaderTypes({ references }: ResourceDraft, path: ArgumentPath): string[] {
  return references
    .filter((reference) => hasArrayPrefix(reference.path, path))
    .map(({ reference }) => {
      const block = reference.syntax.context.declaration?.declarations[0]?.block
      return block?.type === 'resource' || block?.type === 'data' ? block.labels[0]! : ''
    })
}

function getArgumentOrigin({ deployedInstance: { root, instance } }: BlockInstance, path: ArgumentPath): string | null {
  return findArgumentOrigin(getReferenceTrace(root).consumers, instance.resource, path.join('.')) ?? null
}

/** Resolves the names and functions of docs/matrix-format.md for one block instance. */
export class ConditionScope implements Scope {
  private readonly draft: ResourceDraft
  readonly blockInstance: BlockInstance
  readonly comparesByContent = true

  constructor(draft: ResourceDraft, blockInstance: BlockInstance) {
    this.draft = draft
    this.blockInstance = blockInstance
  }

  resolve(root: string, path: ArgumentPath): { value: Value; used: number } {
    if (root === 'config') return evaluateConfigPath(findEnclosingInstance(this.blockInstance, path), path)
    if (root === 'stateless') {
      const statelessInstance = removeStateFromInstance(this.blockInstance.deployedInstance)
      return evaluateConfigPath(createTopLevelInstance(this.draft.body, statelessInstance), path)
    }
    return { value: this.resolveValue(root, path), used: path.length }
  }

  call(name: string, args: Value[]): Value | undefined {
    return Object.hasOwn(CONDITION_FUNCTIONS, name) ? CONDITION_FUNCTIONS[name]!(args, this.blockInstance) : undefined
  }

  private resolveValue(root: string, path: ArgumentPath): Value {
    if (root === 'position') return getPosition(this.blockInstance)
    if (root === 'unused') return this.blockInstance.exists === false
    if (root === 'ignored') return isPathIgnored(this.draft.body, path)
    if (root === 'read') return isPathRead(this.draft, path)
    if (root === 'readers') return listReaderTypes(this.draft, path)
    if (root === 'replacesReaders') return hasReplacingConsumer(this.draft, path)
    if (root === 'origin') return getArgumentOrigin(this.blockInstance, path)
    const blockInstance = findEnclosingInstance(this.blockInstance, path)
    if (root === 'written') return findItemsAtPath(blockInstance.block, path, blockInstance.path.length).length > 0
    const relativePath = path.slice(blockInstance.path.length)
    if (root === 'text') return getExpressionAtPath(blockInstance.block, relativePath)?.text ?? null
    if (root === 'source') {
      const expression = getExpressionAtPath(blockInstance.block, relativePath)
      return (expression && getReferencedAttribute(expression)) ?? null
    }
    const value = getStateValueAtPath(findBlockAttributesInState(blockInstance), relativePath)
    if (relativePath.length === 0) return isValueObject(value) || value
    return Array.isArray(value) && isNestedBlock(this.draft.subject, path) ? value.length > 0 || null : value
  }
}
