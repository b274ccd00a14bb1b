import type { ResourceDraft } from '../../assess/model.ts'
import { groupByKey } from '../../lists.ts'
import type { DeployedInstance } from '../../rewrite/draft/block-instances.ts'
import { acceptsBlockInsertion, type BlockInsertion } from '../../rewrite/print/insert-block.ts'
import { buildImportId, type ImportSource, resolveImportId } from '../../rewrite/state-operations/import-ids.ts'
import { generateImportOperations, getRootDeclaration } from '../../rewrite/state-operations/import-operations.ts'
import { printStateOperation } from '../../rewrite/state-operations/state-operation.ts'
import { describeUnsupportedTool } from '../../rewrite/state-operations/tool-support.ts'
import { findImportBlocks } from '../../rewrite/types/rename-type.ts'
import { getResourceProvider, getSubscriptionSource, resolveRootProvider } from '../../rewrite/types/subscription.ts'
import { formatVersion } from '../../versions/ordinal.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import { type BlockMigration, getSuccessorType, type MigrationRule } from './block-migration.ts'
import { describeUpdateHazard } from './update-hazards.ts'

/** The `import` blocks of one migration, and the data sources that they read. */
export type ImportInsertions = (BlockInsertion & { key?: string })[]

export function createImportSource({ body, deployedInstances }: ResourceDraft, rule: MigrationRule): ImportSource {
  return { body, deployedInstances, idFormula: rule.successor.id }
}

/** The successor derives its parent's id from `importId`, and compares it with the argument case-sensitively. */
function hasMiscasedParentId(
  { editedDraft }: BlockMigration,
  { instance }: DeployedInstance,
  importId: string,
): boolean {
  return editedDraft.body.items.some((item) => {
    const value = item.kind === 'argument' && item.name.endsWith('_id') && item.value.evaluateInScope(instance.scope)
    return (
      typeof value === 'string' &&
      importId.toLowerCase().startsWith(`${value.toLowerCase()}/`) &&
      !importId.startsWith(value)
    )
  })
}

function describeInstanceLimit(migration: BlockMigration, deployedInstance: DeployedInstance): string | undefined {
  const { draft, rule } = migration
  const { root, instance, state, current } = deployedInstance
  if (current >= rule.range.from) return `The release in use, ${formatVersion(current)}, no longer has this type.`
  if (!acceptsBlockInsertion(getRootDeclaration(instance)))
    return 'Its module is called from JSON syntax or a generated file.'
  const importBlocks = findImportBlocks(root, getBlockAddress(instance.address))
  if (!importBlocks.every(acceptsBlockInsertion)) return 'An import block in JSON syntax or a generated file names it.'
  if (state === null && instance.exists !== false && importBlocks.length > 0) return 'Apply its pending import first.'
  if (typeof state?.id !== 'string') return undefined
  const source = createImportSource(draft, rule)
  const [builtId, importId] = [buildImportId(source, deployedInstance), resolveImportId(source, deployedInstance)]
  if (typeof builtId === 'string' && builtId !== importId)
    return `The arguments of ${instance.address} name another object than its state: apply that change first.`
  if (hasMiscasedParentId(migration, deployedInstance, importId!))
    return `The id of ${instance.address} spells its parent's id in another case, so an import would replace it.`
  return importId !== state.id && draft.references.some(({ path }) => path[0] === 'id')
    ? 'The successor spells the id in another case, which may replace the resources that refer to it.'
    : undefined
}

/** Returns the blocks that import the instances of `migration`, or the reason why they cannot be generated. */
export function createImportInsertions(migration: BlockMigration, executable?: string): ImportInsertions | string {
  const { draft, rule } = migration
  if (rule.successor.since >= rule.range.from) return 'No release has both types.'
  const limit = [
    describeUpdateHazard(draft, rule),
    ...new Set(draft.deployedInstances.map(({ root }) => root))
      .values()
      .map((root) => describeUnsupportedTool(root, executable)),
    ...draft.deployedInstances.map((deployedInstance) => describeInstanceLimit(migration, deployedInstance)),
  ].find((reason) => reason !== undefined)
  if (limit) return limit

  const insertions: ImportInsertions = []
  const getCallKey = ({ instance }: DeployedInstance): string => {
    const { file, block } = getRootDeclaration(instance)
    return `${block.start} ${file.path} ${instance.node.address}`
  }
  for (const deployedInstances of groupByKey(draft.deployedInstances, getCallKey)) {
    const { root, instance } = deployedInstances[0]
    const anchor = getRootDeclaration(instance)
    const provider = resolveRootProvider(instance.node, getResourceProvider(instance.resource))
    const isLinked = deployedInstances.some((other) => other.root.tree.module.directory !== root.tree.module.directory)
    const subscription =
      provider === undefined || isLinked ? undefined : getSubscriptionSource(root.tree.module, provider, anchor)
    const texts = generateImportOperations({
      ...createImportSource(draft, rule),
      deployedInstances,
      newType: getSuccessorType(rule),
      subscriptionExpression: subscription?.expression,
    })?.map(printStateOperation)
    if (!texts) return 'Its import ids are unknown or sensitive: give the variables and the state of every environment.'
    insertions.push(...texts.map((text) => ({ anchor, text })))
    if (subscription?.declaration && texts.some((text) => text.includes(subscription.expression)))
      insertions.push(subscription.declaration)
  }
  return insertions
}
