import type { Resource } from '../../workspace/model.ts'
import { getGeneratedBlockType } from '../../workspace/modules/module-queries.ts'
import {
  createBlockLines,
  createConditionLines,
  createEnabledLines,
  createNestedBlockLines,
  createReferenceListLines,
  createRepetitionLines,
  createUnquotedLine,
  getLifecycle,
  listMergedArguments,
  listMergedNestedBlocks,
  withDefaultLineMemberName,
  withDynamicIteratorBinding,
} from './blocks.ts'
import { createArgumentLine } from './expression.ts'
import type { ConfigurationLine, ConfigurationLineContext, ModuleCopyContext } from './model.ts'
import { getRepetitionArgument } from './references.ts'
import { getOmittableResource, getTrialResourceRole } from './roles.ts'

const META_BLOCK_TYPES = ['lifecycle', 'provisioner', 'connection']

/** Omits `prevent_destroy`, which would turn the replacement that a trial must detect into an error. */
function createLifecycleLines(
  resource: Resource,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  const lifecycle = getLifecycle(resource)
  const { declarations } = lifecycle
  if (declarations.length === 0) return []
  // A block with the role `checked` has `count = 0`, which conflicts with `enabled`.
  const enabled =
    getTrialResourceRole(resource, context) === 'real' ? createEnabledLines(resource, context, lineContext) : []
  const argumentLines = listMergedArguments(lifecycle).flatMap((assignment) => {
    const { name } = assignment.attribute
    if (name === 'replace_triggered_by') return createReferenceListLines(assignment, context, lineContext)
    if (name !== 'ignore_changes') return []
    const line = createUnquotedLine(assignment, context, lineContext)
    return { ...line, text: line.text.replace('= [all]', '= all') }
  })
  const conditions = listMergedNestedBlocks(lifecycle)
    .filter(({ block }) => block.type.endsWith('condition'))
    .flatMap((condition) =>
      createConditionLines(
        condition,
        context,
        withDynamicIteratorBinding(lineContext, 'self', [{ uses: [lineContext.owner!] }]),
      ),
    )
  return createBlockLines(declarations[0]!, lineContext, [...enabled, ...argumentLines, ...conditions])
}

/** Copies an azurerm resource or data source, without its `provisioner` and `connection` blocks. */
export function createResourceLines(resource: Resource, context: ModuleCopyContext): ConfigurationLine[] {
  const role = getTrialResourceRole(resource, context)
  if (role === 'stub') return []
  const owner = context.toSymbol(resource.address)
  const resourceContext: ConfigurationLineContext = {
    owner,
    omittable: getOmittableResource(resource, context),
    isDeployed: resource.mode === 'managed',
  }
  const repetition =
    role === 'real'
      ? createRepetitionLines(resource, context, resourceContext)
      : [{ text: getRepetitionArgument(resource) === 'for_each' ? 'for_each = {}' : 'count = 0' }]
  const lineContext = withDynamicIteratorBinding(resourceContext, 'each', repetition)
  const argumentLines = listMergedArguments(resource).flatMap((assignment) => {
    const { name } = assignment.attribute
    if (name === 'count' || name === 'for_each') return []
    if (name === 'depends_on') return createReferenceListLines(assignment, context, lineContext)
    return (name === 'provider' ? createUnquotedLine : createArgumentLine)(
      assignment,
      context,
      withDefaultLineMemberName(lineContext, name),
    )
  })
  const blocks = listMergedNestedBlocks(resource)
    .filter(({ block }) => !META_BLOCK_TYPES.includes(block.type))
    .flatMap((nestedBlock) =>
      createNestedBlockLines(
        nestedBlock,
        context,
        withDefaultLineMemberName(lineContext, getGeneratedBlockType(nestedBlock.block)),
      ),
    )
  const lifecycle = createLifecycleLines(resource, context, withDefaultLineMemberName(lineContext, 'lifecycle'))
  return createBlockLines(resource.declarations[0]!, lineContext, [
    ...repetition,
    ...argumentLines,
    ...blocks,
    ...lifecycle,
  ])
}
