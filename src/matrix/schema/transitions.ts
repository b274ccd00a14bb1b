import { type ReleaseRange, UNBOUNDED_ORDINAL } from '../../versions/ordinal.ts'
import type { MatrixEntry } from '../entries/model.ts'
import { createMatrixEntryFromSchemaChange, formatChangeRelease, formatSchemaSubjectName } from './create-entry.ts'
import { isReadOnlyAttribute, type SchemaAttribute, type SchemaNode, type SchemaHistoryStep } from './model.ts'

type TransitionKind = 'default' | 'no-longer-computed' | 'forces-replacement' | 'retyped'

/** A schema change that affects upgrades across `step`, although the configuration may stay valid. */
export interface SchemaTransition {
  kind: TransitionKind
  node: SchemaNode
  step: SchemaHistoryStep
  before: SchemaAttribute
  after: SchemaAttribute
  /** The target releases in which the change is in effect. */
  range: ReleaseRange
}

/** Returns the value that the provider uses for an omitted, non-computed argument; undefined for an empty value. */
export function getEffectiveDefault({ default: value, type }: SchemaAttribute): SchemaAttribute['default'] {
  return type === 'bool' ? String(value) === 'true' : value || undefined
}

/** Ignores differences of case and quoting, and between "None" and no default, which Azure treats as equal. */
function haveSameDefault(a: SchemaAttribute, b: SchemaAttribute): boolean {
  const [first, second] = [a, b].map((attribute) => String(getEffectiveDefault(attribute) ?? 'none').toLowerCase())
  return first === second
}

function classifyTransition(before: SchemaAttribute, after: SchemaAttribute): TransitionKind[] {
  const kinds: TransitionKind[] = before.type === after.type ? [] : ['retyped']
  if (isReadOnlyAttribute(after)) return kinds
  if (after.forceNew && !before.forceNew && !isReadOnlyAttribute(before)) kinds.push('forces-replacement')
  if (before.required || after.required || after.computed || after.unsteady) return kinds
  if (before.computed) return [...kinds, 'no-longer-computed']
  return before.type === after.type && !haveSameDefault(before, after) ? [...kinds, 'default'] : kinds
}

function isRevertedBy(
  laterAttribute: SchemaAttribute | undefined,
  kind: TransitionKind,
  before: SchemaAttribute,
): boolean {
  if (!laterAttribute) return false
  if (kind === 'retyped') return laterAttribute.type === before.type
  if (kind === 'forces-replacement') return !laterAttribute.forceNew
  return (
    Boolean(laterAttribute.computed) ||
    (kind === 'default' && !laterAttribute.required && haveSameDefault(laterAttribute, before))
  )
}

export function listSchemaTransitions(node: SchemaNode): SchemaTransition[] {
  return node.steps.flatMap((step, index) => {
    const [before, after] = [node.steps[index - 1]?.attribute, step.attribute]
    if (!before || !after) return []
    return classifyTransition(before, after).map((kind) => {
      const revertingStep = node.steps.slice(index + 1).find(({ attribute }) => isRevertedBy(attribute, kind, before))
      return {
        kind,
        node,
        step,
        before,
        after,
        range: { from: step.from, until: revertingStep?.from ?? UNBOUNDED_ORDINAL },
      }
    })
  })
}

/** Returns whether the default changes between two non-empty values, so that the old one can be set explicitly. */
export function changesDefaultValue({ kind, before, after }: SchemaTransition): boolean {
  return kind === 'default' && getEffectiveDefault(before) !== undefined && getEffectiveDefault(after) !== undefined
}

/**
 * Returns whether the default is removed. Providers do that where Azure sometimes rejects it, so setting it is unsafe.
 */
export function removesDefaultValue({ kind, after }: SchemaTransition): boolean {
  return kind === 'default' && getEffectiveDefault(after) === undefined
}

function describeTransition(transition: SchemaTransition): Pick<MatrixEntry, 'title' | 'class' | 'effect'> {
  const { kind, node, before, after } = transition
  const name = `${node.path} of ${formatSchemaSubjectName(node.subject)}`
  const effect = after.forceNew ? 'replace' : 'silent-change'
  const [oldDefault, newDefault] = [before, after].map(
    (attribute) => JSON.stringify(getEffectiveDefault(attribute)) ?? 'none',
  )
  if (kind === 'retyped') {
    return { title: `${name} changes from ${before.type} to ${after.type}`, class: 'advice', effect: 'wrong-output' }
  }
  if (kind === 'forces-replacement') {
    return { title: `A later change to ${name} replaces the resource`, class: 'advice', effect: 'replace' }
  }
  if (kind === 'no-longer-computed') {
    return { title: `Left out, ${name} no longer keeps its deployed value`, class: 'blocks-with-state', effect }
  }
  const title = `The default for ${name} goes from ${oldDefault} to ${newDefault}`
  if (removesDefaultValue(transition)) return { title, class: after.forceNew ? 'blocks' : 'advice', effect }
  return { title, class: changesDefaultValue(transition) ? 'blocks' : 'blocks-with-state', effect }
}

export function createSchemaTransitionEntry(transition: SchemaTransition): MatrixEntry {
  const { kind, node, step, range } = transition
  return createMatrixEntryFromSchemaChange(node, { kind, release: step.from }, [range], [step.from], {
    ...describeTransition(transition),
    kind: 'change',
    detail: `The provider's schema shows this change ${formatChangeRelease(step)}.`,
  })
}
