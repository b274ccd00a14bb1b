import { removeDuplicates } from '../../../src/lists.ts'
import {
  findSchemaStepAtRelease,
  hasObjectType,
  isReadOnlyAttribute,
  type SchemaAttribute,
  type SchemaNode,
  type SchemaHistoryStep,
} from '../../../src/matrix/schema/model.ts'
import { printSchemaAttribute } from '../../../src/matrix/schema/tsv-format.ts'
import { isProviderBlockSubject } from '../../../src/providers.ts'
import type { ReleaseOrdinal } from '../../../src/versions/ordinal.ts'
import type { PathFacts } from './facts.ts'
import type { SubjectTimeline } from './timeline.ts'

/** Returns the recorded declaration of `node` that has the type in `facts` and is nearest to `release`. */
function selectDeclaration(node: SchemaNode, facts: PathFacts, release: ReleaseOrdinal): SchemaAttribute {
  const index = Math.max(
    0,
    node.steps.findLastIndex(({ from }) => from <= release),
  )
  const declarations = [...node.steps.slice(index), ...node.steps.slice(0, index).reverse()].flatMap(
    ({ attribute }) => attribute ?? [],
  )
  const hasSameType = (attribute: SchemaAttribute): boolean =>
    attribute.type.startsWith(facts.type ?? '') && hasObjectType(attribute) === Boolean(facts.hasMembers)
  // A read-only list of objects is an attribute, and becomes a block once it can be set.
  const hasSameSyntax = (attribute: SchemaAttribute): boolean =>
    !facts.hasMembers || isReadOnlyAttribute(attribute) === !(facts.required || facts.optional)
  return (
    declarations.find((attribute) => hasSameType(attribute) && hasSameSyntax(attribute)) ??
    declarations.find(hasSameType) ??
    declarations[0]!
  )
}

function mergeFacts(node: SchemaNode, facts: PathFacts, release: ReleaseOrdinal): SchemaAttribute {
  const declaration = selectDeclaration(node, facts, release)
  const recorded = findSchemaStepAtRelease(node, release)?.attribute
  const attribute = { ...declaration, deprecated: recorded?.deprecated }
  if (!node.path) return attribute
  const { required, optional, computed, forceNew, maxItems } = facts
  // A default from the environment is not recorded, and makes a required argument optional.
  if (facts.default === null) return { ...attribute, forceNew }
  if (!attribute.unsteady) attribute.default = facts.default
  if (isProviderBlockSubject(node.subject)) return attribute
  const minItems = !attribute.block ? facts.minItems : required ? (facts.minItems ?? 1) : undefined
  return { ...attribute, required, optional, computed, forceNew, minItems, maxItems }
}

/** A build shows no default, so one that `earlierSteps` have may still exist. */
function withUnknownDefault(
  attribute: SchemaAttribute | undefined,
  earlierSteps: SchemaHistoryStep[],
): SchemaAttribute | undefined {
  const hadDefault = earlierSteps.some((step) => step.attribute?.default !== undefined)
  return attribute && hadDefault && attribute.default === undefined && !attribute.computed
    ? { ...attribute, unsteady: true }
    : attribute
}

function isPresent(node: SchemaNode | undefined, release: ReleaseOrdinal): boolean {
  return !node || (Boolean(findSchemaStepAtRelease(node, release)?.attribute) && isPresent(node.parent, release))
}

function listChangeReleases(node: SchemaNode | undefined): ReleaseOrdinal[] {
  return node ? [...node.steps.map(({ from }) => from), ...listChangeReleases(node.parent)] : []
}

/**
 * Rewrites the steps of `node` and its descendants from `timeline`, which dates each change exactly and has the
 * defaults and `forceNew` of every release. A path that the source never shows keeps its steps.
 */
export function refineSchemaHistory(node: SchemaNode, timeline: SubjectTimeline, oldest: ReleaseOrdinal): void {
  if (!timeline.some(({ facts }) => facts.has(node.path))) return
  const releases = removeDuplicates([oldest, ...timeline.map(({ from }) => from), ...listChangeReleases(node)])
    .filter((release) => release >= oldest && isPresent(node.parent, release))
    .sort((a, b) => a - b)
  const steps: SchemaHistoryStep[] = []
  for (const release of releases) {
    const subjectFacts = timeline.findLast(({ from }) => from <= release)?.facts
    const facts = subjectFacts?.get(node.path)
    const isUnknown = !facts && subjectFacts?.values().some(({ isIncomplete }) => isIncomplete)
    const attribute = isUnknown
      ? withUnknownDefault(findSchemaStepAtRelease(node, release)?.attribute, steps)
      : facts && mergeFacts(node, facts, release)
    if (printSchemaAttribute(attribute) === printSchemaAttribute(steps.at(-1)?.attribute)) continue
    const from = release === releases[0] ? 0 : release
    steps.push({ earliest: from, from, attribute })
  }
  if (steps.length > 0) node.steps = steps
  for (const child of node.children.values()) refineSchemaHistory(child, timeline, oldest)
}
