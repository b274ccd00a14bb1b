import type { FileLocation } from '../errors.ts'
import { evaluateExpression } from '../hcl/evaluator/evaluate.ts'
import { Unknown } from '../hcl/evaluator/value.ts'
import { getBlockHeaderSpan, getSpanLocation } from '../hcl/location.ts'
import { isSameOrDescendantPath } from '../matrix/entries/rule-paths.ts'
import { printExpression } from '../hcl/printer/print.ts'
import { hasReplacementFacts, isAccountSelectingArgument } from '../matrix/update-rules.ts'
import { type CatalogProvider, getSubjectProvider } from '../providers.ts'
import type { ReleaseOrdinal } from '../versions/ordinal.ts'
import type { ModuleInstance } from '../workspace/instances/module-instance.ts'
import { listResourceInstances, type ResourceInstance } from '../workspace/instances/resource-instances.ts'
import type { ModuleNode } from '../workspace/model.ts'
import { getMergedAttribute } from '../workspace/modules/module-queries.ts'
import { createIsRemovedWithoutDestroy } from '../workspace/state/retained-addresses.ts'
import { listCertainlyLiftedPaths } from './access-control.ts'
import { listChangedBlockArguments } from './arguments.ts'
import { classifyAttributeChange } from './classify-difference.ts'
import { listDeferredAddresses } from './deferred-reads.ts'
import type { ExpressionContext } from './expression-parts.ts'
import { createBlockContext, fingerprintCollectionKeys, getModuleCallContext } from './fingerprint.ts'
import type { InstanceChange, RequiredEvidence } from './instance-change.ts'
import { type InstancePair, matchInstances, type RootSnapshot } from './match-instances.ts'
import { listReplaceTriggeredByChanges } from './replace-triggers.ts'
import { isInertResource, TELEMETRY_TYPE_PATTERN } from './state-only-types.ts'
import { isSubscriptionContradictedByState } from './subscriptions.ts'

/** The release of each companion provider whose catalog classifies the changes to its resources. */
export type CompanionReleases = ReadonlyMap<CatalogProvider, ReleaseOrdinal>

function locateInstance({ resource }: ResourceInstance): FileLocation | undefined {
  const [declaration] = resource.declarations
  return declaration && getSpanLocation(declaration.file, getBlockHeaderSpan(declaration.block))
}

/** A fingerprint of the unknown `count` and `for_each` values of the instance and of its enclosing module calls. */
function fingerprintExistence({ moduleInstance, resource, scope, exists }: ResourceInstance): string {
  if (exists === true) return ''
  const contexts: ExpressionContext[] = [createBlockContext(moduleInstance, resource, scope)]
  for (let module: ModuleInstance = moduleInstance; module.caller; module = module.caller.moduleInstance)
    contexts.push(getModuleCallContext(module)!)
  return contexts.flatMap(({ iterators }) => [...iterators.values()].map(fingerprintCollectionKeys)).join()
}

/** The `provider` argument of the instance and the `providers` arguments of the module calls above it. */
function describeProviderSelection({ resource, node }: ResourceInstance): string {
  const assignments = [getMergedAttribute(resource, 'provider')]
  for (let module: ModuleNode = node; module.caller; module = module.caller.node)
    assignments.push(getMergedAttribute(module.caller.call, 'providers'))
  return assignments.flatMap((assignment) => (assignment ? printExpression(assignment.attribute.value) : [])).join()
}

/** Returns null if the boolean argument `name` is unknown. */
function evaluateFlag({ resource, scope }: ResourceInstance, name: string): boolean | null {
  const expression = getMergedAttribute(resource, name)?.attribute.value
  const value = expression && evaluateExpression(expression, scope)
  return value instanceof Unknown ? null : String(value) === 'true'
}

function diffInstancePair(
  pair: InstancePair,
  { root }: RootSnapshot,
  primaryRelease: ReleaseOrdinal,
  companionReleases?: CompanionReleases,
): InstanceChange[] {
  const { before, after, state } = pair
  const instance = (after ?? before)!
  const { address, resource } = instance
  const companionRelease = companionReleases?.get(getSubjectProvider(resource.type))
  const release = companionRelease ?? primaryRelease
  // No trial plans the resources of a companion provider, so only its catalog can give evidence.
  const canBeGiven = (evidence: RequiredEvidence, action: InstanceChange['action']): boolean =>
    resource.subject !== undefined ||
    (companionRelease !== undefined &&
      evidence === 'static-diff' &&
      (action !== 'update' || hasReplacementFacts(resource.type, release)))
  const createChange = (
    action: InstanceChange['action'],
    path: string,
    requiredEvidence: RequiredEvidence,
    location = locateInstance(instance),
  ): InstanceChange => ({
    address,
    action,
    path,
    requiredEvidence: canBeGiven(requiredEvidence, action) ? requiredEvidence : undefined,
    location,
    isInOldRoot: !after,
    previousType: before && before.resource.type !== resource.type ? before.resource.type : undefined,
  })
  if (!before) return [{ ...createChange('create', '', 'static-diff'), requiredEvidence: 'static-diff' }]
  if (state === null || TELEMETRY_TYPE_PATTERN.test(resource.type)) return []
  if (!after) {
    const deletion = createChange('delete', '', before.exists === true ? 'static-diff' : 'live-plan')
    return [{ ...deletion, isInert: isInertResource(resource) }]
  }

  const differences = listChangedBlockArguments({ before, after, state }, root, release)
  const liftedPaths = listCertainlyLiftedPaths(resource.type, differences)
  const changes = differences.map((difference): InstanceChange => {
    const path = difference.path.join('.')
    const { action: providerAction, requiredEvidence } = classifyAttributeChange(
      resource.type,
      difference,
      release,
      (name) => evaluateFlag(before, name),
    )
    const isLifted = liftedPaths.some((liftedPath) => isSameOrDescendantPath(liftedPath, path))
    const action = providerAction === 'update' && isLifted ? 'expose' : providerAction
    const mayBeAbsent = action !== 'update' && before.exists instanceof Unknown && requiredEvidence === 'static-diff'
    const change = createChange(action, path, mayBeAbsent ? 'live-plan' : requiredEvidence, difference.location)
    const values = { before: difference.before, after: difference.after, isFromState: difference.isFromState }
    return { ...change, values, isCertain: difference.similarity === 'different' }
  })
  if (!resource.subject && before.resource.type !== resource.type && companionRelease !== undefined)
    changes.push(createChange('update', '', 'static-diff'))
  if (fingerprintExistence(before) !== fingerprintExistence(after))
    changes.push(createChange('delete', '', 'live-plan'))
  if (describeProviderSelection(before) !== describeProviderSelection(after))
    changes.push(createChange('replace', 'provider', 'live-plan'))
  return changes
}

/** Lists changed account arguments as replacements: the provider cannot find its resources in another account. */
function diffProviderBlocks(before: RootSnapshot, after: RootSnapshot, release: ReleaseOrdinal): InstanceChange[] {
  const [oldBlocks = [], newBlocks = []] = [before, after].map(({ root, environment }) =>
    listResourceInstances(root, environment).filter(({ resource }) => resource.subject === 'provider'),
  )
  return newBlocks.flatMap((newBlock) => {
    const oldBlock = oldBlocks.find(({ address }) => address === newBlock.address)
    return (oldBlock ? listChangedBlockArguments({ before: oldBlock, after: newBlock }, after.root, release) : [])
      .filter((difference) => {
        const path = difference.path.join('.')
        if (!isAccountSelectingArgument(path) || difference.after === null) return false
        // azurerm 4.0 requires `subscription_id`, so adding it is no change unless state shows another one.
        return (
          difference.before !== null ||
          (path === 'subscription_id' && isSubscriptionContradictedByState(after, newBlock, difference.after))
        )
      })
      .map(({ path, location }): InstanceChange => {
        return {
          address: newBlock.address,
          action: 'replace',
          path: path.join('.'),
          requiredEvidence: 'live-plan',
          location,
        }
      })
  })
}

/** Lists the changes that applying `after` with azurerm `release` makes to `before`, with cascading replacements. */
export function diffInstances(
  before: RootSnapshot,
  after: RootSnapshot,
  release: ReleaseOrdinal,
  companionReleases?: CompanionReleases,
  deferredAddresses?: string[],
): InstanceChange[] {
  const isRetained = createIsRemovedWithoutDestroy(after.root)
  const replacedAddresses = new Set<string>()
  for (;;) {
    const pairs = matchInstances(before, after, replacedAddresses, deferredAddresses).filter(
      (pair) => pair.after || !isRetained(pair.before!),
    )
    const directChanges = pairs.flatMap((pair) => diffInstancePair(pair, after, release, companionReleases))
    const changes = [...directChanges, ...listReplaceTriggeredByChanges(pairs, directChanges)]
    const certainReplacements = changes.filter(
      (change) => change.action === 'replace' && change.requiredEvidence === 'static-diff',
    )
    const newAddresses = new Set(certainReplacements.map(({ address }) => address))
    const replacedCount = replacedAddresses.size
    for (const pair of pairs)
      if (pair.before && newAddresses.has(pair.after?.address ?? '')) replacedAddresses.add(pair.before.address)
    if (replacedAddresses.size === replacedCount) return [...changes, ...diffProviderBlocks(before, after, release)]
  }
}

/**
 * Adds to `diffInstances` what deferred data sources cause: their results are unknown in the plan, so an argument that
 * forces replacement does so even if the apply reads the same value. An update with such a value changes nothing.
 * Inert deletions are omitted.
 */
export function diffWithDeferredReads(
  before: RootSnapshot,
  after: RootSnapshot,
  release: ReleaseOrdinal,
  companionReleases?: CompanionReleases,
): InstanceChange[] {
  const changes = diffInstances(before, after, release, companionReleases).filter(({ isInert }) => !isInert)
  const deferredAddresses = changes.length > 0 ? listDeferredAddresses(after, changes) : []
  if (deferredAddresses.length === 0) return changes
  const getKey = ({ address, path }: InstanceChange): string => `${address} ${path}`
  const keys = new Set(changes.map(getKey))
  const deferredChanges = diffInstances(before, after, release, companionReleases, deferredAddresses).filter(
    (change) => change.action === 'replace' && !keys.has(getKey(change)),
  )
  return [...changes, ...deferredChanges.map((change) => ({ ...change, isFromDeferredRead: true }))]
}
