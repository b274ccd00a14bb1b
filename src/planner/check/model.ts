import type { Value } from '../../hcl/evaluator/value.ts'
import type { EffectiveChange } from '../../trial/plan/compare.ts'
import type { ResourceInstanceChange } from '../../trial/plan/parse-plan.ts'
import type { PlanJsonResourceChange } from '../../trial/plan/plan-json.ts'
import type { Finding } from '../result.ts'

/** A managed resource instance in a saved plan. */
export interface PlannedInstance {
  json: PlanJsonResourceChange
  change: ResourceInstanceChange
  /** The result of the classifier that trials use. Empty if nothing changes. */
  effects: EffectiveChange[]
  /** The `expressions` of its block in the plan's configuration, if it has them. */
  expressions: Value | undefined
}

/** A finding about a saved plan, before waivers are applied and it is located. */
export interface PlanFinding
  extends
    Pick<Finding, 'id' | 'title' | 'effect'>,
    Partial<
      Pick<
        Finding,
        'class' | 'certainty' | 'settledBy' | 'isInferred' | 'detail' | 'workaround' | 'manual' | 'fixedIn' | 'sources'
      >
    > {
  impact: 'unsafe' | 'needs-review' | 'advice'
  address?: string
}
