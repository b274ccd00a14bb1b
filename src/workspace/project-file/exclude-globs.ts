import picomatch from 'picomatch'
import type { ProjectFile } from './model.ts'

/** As in `.gitignore`, a glob also matches descendants, `!` negates it, and the last matching glob takes precedence. */
export function compileExcludeGlobs(globs: string[]): Pick<ProjectFile, 'isExcluded' | 'hasNegatedExclude'> {
  const rules = globs.flatMap((glob) => {
    // `!(a|b)` is an extended glob, not a negation.
    const isNegated = /^!(?!\()/.test(glob)
    const pattern = glob.slice(Number(isNegated)).replace(/^\/+|\/+$/g, '')
    return pattern ? [{ isNegated, matches: picomatch(pattern, { nonegate: true }) }] : []
  })
  return {
    isExcluded(path) {
      const prefixes = path.split('/').map((_, index, segments) => segments.slice(0, index + 1).join('/'))
      return rules.findLast(({ matches }) => prefixes.some((prefix) => matches(prefix)))?.isNegated === false
    },
    hasNegatedExclude: rules.some(({ isNegated }) => isNegated),
  }
}
