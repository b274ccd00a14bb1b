import { formatVersion, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import {
  findSchemaStepAtRelease,
  hasObjectType,
  isReadOnlyAttribute,
  type SchemaAttribute,
  type SchemaNode,
} from './model.ts'
import { type AttributePredicate, findMatchingReleaseRanges, type MatchedReleaseRange } from './ranges.ts'
import { describeRemovalMigration } from './successors.ts'

/** One reason for which a provider schema rejects or deprecates a configuration. */
interface SchemaFault {
  /** True for the declarations that reject the use. */
  test: AttributePredicate
  formatTitle(type: string, path: string): string
  /** `attribute` is the declaration of `node` in the first release that rejects the use. */
  describeManualStep(node: SchemaNode, attribute: SchemaAttribute | undefined, range: ReleaseRange): string
}

const isAbsent: AttributePredicate = (attribute) => !attribute

function createDeclaredPredicate(predicate: (attribute: SchemaAttribute) => boolean | undefined): AttributePredicate {
  return (attribute) => attribute !== undefined && Boolean(predicate(attribute))
}

function createTypePredicate(typePattern: RegExp): AttributePredicate {
  return createDeclaredPredicate(
    (attribute) => !attribute.block && !isReadOnlyAttribute(attribute) && typePattern.test(attribute.type),
  )
}

function describeReintroduction({ path, steps }: SchemaNode, range: ReleaseRange): string | undefined {
  const step = steps.find(({ from, attribute }) => from > range.from && attribute && !isReadOnlyAttribute(attribute))
  return step && `Use ${formatVersion(step.from)} or later, which has ${path || 'this type'} again.`
}

export const SCHEMA_FAULTS = {
  unknown: {
    test: isAbsent,
    formatTitle: (type, path) => (path ? `No release of ${type} has ${path}` : `No release has ${type}`),
    describeManualStep: () => 'Check the spelling, and whether it needs a release newer than the matrix.',
  },
  removed: {
    test: isAbsent,
    formatTitle: (type, path) => (path ? `${type} no longer has ${path}` : `${type} is removed`),
    describeManualStep: (node, _, range) =>
      describeReintroduction(node, range) ??
      describeRemovalMigration(node, node.steps.find(({ attribute }) => !attribute)!.earliest),
  },
  'not-yet-added': {
    test: isAbsent,
    formatTitle: (type, path) => (path ? `${type} does not have ${path} yet` : `${type} does not exist yet`),
    describeManualStep: ({ path, steps }) =>
      `Use ${formatVersion(steps[0]!.from)} or later, or do without ${path || '{address}'}.`,
  },
  'read-only': {
    test: createDeclaredPredicate(isReadOnlyAttribute),
    formatTitle: (type, path) => `${path} of ${type} can be read but not set`,
    describeManualStep: ({ path }) =>
      `Delete ${path} from {address}. If another resource now manages that setting, move it there.`,
  },
  required: {
    test: createDeclaredPredicate(({ required }) => required),
    formatTitle: (type, path) => `${type} requires ${path}`,
    describeManualStep: ({ path }) => `Add ${path} to {address}, with the value that is deployed.`,
  },
  'not-a-block': {
    test: createDeclaredPredicate((attribute) => !hasObjectType(attribute) && !isReadOnlyAttribute(attribute)),
    formatTitle: (type, path) => `${path} of ${type} is an argument, not a block`,
    describeManualStep: ({ path }, attribute) =>
      `Write ${path} in {address} with an equals sign, as a ${attribute?.type ?? 'value'}.`,
  },
  'nested-attribute': {
    test: createDeclaredPredicate(({ nested }) => nested),
    formatTitle: (type, path) => `${path} of ${type} is a nested attribute, not a block`,
    describeManualStep: ({ path }, attribute) =>
      `Write ${path} in {address} with an equals sign, as ${attribute?.type === 'object' ? 'an object' : 'a list of objects'}.`,
  },
  'not-an-argument': {
    test: createDeclaredPredicate(({ block }) => block),
    formatTitle: (type, path) => `${path} of ${type} is a block, not an argument`,
    describeManualStep: ({ path }) =>
      `Write ${path} in {address} as a block, or as a dynamic block if it comes from a list.`,
  },
  'needs-primitive': {
    test: createTypePredicate(/^(string|number|bool)/),
    formatTitle: (type, path) => `${path} of ${type} takes a single value`,
    describeManualStep: ({ path }, attribute) => `Give ${path} in {address} one ${attribute?.type ?? 'value'}.`,
  },
  'needs-list': {
    test: createTypePredicate(/^(list|set)/),
    formatTitle: (type, path) => `${path} of ${type} takes a list`,
    describeManualStep: ({ path }) => `Give ${path} in {address} a list.`,
  },
  'needs-object': {
    test: createTypePredicate(/^(map|object)/),
    formatTitle: (type, path) => `${path} of ${type} takes a map`,
    describeManualStep: ({ path }) => `Give ${path} in {address} a map.`,
  },
  'too-many': {
    test: createDeclaredPredicate((attribute) => hasObjectType(attribute) && getMaxBlockCount(attribute) < Infinity),
    formatTitle: (type, path) => `${type} limits the number of ${path} blocks`,
    describeManualStep: ({ path }, attribute) =>
      `Keep at most ${getMaxBlockCount(attribute)} of the ${path} blocks in {address}.`,
  },
  'too-few': {
    test: createDeclaredPredicate(({ block, minItems = 0 }) => block && minItems > 1),
    formatTitle: (type, path) => `${type} needs several ${path} blocks`,
    describeManualStep: ({ path }, attribute) =>
      `Write at least ${attribute?.minItems ?? 2} ${path} blocks in {address}.`,
  },
  'set-index': {
    test: createDeclaredPredicate(({ type }) => type.startsWith('set')),
    formatTitle: (type, path) => `${path} of ${type} is a set, which cannot be indexed`,
    describeManualStep: ({ path }) =>
      `Pick the member of ${path} with one() or a for expression. tolist() may change the order.`,
  },
  'object-index': {
    test: createDeclaredPredicate(({ type, nested }) => nested && type === 'object'),
    formatTitle: (type, path) => `${path} of ${type} is an object, not a list`,
    describeManualStep: ({ path }) => `Read the attributes of ${path} without an index.`,
  },
  deprecated: {
    test: createDeclaredPredicate(({ deprecated }) => deprecated),
    formatTitle: (type, path) => `${path ? `${path} of ${type}` : type} is deprecated`,
    describeManualStep: ({ path }) =>
      `Move off ${path || '{address}'} before the next major; terraform validate names its replacement.`,
  },
} satisfies Record<string, SchemaFault>

export type SchemaFaultKind = keyof typeof SCHEMA_FAULTS

export function getMaxBlockCount(attribute: SchemaAttribute | undefined): number {
  return attribute?.type === 'object' ? 1 : (attribute?.maxItems ?? Infinity)
}

function classifyAbsence(node: SchemaNode, release: ReleaseOrdinal): SchemaFaultKind {
  if (node.steps.length === 0) return 'unknown'
  return findSchemaStepAtRelease(node, release) ? 'removed' : 'not-yet-added'
}

/** Returns the release ranges in which `node` has the fault `kind`. `predicate` narrows the fault to a specific use. */
export function findSchemaFaultReleaseRanges(
  node: SchemaNode,
  kind: SchemaFaultKind,
  predicate = SCHEMA_FAULTS[kind].test,
): MatchedReleaseRange[] {
  const ranges = findMatchingReleaseRanges(node, predicate)
  if (predicate !== isAbsent) return ranges
  // Between a removal's `earliest` and `from`, the current step is still the one that declares the path.
  return ranges.filter(({ range }) => classifyAbsence(node, range.from) === kind)
}
