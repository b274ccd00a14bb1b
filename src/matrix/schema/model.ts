import { type ReleaseOrdinal } from '../../versions/ordinal.ts'

/** An argument, a read-only attribute, a nested block or a whole type, as one release declares it. */
export interface SchemaAttribute {
  /** In Terraform's notation, with members left out: `string`, `map(string)`, `set(object)`, `object`. */
  type: string
  /** True if only block syntax is accepted. An argument that is a list or set of objects accepts both syntaxes. */
  block?: boolean
  /** True if only argument syntax is accepted, although the value is an object or a collection of objects. */
  nested?: boolean
  required?: boolean
  optional?: boolean
  computed?: boolean
  sensitive?: boolean
  deprecated?: boolean
  forceNew?: boolean
  /** True if the default depends on the environment that generated the schema file, so `default` is not recorded. */
  unsteady?: boolean
  minItems?: number
  maxItems?: number
  default?: string | number | boolean
}

/** A schema change made in one of the releases from `earliest` to `from`. An undefined `attribute` means a removal. */
export interface SchemaHistoryStep {
  earliest: ReleaseOrdinal
  from: ReleaseOrdinal
  attribute?: SchemaAttribute
}

/**
 * The schema history of one path. `steps` apply only while `parent` exists; a step with `from` 0 dates from the
 * parent's addition.
 */
export interface SchemaNode {
  subject: string
  /** Dotted; empty for the subject itself. */
  path: string
  parent?: SchemaNode
  steps: SchemaHistoryStep[]
  children: Map<string, SchemaNode>
}

/** The releases whose schemas the history was made from, oldest first. */
export interface SchemaSourceReleases {
  builds: string[]
  files: string[]
  /** By version, the reason for which that release's schema file was excluded. */
  distrusted: Record<string, string>
  /** The tags of the provider's repository whose Go source was read. */
  tags?: { oldest: string; newest: string; count: number }
  /** By resource type, the first release whose Go source does not show it, so that `forceNew` is not known. */
  unread?: Record<string, string>
}

export function createSubjectNode(subject: string): SchemaNode {
  return { subject, path: '', steps: [], children: new Map() }
}

/** Creates a node with no steps. Does not add it to `parent.children`. */
export function createChildNode(parent: SchemaNode, name: string): SchemaNode {
  const path = parent.path ? `${parent.path}.${name}` : name
  return { subject: parent.subject, path, parent, steps: [], children: new Map() }
}

export function flattenSchemaTree(node: SchemaNode): SchemaNode[] {
  return [node, ...[...node.children.values()].flatMap(flattenSchemaTree)]
}

export function findSchemaStepAtRelease(node: SchemaNode, release: ReleaseOrdinal): SchemaHistoryStep | undefined {
  return node.steps.findLast((step) => step.from <= release)
}

export function hasObjectType(attribute: SchemaAttribute | undefined): boolean {
  return attribute?.type.includes('object') ?? false
}

export function isReadOnlyAttribute(attribute: SchemaAttribute): boolean {
  return attribute.computed === true && !attribute.optional && !attribute.required
}
