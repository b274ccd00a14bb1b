import { removeDuplicates } from '../../lists.ts'
import {
  getFirstReleaseOfMajor,
  type ReleaseOrdinal,
  type ReleaseRange,
  UNBOUNDED_ORDINAL,
} from '../../versions/ordinal.ts'
import { getSchemaCoverage } from './history.ts'
import { findSchemaStepAtRelease, hasObjectType, type SchemaAttribute, type SchemaNode } from './model.ts'

/** Tests a release's declaration of a path. `attribute` is undefined if the release does not declare the path. */
export type AttributePredicate = (attribute: SchemaAttribute | undefined) => boolean

export interface MatchedReleaseRange {
  range: ReleaseRange
  isCertain: boolean
}

type PredicateResult = 'no' | 'maybe' | 'yes'

function evaluateOnNode(node: SchemaNode, predicate: AttributePredicate, release: ReleaseOrdinal): PredicateResult {
  const isMatch = predicate(findSchemaStepAtRelease(node, release)?.attribute)
  const pendingStep = node.steps.find(({ earliest, from }) => earliest <= release && release < from)
  if (!pendingStep || predicate(pendingStep.attribute) === isMatch) return isMatch ? 'yes' : 'no'
  // A restriction first seen in a major release is assumed not to apply to the releases just before it.
  return !isMatch && predicate !== hasObjectType && pendingStep.from === getFirstReleaseOfMajor(pendingStep.from)
    ? 'no'
    : 'maybe'
}

function evaluateWithAncestors(
  node: SchemaNode,
  predicate: AttributePredicate,
  release: ReleaseOrdinal,
): PredicateResult {
  const parentResult = node.parent ? evaluateWithAncestors(node.parent, hasObjectType, release) : 'yes'
  const nodeResult = parentResult === 'no' ? 'no' : evaluateOnNode(node, predicate, release)
  return nodeResult === 'yes' ? parentResult : nodeResult
}

function listStepBoundaries(node: SchemaNode | undefined): ReleaseOrdinal[] {
  return node
    ? [...node.steps.flatMap(({ earliest, from }) => [earliest, from]), ...listStepBoundaries(node.parent)]
    : []
}

/** Returns the ranges of covered releases in which the ancestors of `node` exist and `predicate` is true. */
export function findMatchingReleaseRanges(node: SchemaNode, predicate: AttributePredicate): MatchedReleaseRange[] {
  const { oldest, newest } = getSchemaCoverage(node.subject)
  const starts = removeDuplicates([oldest, ...listStepBoundaries(node)])
    .filter((start) => start >= oldest)
    .sort((a, b) => a - b)
  // A release newer than the history may add a name that the history lacks.
  const end = node.steps.length > 0 ? UNBOUNDED_ORDINAL : newest + 1
  const ranges: MatchedReleaseRange[] = []
  starts.forEach((from, index) => {
    const result = evaluateWithAncestors(node, predicate, from)
    if (result === 'no') return
    const [until, isCertain, lastRange] = [starts[index + 1] ?? end, result === 'yes', ranges.at(-1)]
    if (lastRange?.range.until === from && lastRange.isCertain === isCertain) lastRange.range.until = until
    else ranges.push({ range: { from, until }, isCertain })
  })
  return ranges
}
