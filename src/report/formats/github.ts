import type { Report } from '../../planner/result.ts'
import type { RenderOptions } from '../options.ts'
import { escapeMultiline, escapeSingleLine } from '../terminal/escape-text.ts'
import type { CodeScanningAlert } from './alert-model.ts'
import { listCodeScanningAlerts } from './alerts.ts'

const COMMANDS_BY_LEVEL = { error: 'error', warning: 'warning', note: 'notice' }

function formatAnnotation({ rule, level, message, location }: CodeScanningAlert): string {
  const { file, line, endLine, column, endColumn } = location
  // GitHub takes columns only within one line.
  const columns = endLine === line ? { col: column, endColumn } : {}
  const properties = Object.entries({ title: `aks-upgrade ${rule.id}`, file, line, endLine, ...columns })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeSingleLine(String(value)).replace(/[%:,]/g, encodeURIComponent)}`)
  return `::${COMMANDS_BY_LEVEL[level]} ${properties.join(',')}::${escapeMultiline(message).replace(/[%\n]/g, encodeURIComponent)}\n`
}

export function renderGithubAnnotations(report: Report, { showsAdvice }: RenderOptions): string {
  return listCodeScanningAlerts(report, showsAdvice).map(formatAnnotation).join('')
}
