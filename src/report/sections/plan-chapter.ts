import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import type { CheckedPlan, Finding, RootReport } from '../../planner/result.ts'
import { describePlannedChange } from '../../trial/plan/describe-change.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import type { Verdict } from '../../verdict/verdict.ts'
import { getTargetRelease, listFindingsByImpact } from '../release-details.ts'
import { formatCurrentRelease, formatVerdictPredicate } from '../wording.ts'
import { createBriefFindingItems, createDetailedFindingItems, groupFindingsByItem } from './finding-items.ts'
import {
  createNoteItems,
  omitEmptySections,
  type OutlineChapter,
  type OutlineItem,
  type OutlineSection,
} from './outline.ts'

const MAX_LISTED_CHANGES = 20

export function formatPlanHeadline(verdict: Verdict): string {
  return `The plan ${formatVerdictPredicate(verdict)}`
}

/** The title of a matrix entry names no resource, and without the configuration neither does its location. */
export function describeAffectedAddresses(findings: Finding[]): string[] {
  const addresses = findings.flatMap(({ addresses, title }) => addresses.filter((address) => !title.includes(address)))
  return addresses.length > 0 ? [`It affects ${formatTruncatedList(addresses)}.`] : []
}

function createAddressedItems(findings: Finding[]): OutlineItem[] {
  return groupFindingsByItem(findings).flatMap((group) => {
    const scope = describeAffectedAddresses(group)
    return createDetailedFindingItems(group).map((item) => ({
      ...item,
      details: [...scope, ...(item.details ?? [])],
    }))
  })
}

/** Lists what `plan` does besides its findings. */
function createOtherChangesSection({ otherChanges, moved, imported, forgotten, drifted }: CheckedPlan): OutlineSection {
  const addressesByLabel = {
    'Moved in state': moved,
    Imported: imported,
    'Removed from state and not destroyed': forgotten,
    'Changed outside Terraform, or read differently by this release': drifted,
  }
  const omittedCount = otherChanges.length - MAX_LISTED_CHANGES
  const sentences = [
    ...otherChanges.slice(0, MAX_LISTED_CHANGES).map(describePlannedChange),
    ...(omittedCount > 0 ? [`--format json lists ${omittedCount} more.`] : []),
    ...Object.entries(addressesByLabel).flatMap(([label, addresses]) =>
      addresses.length > 0 ? `${label}: ${formatTruncatedList(addresses)}` : [],
    ),
  ]
  return { heading: 'Other changes', items: createNoteItems(sentences) }
}

/** The chapter of `aks-upgrade check`. */
export function createPlanChapter(plan: CheckedPlan, root: RootReport, showsAdvice: boolean): OutlineChapter {
  const target = getTargetRelease(root)
  const { verdict, findings, notChecked } = target
  const advice = listFindingsByImpact(target, 'advice')
  const cautions = createAddressedItems(
    advice.filter((finding) => finding.class === 'advice' || finding.certainty === 'possible'),
  )
  const laterFaults = advice.filter((finding) => finding.class !== 'advice' && finding.certainty === 'certain')
  const hiddenCautions =
    cautions.length > 0 ? [`--advice shows ${formatCountWithNoun(cautions.length, 'caution')}.`] : []
  const coverage = `It covers ${formatCountWithNoun(plan.instanceCount, 'resource instance')}.`
  return {
    title: plan.usesAzurerm ? `${plan.file}: ${formatCurrentRelease(root)}` : plan.file,
    sections: omitEmptySections([
      { items: [{ status: verdict, text: formatPlanHeadline(verdict), details: [coverage] }] },
      { heading: 'Against this plan', items: createAddressedItems(findings.filter(isBlockingFinding)) },
      { heading: 'Waived', items: createBriefFindingItems(listFindingsByImpact(target, 'waived')) },
      { heading: 'Faults that a later apply would run into', items: createAddressedItems(laterFaults) },
      createOtherChangesSection(plan),
      { heading: 'Not checked', items: createNoteItems(notChecked) },
      showsAdvice ? { heading: 'Advice', items: cautions } : { items: createNoteItems(hiddenCautions) },
    ]),
  }
}
