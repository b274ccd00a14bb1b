import { parseDynamicBlock } from '../../hcl/dynamic-block.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import { printAsNativeSyntax, printValue } from '../../hcl/printer/print.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import { findEnabledArgument } from '../../workspace/instances/expansion.ts'
import type { AttributeAssignment, BlockDeclaration, MergedBlock } from '../../workspace/model.ts'
import {
  getGeneratedBlockType,
  getMergedAttribute,
  getMergedNestedBlocks,
} from '../../workspace/modules/module-queries.ts'
import { createArgumentLine } from './expression.ts'
import type { ConfigurationLine, ConfigurationLineContext, ModuleCopyContext } from './model.ts'
import { createOmittableElement, getTrialResourceRole } from './roles.ts'

/** A block's arguments, with override files merged in. */
export function listMergedArguments(declared: MergedBlock): AttributeAssignment[] {
  const names = declared.declarations.flatMap(({ block }) => block.body.attributes.map(({ name }) => name))
  return removeDuplicates(names).map((name) => getMergedAttribute(declared, name)!)
}

export function listMergedNestedBlocks(declared: MergedBlock): BlockDeclaration[] {
  const types = declared.declarations.flatMap(({ block }) => block.body.blocks.map(getGeneratedBlockType))
  return removeDuplicates(types).flatMap((type) => getMergedNestedBlocks(declared, type))
}

export function createMergedBlockFromDeclaration(declaration: BlockDeclaration): MergedBlock {
  return { name: declaration.block.type, declarations: [declaration] }
}

/** Prints a keyword or reference without the quotes that JSON and legacy configurations put around it. */
export function printUnquotedExpression(file: SourceFile, expression: Expression): string {
  if (expression.kind === 'tuple')
    return `[${expression.items.map((reference) => printUnquotedExpression(file, reference)).join(', ')}]`
  return getLiteralString(expression)?.replace(/^\*$/, 'all') ?? printAsNativeSyntax(file, expression)
}

export function createUnquotedLine(
  assignment: AttributeAssignment,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine {
  return createArgumentLine(
    assignment,
    context,
    lineContext,
    printUnquotedExpression(assignment.file, assignment.attribute.value),
  )
}

export function createBlockLines(
  { file, block }: BlockDeclaration,
  { iterators: _, ...lineContext }: ConfigurationLineContext,
  body: ConfigurationLine[],
): ConfigurationLine[] {
  const text = `${[block.type, ...block.labels.map(printValue)].join(' ')} {`
  const origin = { ...lineContext, location: getSpanLocation(file, block) }
  return [{ ...origin, text }, ...body, { ...origin, text: '}' }]
}

export function withDefaultLineMemberName(
  lineContext: ConfigurationLineContext,
  name: string,
): ConfigurationLineContext {
  return { ...lineContext, member: lineContext.member ?? `${lineContext.owner}.${name}` }
}

function isCopiedReference(reference: Expression, context: ModuleCopyContext): boolean {
  const head =
    reference.kind === 'traversal'
      ? { ...reference, steps: reference.steps.filter(({ kind }) => kind === 'attribute') }
      : reference
  const [first, second, third] = parseStaticTraversal(head) ?? []
  if (first === 'module') return context.node.children.has(String(second))
  const resource = context.node.module.resources.get(
    first === 'data' ? `data.${second}.${third}` : `${first}.${second}`,
  )
  return resource !== undefined && getTrialResourceRole(resource, context) === 'real'
}

/** Copies a list of references, such as `depends_on`, without the references to blocks that the copy lacks. */
export function createReferenceListLines(
  assignment: AttributeAssignment,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  const { value } = assignment.attribute
  const items = value.kind === 'tuple' ? value.items.filter((reference) => isCopiedReference(reference, context)) : []
  const text = printUnquotedExpression(assignment.file, { ...value, kind: 'tuple', items })
  return items.length === 0 ? [] : [createArgumentLine(assignment, context, lineContext, text)]
}

/** A `validation`, `precondition` or `postcondition`. */
export function createConditionLines(
  declaration: BlockDeclaration,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  const omittable = createOmittableElement(
    `a ${declaration.block.type} of ${lineContext.owner}`,
    declaration.file,
    declaration.block,
  )
  if (context.adjustments.isOmitted(omittable)) return []
  return createNestedBlockLines(declaration, context, {
    ...withDefaultLineMemberName(lineContext, declaration.block.type),
    omittable,
  })
}

export function createNestedBlockLines(
  declaration: BlockDeclaration,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  const { block } = declaration
  const declared = createMergedBlockFromDeclaration(declaration)
  const isDynamic = block.type === 'dynamic'
  const lines = listMergedArguments(declared).map((assignment) =>
    (isDynamic && assignment.attribute.name === 'iterator' ? createUnquotedLine : createArgumentLine)(
      assignment,
      context,
      lineContext,
    ),
  )
  const dynamic = parseDynamicBlock(block)
  const innerContext = dynamic ? withDynamicIteratorBinding(lineContext, dynamic.iteratorName, lines) : lineContext
  const blocks = listMergedNestedBlocks(declared).flatMap((nestedBlock) =>
    createNestedBlockLines(nestedBlock, context, innerContext),
  )
  return createBlockLines(declaration, lineContext, [...lines, ...blocks])
}

export function withDynamicIteratorBinding(
  lineContext: ConfigurationLineContext,
  name: string,
  sources: Pick<ConfigurationLine, 'uses' | 'transformedUses'>[],
): ConfigurationLineContext {
  return { ...lineContext, iterators: new Map(lineContext.iterators).set(name, sources) }
}

/** OpenTofu's `lifecycle { enabled }` of a resource or module call. It falls back to true if it cannot be evaluated. */
export function createEnabledLines(
  declared: MergedBlock,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  const assignment = findEnabledArgument(declared)
  const member = `${lineContext.owner}.lifecycle.enabled`
  return assignment ? [createRepetitionLine(assignment, 'true', context, { ...lineContext, member })] : []
}

/** An override file merges `lifecycle` argument by argument. */
export function getLifecycle({ declarations }: MergedBlock): MergedBlock {
  const blocks = declarations.flatMap(({ file, block }) =>
    block.body.blocks.filter(({ type }) => type === 'lifecycle').map((block) => ({ file, block })),
  )
  return { name: 'lifecycle', declarations: blocks }
}

function createRepetitionLine(
  assignment: AttributeAssignment,
  fallback: string,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine {
  const label = `the ${assignment.attribute.name} of ${lineContext.owner}`
  const omittable = { label, key: label }
  return createArgumentLine(
    assignment,
    context,
    { ...lineContext, omittable },
    context.adjustments.isOmitted(omittable) ? fallback : undefined,
  )
}

/** Copies `count` or `for_each`. If it cannot be evaluated, `count` falls back to 1 and `for_each` to an empty map. */
export function createRepetitionLines(
  declared: MergedBlock,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  return Object.entries({ count: '1', for_each: '{}' }).flatMap(([name, fallback]) => {
    const assignment = getMergedAttribute(declared, name)
    return assignment
      ? [createRepetitionLine(assignment, fallback, context, withDefaultLineMemberName(lineContext, name))]
      : []
  })
}
