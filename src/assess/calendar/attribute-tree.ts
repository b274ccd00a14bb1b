import { loadCalendar } from '../../matrix/calendar/load.ts'
import { INLINE_POOL_BLOCKS } from './cluster-values.ts'
import { CLUSTER_TYPE, NODE_POOL_TYPE } from '../../workspace/aks-types.ts'

/** Attribute names, each with the names below it. */
export type AttributeTree = Map<string, AttributeTree>

const CLUSTER_RULE_PATHS = [
  'id',
  'kubernetes_version',
  'current_kubernetes_version',
  'sku_tier',
  'support_plan',
  'automatic_upgrade_channel',
  'automatic_channel_upgrade',
]
const POOL_RULE_PATHS = ['orchestrator_version', 'current_orchestrator_version', 'os_sku', 'node_count', 'min_count']

function buildAttributeTree(paths: string[]): AttributeTree {
  const tree: AttributeTree = new Map()
  for (const path of paths) path.split('.').reduce((node, name) => node.getOrInsert(name, new Map()), tree)
  return tree
}

function listCalendarPaths(type: string): string[] {
  const listConditionPaths = (kind: 'cluster' | 'pool' | 'resource'): string[] =>
    loadCalendar()
      .retirements.filter(({ resourceType }) => kind !== 'resource' || resourceType === type)
      .flatMap(({ when, conflicts = [] }) => [...when, ...conflicts.flatMap(({ before, after }) => [before, after])])
      .flatMap((condition) => Object.keys(condition[kind] ?? {}))
  if (type !== CLUSTER_TYPE && type !== NODE_POOL_TYPE) return listConditionPaths('resource')
  const poolPaths = [...POOL_RULE_PATHS, ...listConditionPaths('pool')]
  if (type === NODE_POOL_TYPE) return ['kubernetes_cluster_id', ...poolPaths]
  const inlinePoolPaths = INLINE_POOL_BLOCKS.flatMap((block) => poolPaths.map((path) => `${block}.${path}`))
  return [...CLUSTER_RULE_PATHS, ...listConditionPaths('cluster'), ...inlinePoolPaths]
}

const treesByType = new Map<string, AttributeTree>()

/** Returns the attributes of the resource type `type` that the calendar reads. Empty for most types. */
export function getCalendarAttributeTree(type: string): AttributeTree {
  return treesByType.getOrInsertComputed(type, () => buildAttributeTree(listCalendarPaths(type)))
}
