import { PRIMARY_PROVIDER } from '../../providers.ts'
import { describePlannedChange } from '../../trial/plan/describe-change.ts'
import { isPlanEvidenceLevel } from '../../verdict/evidence.ts'
import { EVIDENCE_LABELS } from '../wording.ts'
import type { RolloutDeployment, RolloutStep } from './rollout-groups.ts'

export interface ExpectedPlan {
  summary: string
  /** One sentence for each change that a trial found. */
  changes: string[]
}

/** A trial plans only the final configuration, so its changes are given with the last step. */
export function describeExpectedPlan(step: RolloutStep, { root, environment }: RolloutDeployment): ExpectedPlan {
  if (step.kind === 'migration') {
    const summary = 'One import and one "forget" for each migrated instance. Nothing is created, replaced or deleted.'
    return { summary, changes: [] }
  }
  const { trials, moduleMoves = [] } = root.target
  const trial = trials.find((report) => report.environment === environment.name && isPlanEvidenceLevel(report.evidence))
  const changes = [
    ...(step.isLast ? (trial?.changes ?? []).map(describePlannedChange) : []),
    ...(step.index === 0
      ? (trial?.pendingChanges ?? []).map((change) => `Pending already: ${describePlannedChange(change)}`)
      : []),
  ]
  const sentences = [
    changes.length > 0
      ? 'Only the changes below.'
      : root.provider === PRIMARY_PROVIDER && !root.target.providerMoves
        ? 'No changes.'
        : 'At most updates in place.',
    moduleMoves.length > 0 && 'Resources may move to new addresses in the new module versions.',
    trial && step.isLast
      ? `Evidence: ${EVIDENCE_LABELS[trial.evidence]}.`
      : 'No plan of this step was run, so read it in full.',
  ]
  return { summary: sentences.filter(Boolean).join(' '), changes }
}
