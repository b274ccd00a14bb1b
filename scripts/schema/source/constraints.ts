import { removeDuplicates } from '../../../src/lists.ts'
import {
  type ConstraintHistory,
  type ConstraintKind,
  type ConstraintsByKind,
  RELATION_KINDS,
} from '../../../src/matrix/schema/constraints/model.ts'
import type { Term } from '../../../src/matrix/schema/constraints/term.ts'
import { UNBOUNDED_ORDINAL } from '../../../src/versions/ordinal.ts'
import type { PathFacts, SubjectFacts } from './facts.ts'
import type { SubjectTimeline } from './timeline.ts'

type PathConstraints = Partial<ConstraintsByKind>

/** Whether `term` can evaluate to `result`, and not only to unknown or the opposite. */
function canEvaluateTo(term: Term, result: boolean): boolean {
  if (!Array.isArray(term)) return term === result
  const operands = term.slice(1) as Term[]
  const isPossible = (operand: Term): boolean => canEvaluateTo(operand, result)
  if (term[0] === 'and' || term[0] === 'or')
    return (term[0] === 'or') === result ? operands.some(isPossible) : operands.every(isPossible)
  if (term[0] !== 'if') return true
  return operands[0] === null ? operands.slice(1).every(isPossible) : operands.slice(1).some(isPossible)
}

/** Sorts lists of values and uses one form of anchors, so that rewording the source is no change. */
function normalizeTerm(term: Term): Term {
  if (!Array.isArray(term)) return term
  if (term[0] === 'matches') return [term[0], term[1]!, String(term[2]).replace(/^\\A/, '^').replace(/\\z$/, '$')]
  if (!['oneOf', 'oneOfAnyCase'].includes(term[0]) || term.slice(2).some(Array.isArray))
    return [term[0], ...(term.slice(1) as Term[]).map(normalizeTerm)]
  const values = removeDuplicates(term.slice(2) as Term[])
  return [term[0], term[1]!, ...values.sort((a, b) => (a! < b! ? -1 : 1))]
}

function createSizeTerm({ minItems, maxItems }: PathFacts): Term | undefined {
  const bounds: Term[] = []
  if (minItems) bounds.push(['not', ['<', ['value'], minItems]])
  if (maxItems) bounds.push(['not', ['>', ['value'], maxItems]])
  return bounds.length > 1 ? ['and', ...bounds] : bounds[0]
}

function listReleaseConstraints(facts: SubjectFacts): [path: string, PathConstraints][] {
  const seenGroups = new Set<string>()
  return [...facts.keys()].sort().map((path) => {
    const pathFacts = facts.get(path)!
    const { accepts, replacesIf, idFormat, required, optional, hasMembers } = pathFacts
    const constraints: PathConstraints = { replacesIf, idFormat, stateVersion: pathFacts.schemaVersion || undefined }
    if (pathFacts.forceNew && /(\bscope|_id)$/.test(path)) constraints.suppressesDiff = pathFacts.suppressesDiff
    if (accepts && canEvaluateTo(accepts, false)) constraints.accepts = normalizeTerm(accepts)
    if ((required || optional) && !hasMembers && pathFacts.type !== 'map') constraints.size = createSizeTerm(pathFacts)
    for (const kind of RELATION_KINDS) {
      const otherPaths = pathFacts[kind]?.map((key) => key.replaceAll(/\.0(?=\.|$)/g, '')).filter((key) => key !== path)
      if (!otherPaths) continue
      // Each member of a group declares the group. One of them in each block is enough.
      const group = [kind, path.replace(/\w+$/, ''), ...removeDuplicates([path, ...otherPaths]).sort()].join()
      if (kind.endsWith('OneOf') ? !seenGroups.has(group) : otherPaths.length > 0)
        constraints[kind] = removeDuplicates(otherPaths).sort()
      seenGroups.add(group)
    }
    return [path, constraints]
  })
}

/** Most strings have this validator from the start, where it can never make an upgrade fail. */
function isUnchangingNonEmptyCheck({ path, periods }: ConstraintHistory, timeline: SubjectTimeline): boolean {
  const [{ range, constraint }] = periods as [ConstraintHistory['periods'][number]]
  return (
    periods.length === 1 &&
    JSON.stringify(constraint) === JSON.stringify(['not', ['==', ['value'], '']]) &&
    timeline.find(({ facts }) => facts.has(path))!.from === range.from
  )
}

export function buildConstraintHistories(subject: string, timeline: SubjectTimeline): ConstraintHistory[] {
  const histories = new Map<string, ConstraintHistory>()
  for (const [index, { from, facts }] of timeline.entries()) {
    const until = timeline[index + 1]?.from ?? UNBOUNDED_ORDINAL
    for (const [path, constraints] of listReleaseConstraints(facts)) {
      for (const kind of Object.keys(constraints) as ConstraintKind[]) {
        const constraint = constraints[kind]
        if (constraint === undefined || (!path && subject.startsWith('data.'))) continue
        const { periods } = histories.getOrInsert(`${path} ${kind}`, { subject, path, kind, periods: [] })
        const last = periods.at(-1)
        if (last?.range.until === from && JSON.stringify(last.constraint) === JSON.stringify(constraint))
          last.range.until = until
        else periods.push({ range: { from, until }, constraint })
      }
    }
  }
  return [...histories.keys()]
    .sort()
    .map((key) => histories.get(key)!)
    .filter((history) => !isUnchangingNonEmptyCheck(history, timeline))
}
