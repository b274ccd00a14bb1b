import type { GoNode } from './syntax.ts'
import type { GoScope, GoStruct, GoValue } from './values.ts'

/** What the parts of the interpreter need from each other. `createGoInterpreter` implements it. */
export interface GoInterpreter {
  /** Set while a function is explored; otherwise a branch on an unknown value is unsupported. */
  explorer?: BranchExplorer
  /** Called for each struct literal that is evaluated. */
  onStruct?: (struct: GoStruct) => void
  callDepth: number
  /** The names of struct fields whose values are never evaluated. */
  skippedFields: Set<string>
  /** Whether the value for the map key `key` is evaluated only on demand. */
  isDeferredKey(key: GoValue): boolean
  /**
   * Runs `compute` with fresh package variables. Reuses the last result for `key` instead, while every declaration that
   * it read is unchanged.
   */
  memoize<Result>(key: string | number, compute: () => Result): Result
  /** Forgets the values of package variables, which belong to one revision. */
  resetGlobals(): void
  findGlobal(directory: string, name: string): GoValue | undefined
  setGlobal(directory: string, name: string, value: GoValue): void
  evaluate(node: GoNode, scope: GoScope): GoValue
  /** Evaluates `node` where `count` values are expected, as on the right of `value, ok :=`. */
  evaluateMany(node: GoNode, scope: GoScope, count: number): GoValue[]
  /** Returns the branch to take on `condition`. `site` identifies the branch in the source. */
  decide(condition: GoValue, site?: object): boolean
}

export interface BranchExplorer {
  decide(condition: GoValue, site?: object): boolean
  /** Whether known conditions are ignored and unknown loops run once, which reaches all code but gives no exact result. */
  visitsAllCode: boolean
}
