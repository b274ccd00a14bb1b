import { deriveUuid } from './traits.ts'

/** The matrix entry that matches `ERROR_LINES`. It also affects `SINGLE_ROOT` and many other generated roots. */
export const KNOWN_FAULT_ID = 'retired-preview-api'

const ERROR_LINES = [
  '\u001b[31m╷',
  '│ Error: retrieving Managed Cluster "aks-web" (Resource Group "rg-web"): StatusCode=400',
  '│ Code="NoRegisteredProviderFound" Message="No registered resource provider found for location \'westeurope\' and',
  "│ API version '2023-02-02-preview' for type 'managedClusters'.\"",
  '│',
  '│   with azurerm_kubernetes_cluster.main,',
  '╵\u001b[0m',
]

const addTimestamp = (line: string, index: number): string =>
  `${new Date(Date.UTC(2026, 0, 1) + index * 7).toISOString()} ${line}\n`

/** Generates a CI log of at least `minBytes`, with colours and timestamps, that ends in `ERROR_LINES`. */
export function generatePipelineLog(minBytes: number): string {
  const lines: string[] = []
  for (let size = 0; size < minBytes; size += lines.at(-1)!.length) {
    const index = lines.length
    const progress = `\u001b[1mazurerm_role_assignment.team["${index}"]: Refreshing state... [id=${deriveUuid(`${index}`)}]\u001b[0m`
    lines.push(addTimestamp(progress, index))
  }
  return [...lines, ...ERROR_LINES.map((line) => addTimestamp(line, lines.length))].join('')
}
