import { join } from 'node:path'
import { CONSTRAINTS_DIRECTORY } from '../../../src/matrix/schema/constraints/history.ts'
import { isProviderBlockSubject } from '../../../src/providers.ts'
import { formatVersion, parseOrdinal, type ReleaseOrdinal } from '../../../src/versions/ordinal.ts'
import { type EditableSchemaHistory, readHistoryFiles, writeHistoryFiles } from '../history.ts'
import { writeConstraintFiles } from './constraint-files.ts'
import { buildConstraintHistories } from './constraints.ts'
import type { SourceReader } from './reader.ts'
import { refineSchemaHistory } from './refine.ts'
import { readTimelines, type SubjectTimeline } from './timeline.ts'

/**
 * The source reader does not see the plugin framework. Marks the facts of a subject as incomplete in `timelines` from the
 * release on which only builds have it, and returns each such resource type with that release.
 */
function markUnreadReleases(
  { subjects }: EditableSchemaHistory,
  timelines: Map<string, SubjectTimeline>,
): [string, string][] {
  return [...subjects].flatMap(([subject, { steps }]): [string, string][] => {
    const lastChange = timelines.get(subject)?.at(-1)
    if (lastChange && (lastChange.facts.size > 0 || !steps.at(-1)!.attribute)) return []
    if (lastChange) lastChange.facts = new Map([['(unread)', { isIncomplete: true }]])
    return isProviderBlockSubject(subject) || subject.startsWith('data.')
      ? []
      : [[subject, formatVersion(lastChange?.from ?? steps[0]!.from)]]
  })
}

/** Reads the source of `allReleases`, from the oldest in the history in `directory` on, and updates that history. */
export function applyProviderSource(
  directory: string,
  allReleases: ReleaseOrdinal[],
  readSource: SourceReader,
): string {
  const history = readHistoryFiles(directory)
  const [oldest, newest] = [parseOrdinal(history.sources.builds[0]!), allReleases.at(-1)!]
  const releases = allReleases.filter((release) => oldest <= release && release <= newest)
  const timelines = readTimelines(readSource, releases)
  const unreadSubjects = markUnreadReleases(history, timelines)
  if (unreadSubjects.length > 0) history.sources.unread = Object.fromEntries(unreadSubjects)
  for (const [subject, node] of history.subjects) refineSchemaHistory(node, timelines.get(subject) ?? [], oldest)
  history.sources.tags = { oldest: formatVersion(oldest), newest: formatVersion(newest), count: releases.length }
  writeHistoryFiles(directory, history)
  const subjects = [...history.subjects.keys()].sort()
  writeConstraintFiles(
    join(directory, CONSTRAINTS_DIRECTORY),
    new Map(subjects.map((subject) => [subject, buildConstraintHistories(subject, timelines.get(subject) ?? [])])),
  )
  const incompleteSubjects = [...timelines]
    .filter(([, timeline]) => timeline.some(({ facts }) => facts.values().some(({ isIncomplete }) => isIncomplete)))
    .map(([subject]) => subject)
  return `Read the source of ${releases.length} releases. Incomplete schemas: ${incompleteSubjects.join(', ') || 'none'}.`
}
