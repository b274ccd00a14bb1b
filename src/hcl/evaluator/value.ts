import type { Expression } from '../syntax.ts'

/** The reason why a value is unknown. */
export interface UnknownCause {
  /**
   * `variable`: a root variable has no value. `computed`: a provider computes the attribute. `state`: no state is
   * available for it. `outside`: it is in neither configuration nor state. `unsupported`: the expression cannot be
   * evaluated here, or is an error.
   */
  kind: 'variable' | 'computed' | 'state' | 'outside' | 'unsupported'
  /** A reference such as `var.encrypt` or `data.http.office.body`. Never contains a value. */
  name: string
}

export class Unknown {
  readonly causes: readonly UnknownCause[]
  readonly facts: {
    isNotNull?: boolean
    isNotEmpty?: boolean
    oneOf?: readonly PrimitiveValue[]
    /** The value before its conversion to a type that is unknown. */
    unconverted?: Value[]
  }

  constructor(
    causes: readonly UnknownCause[],
    facts: {
      isNotNull?: boolean
      isNotEmpty?: boolean
      oneOf?: readonly PrimitiveValue[]
      /** The value before its conversion to a type that is unknown. */
      unconverted?: Value[]
    } = {},
  ) {
    this.causes = causes
    this.facts = facts
  }
}

export type PrimitiveValue = string | number | boolean | null

/** A Terraform set: its members are distinct and sorted in Terraform's iteration order, and each is its own key. */
export class ValueSet extends Array<Value> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array
  }
}

/** Maps and objects are both plain objects, so parsed JSON is a value. Collections may hold unknowns. */
export type Value = PrimitiveValue | Unknown | Value[] | ValueObject

export interface ValueObject {
  [key: string]: Value
}

export interface Scope {
  /**
   * Resolves a reference that starts with `root`. Returns its `value`, and in `used` the number of `names` consumed.
   * `var.a.b` is passed as `('var', ['a', 'b'])`, so that a scope can evaluate only the requested part.
   */
  resolve(root: string, names: readonly string[]): { value: Value; used: number }
  /** Calls a function that is not a pure built-in. Returns undefined if the scope does not provide `name`. */
  call?(name: string, args: Value[], expression: Expression): Value | undefined
  /** Returns the declared type of `root` or `root.name`, which a null or unknown value does not store. */
  resolveType?(root: string, name?: string): ValueType | undefined
  /** If true, collections with equal contents are equal regardless of their types. */
  comparesByContent?: boolean
}

export function isValueObject(value: Value | undefined): value is ValueObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Unknown)
}

/**
 * Whether `value` is an object that has an attribute for every name, such as a resource, whose attributes only the
 * provider can enumerate. Enumerating or copying such an object loses attributes.
 */
export function isOpenObject(value: Value): boolean {
  return isValueObject(value) && Object.hasOwn(value, '\0')
}

export type ValueType =
  /** `any` is Terraform's dynamic type, as of a literal null. `isUnknown` marks a type that only Terraform knows. */
  | { kind: 'any' | 'string' | 'number' | 'bool'; isUnknown?: true }
  | { kind: 'list' | 'set' | 'map'; element: ValueType }
  | { kind: 'tuple'; elements: ValueType[] }
  | { kind: 'object'; attributes: Map<string, AttributeType> }

export interface AttributeType {
  type: ValueType
  /** Present if the attribute is optional; null if it has no default. */
  fallback?: Value
}
