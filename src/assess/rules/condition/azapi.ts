import { evaluateExpression } from '../../../hcl/evaluator/evaluate.ts'
import { isValueObject, type Value } from '../../../hcl/evaluator/value.ts'
import type { DeployedInstance } from '../../../rewrite/draft/block-instances.ts'
import type { EnvironmentResourceInstance } from '../../../workspace/model.ts'
import { getMergedAttribute } from '../../../workspace/modules/module-queries.ts'
import { derivesFromAttribute, listInstancesOfType } from '../../instance-references.ts'

const UPDATING_TYPES = ['azapi_update_resource', 'azapi_resource_action']

/** Evaluates the argument `name` without an outer `jsonencode`, in which azapi 1.x takes `body`. */
function evaluateArgument({ resource, scope }: EnvironmentResourceInstance, name: string): Value {
  const expression = getMergedAttribute(resource, name)?.attribute.value
  const content = expression?.kind === 'call' && expression.name === 'jsonencode' ? expression.args[0] : expression
  return content ? evaluateExpression(content, scope) : null
}

/** Returns the value that an azapi resource writes at the dotted `path` of `target` in Azure, or null if none does. */
export function findAzapiValue(target: DeployedInstance, path: string): Value {
  const values = UPDATING_TYPES.flatMap((type) => listInstancesOfType(target, type))
    .filter((update) => derivesFromAttribute(evaluateArgument(update, 'resource_id'), target.instance, 'id'))
    .map((update) =>
      path
        .split('.')
        .reduce<Value>(
          (value, name) => (isValueObject(value) ? (value[name] ?? null) : null),
          evaluateArgument(update, 'body'),
        ),
    )
  return values.find((value) => value !== null) ?? null
}
