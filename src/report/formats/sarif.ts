import { createHash } from 'node:crypto'
import type { Log, ReportingDescriptor, Result } from 'sarif'
import { groupByKey } from '../../lists.ts'
import type { Report } from '../../planner/result.ts'
import type { RenderOptions } from '../options.ts'
import { escapeMultiline, escapeSingleLine } from '../terminal/escape-text.ts'
import type { CodeScanningAlert, CodeScanningRule } from './alert-model.ts'
import { listCodeScanningAlerts } from './alerts.ts'
import { renderJson } from './json.ts'

// GitHub rejects a file that exceeds either limit.
const MAX_RESULTS = 25_000
const MAX_DESCRIPTION_LENGTH = 1024

function createRuleDescriptor({ id, title, help, url }: CodeScanningRule): ReportingDescriptor {
  return {
    id,
    shortDescription: { text: escapeSingleLine(title).slice(0, MAX_DESCRIPTION_LENGTH) },
    fullDescription: { text: escapeSingleLine(help).slice(0, MAX_DESCRIPTION_LENGTH) },
    help: { text: escapeSingleLine(help) },
    helpUri: url && URL.canParse(url) ? new URL(url).href : undefined,
    properties: { tags: ['terraform', 'azurerm'] },
  }
}

/** In a SARIF message, brackets before a parenthesis make a link, and braces a placeholder. */
function escapeSarifMessage(message: string): string {
  return escapeMultiline(message)
    .replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]')
    .replace(/[{}]/g, '$&$&')
}

function createSarifResult(
  { rule, level, message, location, identity }: CodeScanningAlert,
  occurrence: number,
): Result {
  const { file, line, column, endLine, endColumn } = location
  const hash = createHash('sha256').update(`${rule.id} ${identity}`).digest('hex').slice(0, 16)
  const physicalLocation = {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  }
  return {
    ruleId: rule.id,
    level,
    message: { text: escapeSarifMessage(message) },
    locations: [{ physicalLocation }],
    // `primaryLocationLineHash` is GitHub's own hash of the line. upload-sarif adds it, and warns about any other value.
    partialFingerprints: { 'findingIdentity/v1': `${hash}:${occurrence + 1}` },
  }
}

export function renderSarifReport(report: Report, { showsAdvice, toolVersion }: RenderOptions): string {
  const alerts = listCodeScanningAlerts(report, showsAdvice).slice(0, MAX_RESULTS)
  const rules = groupByKey(alerts, ({ rule }) => rule.id).map(([{ rule }]) => createRuleDescriptor(rule))
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'aks-upgrade', version: toolVersion, rules } },
        results: groupByKey(alerts, ({ rule, identity }) => rule.id + identity).flatMap((group) =>
          group.map(createSarifResult),
        ),
        columnKind: 'utf16CodeUnits',
        properties: { matrix: report.matrix },
      },
    ],
  }
  return renderJson(log)
}
