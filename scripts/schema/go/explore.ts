import type { Term } from '../../../src/matrix/schema/constraints/term.ts'
import type { BranchExplorer, GoInterpreter } from './interpreter.ts'
import { createConditionalTerm, hasOperator } from './simplify.ts'
import { catchUnsupported, toTerm } from './values.ts'

const MAX_PATHS = 400

function runWithExplorer(interpreter: GoInterpreter, explorer: BranchExplorer, run: () => Term): Term {
  interpreter.explorer = explorer
  try {
    return catchUnsupported(run, null)
  } finally {
    interpreter.explorer = undefined
  }
}

/** Returns the result of `run` as a term over its symbolic inputs, by running it once for each path through it. */
export function exploreAllPaths(interpreter: GoInterpreter, run: () => Term): Term {
  let pathCount = 0

  /** Takes the branches in `prefix`, and then every true branch. */
  function explorePath(prefix: boolean[]): Term {
    if (++pathCount > MAX_PATHS) return null
    const conditions: Term[] = []
    const outcomesByCondition = new Map<string, boolean>()
    const literalsByTerm = new Map<string, Term | undefined>()
    const decideTerm = (term: Term): boolean => {
      if (hasOperator(term, 'not')) return !decideTerm(term[1]!)
      const takeBranch = (): boolean => prefix[conditions.push(term) - 1] ?? true
      if (term === null) return takeBranch()
      const comparedTerm = hasOperator(term, '==') && !Array.isArray(term[2]) && JSON.stringify(term[1])
      if (comparedTerm && literalsByTerm.has(comparedTerm)) return literalsByTerm.get(comparedTerm) === term[2]
      const outcome = outcomesByCondition.getOrInsertComputed(JSON.stringify(term), takeBranch)
      if (comparedTerm && outcome) literalsByTerm.set(comparedTerm, term[2])
      return outcome
    }
    const explorer: BranchExplorer = { visitsAllCode: false, decide: (value) => decideTerm(toTerm(value)) }
    let result = runWithExplorer(interpreter, explorer, run)
    for (let index = conditions.length - 1; index >= prefix.length; index--) {
      const otherPath = [...prefix, ...Array<boolean>(index - prefix.length).fill(true), false]
      result = createConditionalTerm(conditions[index]!, result, explorePath(otherPath))
    }
    return result
  }

  return explorePath([])
}

/** Runs `run` until each branch that it reaches has gone both ways. The number of runs is linear in the branches. */
export function visitAllBranches(interpreter: GoInterpreter, run: () => void): void {
  const visitedSites = new Set<object>()
  const pendingPaths: boolean[][] = [[]]
  for (const prefix of pendingPaths) {
    const path: boolean[] = []
    const decide: BranchExplorer['decide'] = (_, site) => {
      // A modeled function has no branch in the source.
      if (!site) return true
      if (!visitedSites.has(site)) pendingPaths.push([...path, true])
      visitedSites.add(site)
      // The false branch comes first, since the true one often returns an error.
      path.push(prefix[path.length] ?? false)
      return path.at(-1)!
    }
    runWithExplorer(interpreter, { visitsAllCode: true, decide }, () => (run(), null))
  }
}
