import { isValueObject, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { isProviderBlockSubject } from '../../providers.ts'
import { createSchemaFaultEntry } from './fault-entries.ts'
import { findSchemaFaultReleaseRanges, getMaxBlockCount, SCHEMA_FAULTS, type SchemaFaultKind } from './faults.ts'
import { getSchemaChild, getSchemaHistory } from './history.ts'
import { findSchemaStepAtRelease, hasObjectType, type SchemaNode } from './model.ts'
import type { AttributePredicate } from './ranges.ts'
import type { BlockUsage, ReferenceUsage, SchemaProblem } from './usage.ts'

type UnlocatedSchemaProblem = Pick<SchemaProblem<never>, 'entry' | 'path' | 'range' | 'isCertain' | 'manual'>

const ABSENCE_FAULTS: SchemaFaultKind[] = ['unknown', 'removed', 'not-yet-added']
const WRITE_FAULTS: SchemaFaultKind[] = [...ABSENCE_FAULTS, 'read-only', 'deprecated']
const ARGUMENT_FAULTS: SchemaFaultKind[] = [...WRITE_FAULTS, 'not-an-argument']

/** The fault kinds that apply to each use of a path. */
const FAULTS_BY_USE = {
  type: [...ABSENCE_FAULTS, 'deprecated'],
  block: [...WRITE_FAULTS, 'not-a-block', 'nested-attribute'],
  jsonBlock: [...WRITE_FAULTS, 'not-a-block'],
  argument: ARGUMENT_FAULTS,
  primitive: [...ARGUMENT_FAULTS, 'needs-list', 'needs-object'],
  list: [...ARGUMENT_FAULTS, 'needs-primitive', 'needs-object'],
  object: [...ARGUMENT_FAULTS, 'needs-primitive', 'needs-list'],
  null: [...ABSENCE_FAULTS, 'not-an-argument', 'required'],
  missing: ['required'],
  read: ABSENCE_FAULTS,
  index: [...ABSENCE_FAULTS, 'set-index', 'object-index'],
  collection: [...ABSENCE_FAULTS, 'object-index'],
} satisfies Record<string, SchemaFaultKind[]>

/** How a configuration uses a path. A number is a count of static blocks. */
type PathUse = keyof typeof FAULTS_BY_USE | number

const problemsByUse = new WeakMap<SchemaNode, Map<PathUse, UnlocatedSchemaProblem[]>>()
const requiredMembersByNode = new WeakMap<SchemaNode, [string, SchemaNode][]>()

function findProblemsOfKind(
  node: SchemaNode,
  kind: SchemaFaultKind,
  test?: AttributePredicate,
): UnlocatedSchemaProblem[] {
  const ranges = findSchemaFaultReleaseRanges(node, kind, test)
  if (ranges.length === 0) return []
  const entry = createSchemaFaultEntry(node, kind)
  return ranges.map(({ range, isCertain }) => {
    const step = findSchemaStepAtRelease(node, isCertain ? range.from : range.until)
    const manual = SCHEMA_FAULTS[kind].describeManualStep(node, step?.attribute, range)
    return { entry, path: node.path, range, isCertain, manual }
  })
}

function findProblems(node: SchemaNode, use: PathUse): UnlocatedSchemaProblem[] {
  if (typeof use === 'string') return FAULTS_BY_USE[use].flatMap((kind) => findProblemsOfKind(node, kind))
  return [
    ...findProblemsOfKind(
      node,
      'too-many',
      (attribute) => hasObjectType(attribute) && use > getMaxBlockCount(attribute),
    ),
    ...findProblemsOfKind(
      node,
      'too-few',
      (attribute) => Boolean(attribute?.block) && use < (attribute?.minItems ?? 0),
    ),
  ]
}

function appendProblems<Location>(
  problems: SchemaProblem<Location>[],
  node: SchemaNode,
  use: PathUse,
  location: Location,
): void {
  let nodeProblemsByUse = problemsByUse.get(node)
  if (!nodeProblemsByUse) problemsByUse.set(node, (nodeProblemsByUse = new Map()))
  let useProblems = nodeProblemsByUse.get(use)
  if (!useProblems) nodeProblemsByUse.set(use, (useProblems = findProblems(node, use)))
  // Several times as fast as a spread, in a loop that runs for every argument.
  for (const { entry, path, range, isCertain, manual } of useProblems)
    problems.push({ entry, path, range, isCertain, manual, location })
}

function listEverRequiredMembers(node: SchemaNode): [string, SchemaNode][] {
  if (!requiredMembersByNode.has(node)) {
    const members = [...node.children].filter(([, { steps }]) => steps.some(({ attribute }) => attribute?.required))
    requiredMembersByNode.set(node, members)
  }
  return requiredMembersByNode.get(node)!
}

function isImplicitId(node: SchemaNode, name: string): boolean {
  return name === 'id' && !node.parent && !isProviderBlockSubject(node.subject)
}

function isEverNested({ steps }: SchemaNode): boolean {
  return steps.some(({ attribute }) => attribute?.nested)
}

export function getValueShape(value: Value): 'primitive' | 'list' | 'object' | undefined {
  if (value === null || value instanceof Unknown) return undefined
  return Array.isArray(value) ? 'list' : isValueObject(value) ? 'object' : 'primitive'
}

/** Checks each object in `value`, the value of a nested attribute. Terraform discards members that the schema lacks. */
function checkNestedValue<Location>(
  problems: SchemaProblem<Location>[],
  node: SchemaNode,
  value: Value,
  location: Location,
): void {
  for (const object of [value].flat().filter(isValueObject)) {
    const members = Object.entries(object)
      .filter(([name]) => node.children.has(name))
      .map(([name, member]) => ({ name, location, shape: getValueShape(member), value: member }))
    checkBlock(problems, node, { location, arguments: members, blocks: [] })
  }
}

function checkBlock<Location>(
  problems: SchemaProblem<Location>[],
  node: SchemaNode,
  usage: BlockUsage<Location>,
): void {
  for (const { name, location, shape, isNull, value } of usage.arguments) {
    if (isImplicitId(node, name)) continue
    const member = getSchemaChild(node, name)
    appendProblems(problems, member, isNull ? 'null' : (shape ?? 'argument'), location)
    if (value && isEverNested(member)) checkNestedValue(problems, member, value, location)
  }
  usage.blocks.forEach(({ name, jsonShape, usage: nestedUsage }, index) => {
    const member = getSchemaChild(node, name)
    appendProblems(problems, member, jsonShape ? 'jsonBlock' : 'block', nestedUsage.location)
    if (jsonShape && isEverNested(member)) {
      const shapeProblems = findProblemsOfKind(member, jsonShape === 'list' ? 'needs-object' : 'needs-list')
      problems.push(...shapeProblems.map((problem) => ({ ...problem, location: nestedUsage.location })))
    }
    checkBlock(problems, member, nestedUsage)
    if (usage.blocks.findLastIndex((other) => other.name === name) !== index) return
    const sameNameBlocks = usage.blocks.filter((other) => other.name === name)
    const staticCount = sameNameBlocks.filter(({ isDynamic }) => !isDynamic).length
    if (staticCount === sameNameBlocks.length) appendProblems(problems, member, staticCount, nestedUsage.location)
  })
  for (const [name, member] of listEverRequiredMembers(node)) {
    const matchesName = (item: { name: string }): boolean => item.name === name
    if (!usage.arguments.some(matchesName) && !usage.blocks.some(matchesName))
      appendProblems(problems, member, 'missing', usage.location)
  }
}

function checkReference<Location>(
  problems: SchemaProblem<Location>[],
  root: SchemaNode,
  reference: ReferenceUsage<Location>,
): void {
  let node = root
  for (const [index, name] of reference.path.entries()) {
    // Keys below a map or a string are user-defined, so the schema cannot validate them.
    if (isImplicitId(node, name) || node.children.size === 0) return
    node = getSchemaChild(node, name)
    const unindexedUse = reference.needsCollection && index === reference.path.length - 1 ? 'collection' : 'read'
    appendProblems(
      problems,
      node,
      reference.indexedSegments.includes(index) ? 'index' : unindexedUse,
      reference.location,
    )
  }
}

/** Terraform does not validate a provider block that is empty, as it may stand for one that a caller passes in. */
function isUnvalidated(subject: string, usage: BlockUsage<unknown>): boolean {
  return isProviderBlockSubject(subject) && usage.arguments.length + usage.blocks.length === 0
}

/**
 * Lists what any covered release rejects or deprecates in the block `usage` and its `references`, with release ranges.
 */
export function findSchemaProblems<Location>(
  subject: string,
  usage: BlockUsage<Location> | undefined,
  references: readonly ReferenceUsage<Location>[],
): SchemaProblem<Location>[] {
  const root = getSchemaHistory(subject)
  const problems: SchemaProblem<Location>[] = []
  if (usage && !isUnvalidated(subject, usage)) {
    appendProblems(problems, root, 'type', usage.location)
    checkBlock(problems, root, usage)
  }
  for (const reference of references) checkReference(problems, root, reference)
  return problems
}
