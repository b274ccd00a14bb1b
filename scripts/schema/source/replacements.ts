import type { Term } from '../../../src/matrix/schema/constraints/term.ts'
import { exploreAllPaths, visitAllBranches } from '../go/explore.ts'
import type { GoInterpreter } from '../go/interpreter.ts'
import { createConditionalTerm } from '../go/simplify.ts'
import {
  type GoFunction,
  GoStruct,
  GoTuple,
  type GoValue,
  NON_EMPTY_NAME,
  OPAQUE,
  SymbolicValue,
} from '../go/values.ts'

function listDiffFunctions(customizeDiff: GoValue): GoFunction[] {
  if (Array.isArray(customizeDiff)) return customizeDiff.flatMap(listDiffFunctions)
  return typeof customizeDiff === 'function' ? [customizeDiff] : []
}

/** Runs `customizeDiff` on a change of `changedKey` from `old` to `new`, and adds the keys that it forces to `forcedKeys`. */
function runDiffFunction(customizeDiff: GoFunction, forcedKeys: Set<GoValue>, changedKey?: string): void {
  const [oldValue, newValue] = [new SymbolicValue(['old']), new SymbolicValue(['new'])]
  const diff = new GoStruct({
    ForceNew: (key) => (forcedKeys.add(key), null),
    Id: () => NON_EMPTY_NAME,
    HasChange: (key) => key === changedKey || OPAQUE,
    Get: (key) => (key === changedKey ? newValue : OPAQUE),
    GetChange: (key) => (key === changedKey ? new GoTuple(oldValue, newValue) : OPAQUE),
  })
  // Version 1 of the plugin SDK passes no context, so `diff` stands in for both of the first two arguments.
  customizeDiff(diff, diff, OPAQUE)
}

/** Returns, by key, when a change from `old` to `new` makes `customizeDiff` replace the resource. */
export function findReplacementConditions(interpreter: GoInterpreter, customizeDiff: GoValue): Map<string, Term> {
  const conditions = new Map<string, Term>()
  for (const diffFunction of listDiffFunctions(customizeDiff)) {
    const keys = new Set<GoValue>()
    visitAllBranches(interpreter, () => runDiffFunction(diffFunction, keys))
    for (const key of keys) {
      if (typeof key !== 'string') continue
      const condition = exploreAllPaths(interpreter, () => {
        const forcedKeys = new Set<GoValue>()
        runDiffFunction(diffFunction, forcedKeys, key)
        return forcedKeys.has(key)
      })
      conditions.set(key, createConditionalTerm(condition, true, conditions.has(key) ? conditions.get(key)! : false))
    }
  }
  return conditions
}
