import { groupByKey, removeDuplicates } from '../../lists.ts'
import type { PatchSet } from '../../planner/patches/prepare-patches.ts'
import type { Project } from '../../planner/project.ts'
import type { Report } from '../../planner/result.ts'
import { getReleaseDetails, listFindingsByImpact, listNotCheckedNotes } from '../release-details.ts'
import { formatRootList, getProviderName } from '../wording.ts'
import { createDetailedFindingItems, createTitleItems } from './finding-items.ts'
import { createFollowUpSection, createResolvedFollowUpItems } from './follow-up-items.ts'
import { createNoteItems, omitEmptySections, type OutlineItem, type OutlineSection } from './outline.ts'
import { createTrialSection, formatVerdictSentence } from './root-chapter.ts'

/** A patch set, with the project and the report that it was computed from. */
export interface PatchProposal {
  project: Project
  report: Report
  patchSet: PatchSet
}

/** Sections for the target verdicts, the remaining manual steps, the edits and the follow-ups of `patchSet`. */
export function createPatchSections({ report, patchSet }: PatchProposal): OutlineSection[] {
  const roots = new Map(report.roots.map((root) => [root.path, root]))
  const releases = patchSet.targets.map(({ root, version, verdict }) => ({
    ...getReleaseDetails(roots.get(root)!, version),
    verdict,
    root,
  }))
  const outcomes = groupByKey(releases, formatVerdictSentence).map((group): OutlineItem => {
    const paths = group.map(({ root }) => root)
    const details = paths.join() === '.' ? [] : [formatRootList(paths, 5)]
    return {
      status: group[0].verdict,
      text: `${getProviderName(report.matrix)} ${formatVerdictSentence(group[0])}`,
      details,
    }
  })
  const edits = releases.flatMap((release) => listFindingsByImpact(release, 'edit'))
  return omitEmptySections([
    { items: outcomes },
    {
      heading: 'Left to do',
      items: createDetailedFindingItems(patchSet.targets.flatMap(({ remaining }) => remaining)),
    },
    createTrialSection(releases.filter(({ verdict }) => verdict === 'unsafe')),
    { heading: 'Edits', items: createTitleItems(edits) },
    { heading: 'Follow-ups that the patch resolves', items: createResolvedFollowUpItems(patchSet.resolvedFollowUps) },
    createFollowUpSection(patchSet.openFollowUps, false),
    { heading: 'Keep in mind', items: createNoteItems(patchSet.followUps) },
    {
      heading: 'Not checked',
      items: createNoteItems(removeDuplicates([...listNotCheckedNotes(releases), ...report.notes])),
    },
  ])
}
