import type { ClusterSupport, RetirementNotice } from '../../planner/calendar/model.ts'
import type { RootReport } from '../../planner/result.ts'
import { RETIREMENT_ID_PREFIX } from '../../verdict/finding-ids.ts'
import {
  describeClusterSupport,
  describeRetirement,
  listRemediationSentences,
  listSupportSentences,
} from '../sections/calendar-sections.ts'
import type { CodeScanningAlert, CodeScanningRule } from './alert-model.ts'

const SUPPORT_RULE: CodeScanningRule = {
  id: 'kubernetes-support',
  title: 'The support status of the Kubernetes minor of a cluster',
  help: 'This notice sets no verdict.',
}

function createNoteAlert(
  rule: CodeScanningRule,
  { address, environments, file, line }: ClusterSupport | RetirementNotice,
  sentences: string[],
): CodeScanningAlert {
  const identity = [file, address, environments].join()
  return { rule, level: 'note', message: sentences.join('\n'), location: { file, line }, identity }
}

/** Lists a note for each retirement, and for each cluster whose minor is known or whose calendar is incomplete. */
export function listCalendarAlerts({ calendar }: RootReport): CodeScanningAlert[] {
  const { clusters = [], retirements = [], notes = [] } = calendar ?? {}
  return [
    ...clusters
      .filter(({ minor }) => minor !== undefined || notes.length > 0)
      .map((cluster) =>
        createNoteAlert(SUPPORT_RULE, cluster, [
          `${cluster.address}: ${describeClusterSupport(cluster)}.`,
          ...listSupportSentences(cluster),
          ...notes,
        ]),
      ),
    ...retirements.map((notice) => {
      const { id, title, detail = title, address, sources } = notice
      const rule = { id: `${RETIREMENT_ID_PREFIX}${id}/notice`, title, help: detail, url: sources[0] }
      return createNoteAlert(rule, notice, [
        `${address}: ${describeRetirement(notice)}.`,
        ...listRemediationSentences(notice),
      ])
    }),
  ]
}
