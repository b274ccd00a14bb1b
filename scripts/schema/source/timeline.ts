import { isDeepStrictEqual } from 'node:util'
import { formatVersion, type ReleaseOrdinal } from '../../../src/versions/ordinal.ts'
import type { SubjectFacts } from './facts.ts'
import type { SourceReader } from './reader.ts'

/** The releases that change the facts of one subject, oldest first. `facts` is empty once the subject is removed. */
export type SubjectTimeline = { from: ReleaseOrdinal; facts: SubjectFacts }[]

export function readTimelines(readSource: SourceReader, releases: ReleaseOrdinal[]): Map<string, SubjectTimeline> {
  const timelines = new Map<string, SubjectTimeline>()
  const removed: SubjectFacts = new Map()
  let previousFacts = new Map<string, SubjectFacts>()
  for (const release of releases) {
    const factsBySubject = readSource(formatVersion(release))
    for (const subject of new Set([...previousFacts.keys(), ...factsBySubject.keys()])) {
      const facts = factsBySubject.get(subject) ?? removed
      if (facts === previousFacts.get(subject)) continue
      const timeline = timelines.getOrInsert(subject, [])
      if (!isDeepStrictEqual(facts, timeline.at(-1)?.facts)) timeline.push({ from: release, facts })
    }
    previousFacts = factsBySubject
  }
  return timelines
}
