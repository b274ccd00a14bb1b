import { formatTruncatedList } from '../../format-text.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import type { ReportedFollowUp, RootReport } from '../../planner/result.ts'
import { formatFileLocation } from '../wording.ts'
import type { OutlineItem, OutlineSection } from './outline.ts'

export const FOLLOW_UP_HEADING = 'Follow-ups of an earlier patch'

type FollowUpGroup = [ReportedFollowUp, ...ReportedFollowUp[]]

function createItems(
  followUps: ReportedFollowUp[],
  describeGroup: (group: FollowUpGroup) => Pick<OutlineItem, 'text'> & Partial<OutlineItem>,
): OutlineItem[] {
  return groupByKey(followUps, ({ id, argument, isResolvable }) => [id, argument, isResolvable].join()).map(
    (group) => ({
      status: 'note',
      tags: [formatTruncatedList(removeDuplicates(group.map(formatFileLocation))), group[0].id],
      ...describeGroup(group),
    }),
  )
}

function describeFollowUps(group: FollowUpGroup): Omit<OutlineItem, 'status'> {
  const [{ argument, reason, command, isResolvable }] = group
  const addresses = formatTruncatedList(removeDuplicates(group.map(({ address }) => address)))
  const text = `${argument} is in ignore_changes of ${addresses}`
  if (!command) return { text, details: [`It has to stay: ${reason}`] }
  const nextStep = isResolvable
    ? 'The value is known: aks-upgrade patch writes it and removes the item, if it has the state of every root that uses the block.'
    : 'Write the deployed value and remove the item. aks-upgrade patch does that once state or --trial live shows the value for every instance.'
  return {
    text,
    details: [`${nextStep} To see the value:`],
    commands: removeDuplicates(group.flatMap((followUp) => followUp.command ?? [])),
  }
}

/** An item that has to stay needs no action, so it is listed only with `showsAdvice`. */
export function createFollowUpSection(followUps: ReportedFollowUp[], showsAdvice: boolean): OutlineSection {
  const shownFollowUps = followUps.filter(({ command }) => command !== undefined || showsAdvice)
  return { heading: FOLLOW_UP_HEADING, items: createItems(shownFollowUps, describeFollowUps) }
}

export function createResolvedFollowUpItems(followUps: ReportedFollowUp[]): OutlineItem[] {
  return createItems(followUps, ([{ argument }]) => ({
    status: 'safe-with-edits',
    text: `${argument} gets its value from state, and leaves ignore_changes`,
  }))
}

export function listFollowUpSentences({ followUps = [] }: RootReport): string[] {
  return removeDuplicates(
    followUps.flatMap(({ argument, command }) => (command ? `${argument} is in ignore_changes.` : [])),
  )
}
