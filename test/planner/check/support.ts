import path from 'node:path'
import { checkSavedPlan } from '../../../src/planner/check/check-plan.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'

export const CLUSTER = 'azurerm_kubernetes_cluster.shop'
export const POOL = 'azurerm_kubernetes_cluster_node_pool.web'

/** An element of `resource_changes`. `change` holds further fields of its change, and `fields` those of the element. */
export function createResourceChange(address, actions, before, after, change = {}, fields = {}) {
  const [, type, name] = /(\w+)\.(\w+)(\[.*\])?$/s.exec(address)
  return { address, mode: 'managed', type, name, ...fields, change: { actions, before, after, ...change } }
}

export const createUpdate = (address, before, changes, change = {}) =>
  createResourceChange(address, ['update'], before, { ...before, ...changes }, change)

export const createPlan = (changes, fields = {}) => ({
  format_version: '1.2',
  planned_values: {},
  resource_changes: changes,
  ...fields,
})

/** Checks `plan`, a document or the content of a file, in a root that holds `files`. */
export async function checkPlan(plan, { files = {}, ...options } = {}) {
  const content = typeof plan === 'string' || Buffer.isBuffer(plan) ? plan : JSON.stringify(plan)
  const root = createTemporaryDirectory({ ...files, 'plan.json': content })
  const { report } = await checkSavedPlan(path.join(root, 'plan.json'), { root, today: '2026-09-01', ...options })
  const [{ findings, candidates }] = report.roots
  const outcomes = findings.filter(({ impact }) => impact !== 'advice').map(({ impact, id }) => `${impact} ${id}`)
  return { report, findings, outcomes, verdict: candidates[0].verdict }
}
