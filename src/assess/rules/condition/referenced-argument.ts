import { evaluateExpression } from '../../../hcl/evaluator/evaluate.ts'
import { Unknown, type Value } from '../../../hcl/evaluator/value.ts'
import type { DeployedInstance } from '../../../rewrite/draft/block-instances.ts'
import type { EnvironmentResourceInstance } from '../../../workspace/model.ts'
import { getMergedAttribute } from '../../../workspace/modules/module-queries.ts'
import { listInstancesOfType } from '../../instance-references.ts'

/** An unknown `id` with any other cause, such as the condition that selects it, may be that of another instance. */
function isIdOfInstance(id: Value, { address }: EnvironmentResourceInstance): boolean {
  return id instanceof Unknown && id.causes.length > 0 && id.causes.every(({ name }) => name === `${address}.id`)
}

/**
 * Returns the argument `reference` (`TYPE.argument`) of the instance whose id is `id`: from state if it is deployed, and
 * otherwise from its configuration. Unknown if no instance in the environment of `referrer` certainly has that id.
 */
export function findReferencedArgument(referrer: DeployedInstance, id: Value, reference: string): Value {
  const separatorIndex = reference.lastIndexOf('.')
  const name = reference.slice(separatorIndex + 1)
  const instances = listInstancesOfType(referrer, reference.slice(0, separatorIndex))
  const state = instances.flatMap(({ deployed }) => deployed ?? []).find((attributes) => attributes.id === id)
  if (state?.[name] !== undefined) return state[name]
  const instance = instances.find((candidate) => isIdOfInstance(id, candidate))
  if (instance?.resource.mode !== 'managed') return new Unknown([{ kind: 'outside', name: reference }])
  const expression = getMergedAttribute(instance.resource, name)?.attribute.value
  return expression ? evaluateExpression(expression, instance.scope) : null
}
