import type { RuleMatch } from '../../assess/model.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { removeDuplicates } from '../../lists.ts'
import { getSchemaAttribute } from '../../matrix/schema/history.ts'
import {
  type BlockInstance,
  evaluateConfigPath,
  findEnclosingInstance,
  findBlockAttributesInState,
} from '../../rewrite/draft/block-instances.ts'
import { getStateValueAtPath } from '../../rewrite/draft/state-values.ts'
import { parseArgumentPath } from '../../rewrite/draft/tree.ts'

const MAX_LISTED_INSTANCES = 10

function resolvePlaceholder(name: string, blockInstance: BlockInstance, { draft }: RuleMatch): string | undefined {
  if (name === 'address') return blockInstance.deployedInstance.instance.address
  if (name === 'name') return draft.resource.name
  const [origin, ...path] = parseArgumentPath(name)
  if (getSchemaAttribute(draft.subject, path, blockInstance.deployedInstance.current)?.sensitive) return undefined
  const nearestInstance = findEnclosingInstance(blockInstance, path)
  const value =
    origin === 'config'
      ? evaluateConfigPath(nearestInstance, path).value
      : getStateValueAtPath(findBlockAttributesInState(nearestInstance), path.slice(nearestInstance.path.length))
  if (value === null || !isWhollyKnown(value)) return undefined
  return typeof value === 'string' ? value : printValue(value)
}

/** Substitutes the placeholders in the manual step of `ruleMatch`, giving one paragraph for each distinct result. */
export function formatManualStep(ruleMatch: RuleMatch): string | undefined {
  const { manual, blockInstances } = ruleMatch
  if (!manual?.includes('{')) return manual
  const instanceSteps = blockInstances.map((blockInstance) =>
    manual
      .trimEnd()
      .replace(
        /\{(address|name|(?:config|state)(?:\.\w+)+)\}/g,
        (_match, name: string) => resolvePlaceholder(name, blockInstance, ruleMatch) ?? `<${name.split('.').at(-1)}>`,
      ),
  )
  const uniqueSteps = removeDuplicates(instanceSteps)
  const omittedCount = uniqueSteps.length - MAX_LISTED_INSTANCES
  return [
    ...uniqueSteps.slice(0, MAX_LISTED_INSTANCES),
    ...(omittedCount > 0 ? [`Do the same for ${omittedCount} more.`] : []),
  ].join('\n\n')
}
