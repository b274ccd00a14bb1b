import type { Report } from '../../planner/result.ts'
import { MAX_DETAILED_ROOTS } from '../options.ts'
import { escapeJsonText } from '../terminal/escape-text.ts'
import { renderJson } from './json.ts'

/** Above `MAX_DETAILED_ROOTS`, yields one line for each root, so that the whole text is never in memory. */
export function* renderJsonReport(report: Report): Generator<string> {
  if (report.roots.length <= MAX_DETAILED_ROOTS) return yield renderJson(report)
  const { roots, ...rest } = report
  yield `${escapeJsonText(JSON.stringify(rest)).slice(0, -1)},"roots":[`
  for (const [index, root] of roots.entries()) yield `${index > 0 ? ',' : ''}\n${escapeJsonText(JSON.stringify(root))}`
  yield '\n]}\n'
}
