import { evaluateExpression } from '../hcl/evaluator/evaluate.ts'
import { getSpanLocation } from '../hcl/location.ts'
import type { Expression } from '../hcl/syntax.ts'
import { isSameOrDescendantPath } from '../matrix/entries/rule-paths.ts'
import { printResourceAddress } from '../workspace/instances/address.ts'
import type { ResourceInstance } from '../workspace/instances/resource-instances.ts'
import { getMergedAttribute, getMergedNestedBlocks } from '../workspace/modules/module-queries.ts'
import type { InstanceChange } from './instance-change.ts'
import type { InstancePair } from './match-instances.ts'

/** Whether `change` matches `reference`, an item of the `replace_triggered_by` list of `instance`. */
function isTriggeredBy(reference: Expression, instance: ResourceInstance, change: InstanceChange): boolean {
  if (reference.kind !== 'traversal' || reference.source.kind !== 'variable') return false
  const [nameStep, ...otherSteps] = reference.steps
  if (nameStep?.kind !== 'attribute' || change.action === 'create' || change.action === 'delete') return false
  const index = otherSteps[0]?.kind === 'index' ? evaluateExpression(otherSteps[0].key, instance.scope) : undefined
  const key = typeof index === 'string' || typeof index === 'number' ? index : undefined
  const name = `${reference.source.name}.${nameStep.name}`
  const address = printResourceAddress([...instance.moduleInstance.steps, { name, key }])
  if (change.address !== address && !change.address.startsWith(`${address}[`)) return false
  const attributeName = otherSteps.find((step) => step.kind === 'attribute')?.name
  const isNewObject = attributeName === 'id' && change.action === 'replace'
  return attributeName === undefined || isNewObject || isSameOrDescendantPath(change.path, attributeName)
}

/** The replacements that `changes` cause through `replace_triggered_by`. */
export function listReplaceTriggeredByChanges(pairs: InstancePair[], changes: InstanceChange[]): InstanceChange[] {
  return pairs.flatMap(({ before, after, state }) => {
    if (!before || !after || state === null) return []
    const lifecycle = { name: 'lifecycle', declarations: getMergedNestedBlocks(after.resource, 'lifecycle') }
    const { file, attribute } = getMergedAttribute(lifecycle, 'replace_triggered_by') ?? {}
    if (!file || attribute?.value.kind !== 'tuple') return []
    const { items } = attribute.value
    const triggers = changes.filter((change) => items.some((item) => isTriggeredBy(item, after, change)))
    if (triggers.length === 0) return []
    const isCertain = triggers.some(({ requiredEvidence }) => requiredEvidence === 'static-diff')
    return {
      address: after.address,
      action: 'replace',
      path: 'lifecycle.replace_triggered_by',
      requiredEvidence: isCertain ? 'static-diff' : undefined,
      location: getSpanLocation(file, attribute),
    }
  })
}
