import type { Expression } from '../../hcl/syntax.ts'
import { getLiteralString, walkExpression } from '../../hcl/walk.ts'
import type { MatrixRule } from './model.ts'

/** Returns the source path of each of `edits`. */
export function listEditedPaths({ edits }: MatrixRule): string[] {
  return edits.map((edit) => ('path' in edit ? edit.path : edit.from))
}

/** Returns the paths that `when` and `editIf` reference, as in `config.PATH`. */
export function listConditionPaths({ when, editIf }: MatrixRule): string[] {
  const paths: string[] = []
  for (const condition of [when, editIf]) {
    if (condition)
      walkExpression(condition.expression, (expression) => void paths.push(...listReferencedPaths(expression)))
  }
  return paths
}

/** Returns the paths whose planned change `rule` predicts: those that it edits, and those it tests with `ignored`. */
export function listPlannedPaths(rule: MatrixRule): string[] {
  const paths = listEditedPaths(rule)
  if (rule.when)
    walkExpression(rule.when.expression, (expression) => {
      const reference = parsePathReference(expression)
      if (reference?.root === 'ignored') paths.push(reference.path.join('.'))
    })
  return paths
}

/** Returns the string literals in `when`. */
export function listConditionLiterals({ when }: MatrixRule): string[] {
  const literals: string[] = []
  if (when) walkExpression(when.expression, (expression) => void literals.push(getLiteralString(expression) ?? ''))
  return literals.filter(Boolean)
}

/** Returns whether the dotted `path` equals `ancestorPath` or is nested in it. */
export function isSameOrDescendantPath(path: string, ancestorPath: string): boolean {
  return path.startsWith(ancestorPath) && (path.length === ancestorPath.length || path[ancestorPath.length] === '.')
}

/** The names in a condition that an argument path follows, as in `config.a.b`. */
export const PATH_ROOTS = [
  'config',
  'stateless',
  'written',
  'state',
  'ignored',
  'read',
  'readers',
  'replacesReaders',
  'source',
  'origin',
  'text',
]

/** Splits a reference such as `config.a.b`. `isPlain` is false if it also has an index or a splat, which `path` omits. */
export function parsePathReference(
  expression: Expression | undefined,
): { root: string; path: string[]; isPlain: boolean } | undefined {
  if (expression?.kind !== 'traversal' || expression.source.kind !== 'variable') return undefined
  const path = expression.steps.flatMap((step) => (step.kind === 'attribute' ? step.name : []))
  return { root: expression.source.name, path, isPlain: path.length === expression.steps.length }
}

function listReferencedPaths(expression: Expression): string[] {
  const reference = parsePathReference(expression)
  return reference && PATH_ROOTS.includes(reference.root) ? [reference.path.join('.')] : []
}
