import { assessPlannedClusters } from '../../assess/calendar/assess-cluster-change.ts'
import type { IsoDate } from '../../iso-date.ts'
import { getUnfixedImpact } from '../../verdict/impact.ts'
import type { PlanFinding, PlannedInstance } from './model.ts'
import { isPathSensitive } from './plan-secrets.ts'

/** Lists the Kubernetes upgrade rules and retirements that `instances` violate on `today`. */
export function listPlanCalendarFindings(instances: PlannedInstance[], today: IsoDate): PlanFinding[] {
  // Deleted, deposed and forgotten objects have no `after`.
  const remainingInstances = instances.filter(({ json }) => json.change.after)
  const changes = remainingInstances.map(({ change }) => change)
  const instancesByAddress = Map.groupBy(remainingInstances, ({ change }) => change.address)
  // The text of a violation may also name the version of the pool's cluster.
  const hasSensitiveVersion = remainingInstances.some((instance) => isPathSensitive(instance, 'kubernetes_version'))
  return assessPlannedClusters(changes, today).map(
    ({ id, address, path, title, manual, effect, isCertain, sources }) => {
      const isSensitive =
        hasSensitiveVersion || instancesByAddress.get(address)?.some((instance) => isPathSensitive(instance, path))
      return {
        ...{ id, address, effect, sources },
        ...(isSensitive ? { title: `${address} violates ${id} with a sensitive value (${path})` } : { title, manual }),
        impact: getUnfixedImpact(isCertain),
      }
    },
  )
}
