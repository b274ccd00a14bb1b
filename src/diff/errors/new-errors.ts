import { isSpanWithin } from '../../hcl/location.ts'
import type { Block, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { hasEqualVariableValues } from '../../workspace/environments/equal-values.ts'
import type { BlockDeclaration, MergedBlock, Module, Root } from '../../workspace/model.ts'
import { listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { listCallErrors } from './call-errors.ts'
import type { ConfigurationError } from './configuration-error.ts'
import { listReferenceErrors } from './reference-errors.ts'
import { checkValues } from './value-errors.ts'

/** The text of `block` on which other blocks depend: for a resource, only its address and its repetition. */
function getInterfaceText({ text }: SourceFile, block: Block): string {
  if (block.type === 'terraform') return ''
  if (!['resource', 'data', 'provider'].includes(block.type)) return text.slice(block.start, block.end)
  const repetition = findBodyAttribute(block.body, 'count') ?? findBodyAttribute(block.body, 'for_each')
  return `${block.type} ${block.labels.join()} ${repetition ? text.slice(repetition.start, repetition.end) : ''}`
}

function hasEqualInterface(first: Module, second: Module): boolean {
  const describeFile = (file: SourceFile): string =>
    file.body.blocks.map((block) => getInterfaceText(file, block)).join()
  return (
    first.files.length === second.files.length &&
    first.files.every((file, index) => {
      const otherFile = second.files[index]!
      return file.text === otherFile.text || describeFile(file) === describeFile(otherFile)
    })
  )
}

/** Lists the text of each expression that may fail, after the labels of its `dynamic` blocks, which name iterators. */
function listExpressionTexts({ declarations }: MergedBlock): string[] {
  const listTexts = (text: string, { labels, body }: Block): string[] =>
    [
      ...body.attributes.flatMap(({ value }) => (value.kind === 'literal' ? [] : text.slice(value.start, value.end))),
      ...body.blocks.flatMap((block) => listTexts(text, block)),
    ].map((expressionText) => labels.join() + expressionText)
  return declarations.flatMap(({ file, block }) => listTexts(file.text, block))
}

function hasNewExpression(oldResource: MergedBlock | undefined, resource: MergedBlock): boolean {
  if (!oldResource) return true
  const hasSameText = ({ file }: BlockDeclaration, index: number): boolean =>
    file.text === oldResource.declarations[index]?.file.text
  if (resource.declarations.every(hasSameText)) return false
  return !new Set(listExpressionTexts(resource)).isSubsetOf(new Set(listExpressionTexts(oldResource)))
}

/** Returns the resources with a new expression, or undefined if anything else differs, which may affect any block. */
function findChangedResources(before: Root, after: Root): Set<MergedBlock> | undefined {
  const [oldNodes, nodes] = [listModuleNodes(before.tree), listModuleNodes(after.tree)]
  const isSameOtherwise =
    oldNodes.length === nodes.length &&
    nodes.every(({ module }, index) => hasEqualInterface(oldNodes[index]!.module, module)) &&
    after.environments.every((environment, index) => hasEqualVariableValues(before.environments[index]!, environment))
  if (!isSameOtherwise) return undefined
  return new Set(
    nodes.flatMap(({ module }, index) =>
      [...module.resources.values()].filter((resource) =>
        hasNewExpression(oldNodes[index]!.module.resources.get(resource.address), resource),
      ),
    ),
  )
}

/** Lists the errors of `root`, or only those in `selectedBlocks`. An error that a false condition discards is omitted. */
export function listConfigurationErrors(root: Root, selectedBlocks?: ReadonlySet<MergedBlock>): ConfigurationError[] {
  // The text of a Terragrunt `generate` block that was not read may declare anything.
  const isIncomplete = root.terragruntFile && root.gaps.some(({ kind }) => kind === 'unread-configuration')
  const staticErrors = listModuleNodes(root.tree).flatMap((node) => [
    ...(selectedBlocks ? [] : listCallErrors(node)),
    ...(isIncomplete && !node.caller ? [] : listReferenceErrors(node, selectedBlocks)),
  ])
  const { errors, undecidedArguments } = checkValues(root.tree, root.environments, selectedBlocks)
  // A failing expression that contains an invalid reference is reported once, by the more specific error.
  const hasSpecificError = ({ file, span }: ConfigurationError): boolean =>
    staticErrors.some((other) => !other.conditionalIn && other.file === file && isSpanWithin(other.span, span))
  return [...staticErrors, ...errors.filter((error) => !hasSpecificError(error))].filter(
    ({ conditionalIn }) => !conditionalIn || undecidedArguments.has(conditionalIn),
  )
}

/**
 * Lists the errors that `after` has and `before` lacks. Both have the same environments, of which `before` never had
 * those in `newEnvironments`. A new root has no `before`.
 */
export function listNewConfigurationErrors(
  before: Root | undefined,
  after: Root,
  newEnvironments: string[] = [],
): ConfigurationError[] {
  const changedResources = before && newEnvironments.length === 0 ? findChangedResources(before, after) : undefined
  if (changedResources?.size === 0) return []
  const errors = listConfigurationErrors(after, changedResources)
  if (!before || errors.length === 0) return errors
  const environments = before.environments.filter(({ name }) => !newEnvironments.includes(name))
  const oldErrors = Map.groupBy(listConfigurationErrors({ ...before, environments }), ({ message }) => message)
  return errors.filter(
    ({ message, environment }) =>
      !oldErrors.get(message)?.some((old) => old.environment === environment || newEnvironments.includes(environment!)),
  )
}
