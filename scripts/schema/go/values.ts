import {
  applyTermOperator,
  type Term,
  type TermOperator,
  type TermValue,
} from '../../../src/matrix/schema/constraints/term.ts'
import type { GoDeclaration, GoFile } from './packages.ts'
import type { GoNode } from './syntax.ts'

/** A value that depends on the input of the function being explored. */
export class SymbolicValue {
  readonly term: Term

  constructor(term: Term) {
    this.term = term
  }
}

/** The result of anything that the interpreter cannot evaluate. */
export const OPAQUE = new SymbolicValue(null)

/** An unknown string that is not empty. */
export const NON_EMPTY_NAME = new SymbolicValue(null)

/** A type expression, with the scope that resolves its names. `name` is set for a declared type. */
export class GoType {
  readonly node: GoNode
  readonly scope: GoScope
  readonly name?: string

  constructor(node: GoNode, scope: GoScope, name?: string) {
    this.node = node
    this.scope = scope
    this.name = name
  }
}

/** A struct or a pointer to one. Fields that are not in `fields` have their zero value, or are unknown if `isOpaque`. */
export class GoStruct {
  readonly fields: Map<string, GoValue>
  readonly type?: GoType
  isOpaque: boolean

  constructor(fields: Record<string, GoValue> = {}, type?: GoType) {
    this.fields = new Map(Object.entries(fields))
    this.type = type
    this.isOpaque = !type
  }
}

/** The results of a function that has several. */
export class GoTuple {
  readonly members: GoValue[]

  constructor(...members: GoValue[]) {
    this.members = members
  }
}

/** A value that is computed on demand. `key` identifies the computation. */
export class DeferredValue {
  readonly key: string
  readonly evaluate: () => GoValue

  constructor(key: string, evaluate: () => GoValue) {
    this.key = key
    this.evaluate = evaluate
  }
}

/** `declaration` is set for a function that is declared at the top level of a package. */
export type GoFunction = ((...args: GoValue[]) => GoValue) & { declaration?: GoDeclaration }

/** Pointers are represented by what they point to, and nil by null. */
export type GoValue =
  | string
  | number
  | boolean
  | null
  | GoValue[]
  | Map<GoValue, GoValue>
  | GoFunction
  | GoStruct
  | GoTuple
  | GoType
  | SymbolicValue
  | DeferredValue

export class GoScope {
  readonly file: GoFile
  private readonly parent?: GoScope
  private variables?: Map<string, GoValue>

  constructor(file: GoFile, parent?: GoScope) {
    this.file = file
    this.parent = parent
  }

  createChild(): GoScope {
    return new GoScope(this.file, this)
  }

  define(name: string, value: GoValue): void {
    ;(this.variables ??= new Map()).set(name, value)
  }

  findOwner(name: string): Map<string, GoValue> | undefined {
    return this.variables?.has(name) ? this.variables : this.parent?.findOwner(name)
  }
}

/** Thrown where execution cannot continue without a value that is unknown. Not an Error, whose stack trace is slow. */
export class UnsupportedCode {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

/** Returns the result of `evaluate`, or `fallback` if it reaches unsupported code. */
export function catchUnsupported<Result>(evaluate: () => Result, fallback: Result): Result {
  try {
    return evaluate()
  } catch (error) {
    if (error instanceof UnsupportedCode) return fallback
    throw error
  }
}

export function isPrimitive(value: GoValue | undefined): value is string | number | boolean {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
}

export function toTerm(value: GoValue | undefined): Term {
  if (value instanceof SymbolicValue) return value.term
  return isPrimitive(value) ? value : null
}

/** Applies `operator` to known `operands`, or else returns the symbolic value of doing so. */
export function applyOperator(operator: TermOperator, ...operands: (GoValue | undefined)[]): GoValue {
  if (operands.every(isPrimitive)) return applyTermOperator(operator, operands as TermValue[]) ?? OPAQUE
  const terms = operands.map(toTerm)
  return terms.includes(null) ? OPAQUE : new SymbolicValue([operator, ...terms])
}

/** Returns the first `count` results of a call. */
export function unpackResults(value: GoValue, count: number): GoValue[] {
  if (value instanceof GoTuple) return value.members
  return count === 1 ? [value] : Array<GoValue>(count).fill(OPAQUE)
}
