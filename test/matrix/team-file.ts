import { join } from 'node:path'
import { createTemporaryDirectory } from '../support/directories.ts'

/** Eleven lines, so whatever is appended starts on line 12. */
export const TEAM_MATRIX = `formatVersion: 1
entries:
  - id: team-fault
    title: Our policy refuses the café's clusters
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_kubernetes_cluster
    introduced: 4.10.0
    errors: [Denied by policy TeamGuard7 in the platform subscription]
    sources: [https://example.com/1]
`

export function writeTeamMatrixFile(content) {
  return join(createTemporaryDirectory({ 'our matrix/team.yaml': content }), 'our matrix/team.yaml')
}
