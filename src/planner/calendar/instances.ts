import { getCalendarAttributeTree } from '../../assess/calendar/attribute-tree.ts'
import type { InstanceTransition } from '../../assess/calendar/instance-values.ts'
import { bindResourceBlock } from '../../diff/arguments.ts'
import type { FileLocation } from '../../errors.ts'
import { getBlockHeaderSpan, getSpanLocation } from '../../hcl/location.ts'
import { findItemsAtPath } from '../../rewrite/draft/tree.ts'
import { listResourceInstances, type ResourceInstance } from '../../workspace/instances/resource-instances.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { getMergedBoolean } from '../../workspace/modules/module-queries.ts'
import { resolveVariableValue } from '../../workspace/variables/variable-value.ts'

export function isCalendarInstance({ resource, exists }: ResourceInstance): boolean {
  return resource.mode === 'managed' && exists !== false && getCalendarAttributeTree(resource.type).size > 0
}

/** Pairs each instance that the calendar reads with itself, so that it differs only from its state. */
export function listUnchangedTransitions(root: Root, environment: Environment): InstanceTransition[] {
  return listResourceInstances(root, environment)
    .filter(isCalendarInstance)
    .map((instance) => ({
      before: instance,
      after: instance,
      state: instance.deployed?.length === 1 ? instance.deployed[0] : undefined,
    }))
}

/** Locates the argument at the dotted `path`, or else the innermost block or argument on that path. */
export function locateArgument(
  root: Root,
  instance: ResourceInstance,
  path: string,
  body = bindResourceBlock(instance, root, 0).site.block,
): FileLocation {
  const names = path.split('.')
  const origin = names
    .map((_, index) => findItemsAtPath(body, names.slice(0, index + 1)).at(-1)?.origin)
    .findLast(Boolean)
  const { file, block } = instance.resource.declarations[0]!
  return origin ? getSpanLocation(origin.file, origin.node) : getSpanLocation(file, getBlockHeaderSpan(block))
}

/** Whether a sensitive root variable holds a Kubernetes version, which no output may then show. */
export function hasSensitiveVersion({ tree }: Root, environment: Environment): boolean {
  return tree.module.variables
    .entries()
    .some(
      ([name, variable]) =>
        getMergedBoolean(variable, 'sensitive') === true &&
        /"1\.\d\d(\.\d+)?"/.test(
          JSON.stringify(resolveVariableValue(variable, environment.variables.get(name)?.value)),
        ),
    )
}
