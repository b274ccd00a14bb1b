import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { removeDuplicates } from '../../lists.ts'
import type { AttributeAssignment } from '../../workspace/model.ts'

/** A string literal and all uses of its value. */
export interface TracedLiteral {
  kind: 'literal'
  text: string
  file: SourceFile
  expression: Expression
  isEditable: boolean
  /** The names of the azurerm arguments that receive the literal. */
  arguments: Set<string>
  comparisons: LiteralComparison[]
  /** Set if the literal has an untraced use. `caseless`: only through `lower` or `upper`. */
  otherUse?: 'caseless' | 'exact'
  /** The error message of the validation rule that contains the literal. */
  message?: AttributeAssignment
}

export interface LiteralComparison {
  sides: [AbstractValue, AbstractValue]
  isValidation: boolean
}

/** The possible string content of a value. Empty for null, numbers and booleans. */
export type AbstractValue = readonly AbstractValueVariant[]

export type AbstractValueVariant =
  | TracedLiteral
  | { kind: 'list' | 'map'; members: AbstractValue }
  | { kind: 'record'; fields: ReadonlyMap<string, AbstractValue> }
  /** A value that cannot be traced to a literal. */
  | { kind: 'opaque' }

export const OPAQUE_VALUE: AbstractValue = [{ kind: 'opaque' }]

/** Takes an array, since a file may contain more `values` than a call can have arguments. */
export const createValueUnion = (values: AbstractValue[]): AbstractValue => removeDuplicates(values.flat())

function getNestedValues(variant: AbstractValueVariant): AbstractValue {
  if (variant.kind === 'record') return createValueUnion([...variant.fields.values()])
  return variant.kind === 'list' || variant.kind === 'map' ? variant.members : []
}

export function getElementsOfAbstractValue(value: AbstractValue): AbstractValue {
  return removeDuplicates(
    value.flatMap((variant) => (variant.kind === 'opaque' ? [variant] : getNestedValues(variant))),
  )
}

/** Returns the part of `value` at the key or attribute `name`. */
export function getFieldOfAbstractValue(value: AbstractValue, name: string): AbstractValue {
  return removeDuplicates(
    value.flatMap((variant) =>
      variant.kind === 'record' ? (variant.fields.get(name) ?? []) : getElementsOfAbstractValue([variant]),
    ),
  )
}

/** A set's keys are its members, and sets are not distinguished from lists here, so list members count as keys. */
export function getKeysOfAbstractValue(value: AbstractValue): AbstractValue {
  return createValueUnion([
    OPAQUE_VALUE,
    getElementsOfAbstractValue(value.filter(({ kind }) => kind === 'list')).filter(isTracedLiteral),
  ])
}

export const isTracedLiteral = (variant: AbstractValueVariant): variant is TracedLiteral => variant.kind === 'literal'

/** Returns the variants of `value` and, recursively, of its members and fields. */
export function listNestedVariants(value: AbstractValue): AbstractValueVariant[] {
  const variants = new Set(value)
  for (const variant of variants) for (const nestedVariant of getNestedValues(variant)) variants.add(nestedVariant)
  return [...variants]
}

/** Records an untraced use on every literal in `value`, and returns the opaque result of that use. */
export function markUntracedUse(value: AbstractValue, useKind: 'caseless' | 'exact' = 'exact'): AbstractValue {
  for (const literal of listNestedVariants(value).filter(isTracedLiteral))
    if (literal.otherUse !== 'exact') literal.otherUse = useKind
  return OPAQUE_VALUE
}
