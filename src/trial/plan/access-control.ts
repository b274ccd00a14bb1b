import { listLiftedSettings } from '../../diff/access-control.ts'
import { isRelatedToPath, type ValueDifference } from './differences.ts'
import type { ResourceInstanceChange } from './parse-plan.ts'

/**
 * Lists the access control settings of `change` that one of `differences` lifts. An `after` that is `Unknown` means that
 * the setting may be lifted.
 */
export function findLiftedAccessControls(
  { type, before, after }: ResourceInstanceChange,
  differences: ValueDifference[],
): ValueDifference[] {
  return listLiftedSettings(type, before, after).flatMap((lifted) => {
    const causes = differences.filter((difference) => isRelatedToPath(difference, lifted.path.join('.')))
    return causes.length > 0
      ? { ...lifted, path: [...lifted.path], isSensitive: causes.some(({ isSensitive }) => isSensitive) }
      : []
  })
}
