import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import type { AttributeAssignment, BlockDeclaration, MergedBlock, ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute, listTopLevelBlocks } from '../../workspace/modules/module-queries.ts'
import { evaluateConstantAssignment } from '../../workspace/variables/variable-value.ts'
import { isUnmarkedSensitiveOutput } from '../process/diagnostics.ts'
import {
  createBlockLines,
  createConditionLines,
  createEnabledLines,
  createReferenceListLines,
  createRepetitionLines,
  createUnquotedLine,
  listMergedArguments,
  listMergedNestedBlocks,
  withDynamicIteratorBinding,
  createMergedBlockFromDeclaration,
} from './blocks.ts'
import { createArgumentLine } from './expression.ts'
import {
  type ConfigurationLine,
  GENERATED_NAME_PREFIX,
  type ConfigurationLineContext,
  type ModuleCopyContext,
  UNKNOWN_EXPRESSION,
} from './model.ts'
import { createProviderLines, createProvidersArgumentLines, createRequiredProvidersLines } from './providers.ts'
import { getRepetitionArgument } from './references.ts'
import { createResourceLines } from './resources.ts'
import { createOmittableElement } from './roles.ts'
import { createModuleStubLines, printInstanceAddress } from './stubs.ts'

const CALL_META_ARGUMENTS = ['source', 'version', 'providers', 'count', 'for_each']

/** The relative directory of a module in the copy. Each call has a separate one, nested in its caller's. */
export function getCopyDirectory({ caller }: ModuleNode): string {
  return caller ? `${getCopyDirectory(caller.node)}module.${caller.call.name}/` : ''
}

/** An argument whose value becomes unknown if it fails on the current release. */
function createOmittableLine(
  assignment: AttributeAssignment,
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine {
  const omittable = createOmittableElement(
    lineContext.member ?? lineContext.owner!,
    assignment.file,
    assignment.attribute,
  )
  return createArgumentLine(
    assignment,
    context,
    { ...lineContext, omittable },
    context.adjustments.isOmitted(omittable) ? UNKNOWN_EXPRESSION : undefined,
  )
}

function createVariableLines(variable: MergedBlock, context: ModuleCopyContext): ConfigurationLine[] {
  const lineContext = { owner: context.toSymbol(`var.${variable.name}`) }
  const argumentLines = listMergedArguments(variable).flatMap((assignment) => {
    const { name } = assignment.attribute
    if (name === 'type') return createUnquotedLine(assignment, context, lineContext)
    if (name === 'default' && assignment.file.syntax === 'json') {
      const value = evaluateConstantAssignment(assignment)
      return createArgumentLine(assignment, context, lineContext, printValue(isWhollyKnown(value) ? value : null))
    }
    return ['default', 'sensitive', 'nullable', 'ephemeral'].includes(name)
      ? createArgumentLine(assignment, context, lineContext)
      : []
  })
  const isSubstituted = !context.node.caller && context.substitutedVariables.has(variable.name)
  const conditions = isSubstituted
    ? []
    : listMergedNestedBlocks(variable).flatMap((condition) => createConditionLines(condition, context, lineContext))
  const retainedLines = isSubstituted ? argumentLines.filter(({ text }) => !text.startsWith('nullable')) : argumentLines
  return createBlockLines(variable.declarations[0]!, lineContext, [...retainedLines, ...conditions])
}

function createOutputLines(output: MergedBlock, context: ModuleCopyContext): ConfigurationLine[] {
  const firstDeclaration = output.declarations[0]!
  const [owner, member] = [context.toSymbol('output'), context.toSymbol(`output.${output.name}`)]
  const omittable = createOmittableElement(member, firstDeclaration.file, firstDeclaration.block)
  const lineContext: ConfigurationLineContext = { owner, member, omittable }
  const problem = context.adjustments.omissions.get(omittable.key)?.problem
  if (problem && !isUnmarkedSensitiveOutput(problem))
    return createBlockLines(firstDeclaration, lineContext, [{ text: `value = ${UNKNOWN_EXPRESSION}` }])
  const argumentLines = listMergedArguments(output)
    .filter(({ attribute: { name } }) => name === 'value' || name === 'ephemeral' || (name === 'sensitive' && !problem))
    .map((assignment) => createArgumentLine(assignment, context, lineContext))
  if (problem) argumentLines.push({ ...lineContext, text: 'sensitive = true' })
  const conditions = listMergedNestedBlocks(output).flatMap((condition) =>
    createConditionLines(condition, context, { ...lineContext, owner: member }),
  )
  return createBlockLines(firstDeclaration, lineContext, [...argumentLines, ...conditions])
}

function createModuleCallLines(child: ModuleNode, context: ModuleCopyContext): ConfigurationLine[] {
  const { call } = child.caller!
  const callContext = { owner: `${child.address}.call` }
  const repetition = createRepetitionLines(call, context, { ...callContext, isDeployed: true })
  const lineContext = withDynamicIteratorBinding(callContext, 'each', repetition)
  const inputs = listMergedArguments(call).flatMap((assignment) => {
    const { name } = assignment.attribute
    if (CALL_META_ARGUMENTS.includes(name)) return []
    if (name === 'depends_on') return createReferenceListLines(assignment, context, lineContext)
    return createOmittableLine(assignment, context, { ...lineContext, member: `${child.address}.var.${name}` })
  })
  const generatedLines = [
    { text: `source = "./module.${call.name}"` },
    {
      text: `${GENERATED_NAME_PREFIX}address = "${printInstanceAddress(`module.${call.name}`, getRepetitionArgument(call))}."`,
    },
  ]
  const enabled = createEnabledLines(call, context, { ...callContext, isDeployed: true })
  const lifecycle = enabled.length > 0 ? [{ text: 'lifecycle {' }, ...enabled, { text: '}' }] : []
  const body = [...generatedLines, ...createProvidersArgumentLines(child), ...repetition, ...inputs, ...lifecycle]
  return createBlockLines(call.declarations[0]!, lineContext, body)
}

/** Copies the `moved`, `removed` and (in live mode) `import` blocks that address a module or an azurerm resource. */
function createRefactoringLines(context: ModuleCopyContext): ConfigurationLine[] {
  const types = ['moved', 'removed', ...(context.mode === 'live' ? ['import'] : [])]
  const isPlanned = (declared: MergedBlock): boolean => {
    const subject = getMergedAttribute(declared, 'from') ?? getMergedAttribute(declared, 'to')
    const address = subject && parseStaticTraversal(subject.attribute.value)?.join('.')
    return /^(module\.[^.]+(\.\d+)?$|(module\..*\.)?azurerm_)/.test(address ?? '')
  }
  const copyRefactoringBlock = (declaration: BlockDeclaration): ConfigurationLine[] => {
    const declared = createMergedBlockFromDeclaration(declaration)
    const omittable = createOmittableElement(
      context.toSymbol(`${declared.name} block`),
      declaration.file,
      declaration.block,
    )
    if (!isPlanned(declared) || context.adjustments.isOmitted(omittable)) return []
    const argumentLines = listMergedArguments(declared).map((assignment) =>
      (['from', 'to', 'provider'].includes(assignment.attribute.name) ? createUnquotedLine : createArgumentLine)(
        assignment,
        context,
        {
          omittable,
        },
      ),
    )
    const lifecycle = listMergedNestedBlocks(declared)
      .filter(({ block }) => block.type === 'lifecycle')
      .flatMap((nestedBlock) => createConditionLines(nestedBlock, context, { owner: omittable.label }))
    return createBlockLines(declaration, { omittable }, [...argumentLines, ...lifecycle])
  }
  return types.flatMap((type) => listTopLevelBlocks(context.node.module, type)).flatMap(copyRefactoringBlock)
}

/** Copies `experiments` before Terraform 1.3, which concluded the only experiment that modules use. */
function createExperimentLines(context: ModuleCopyContext): ConfigurationLine[] {
  if (parseOrdinal(context.coreVersion) >= parseOrdinal('1.3.0')) return []
  const terraformBlock = { name: 'terraform', declarations: listTopLevelBlocks(context.node.module, 'terraform') }
  const experiments = getMergedAttribute(terraformBlock, 'experiments')
  return experiments ? [createUnquotedLine(experiments, context, {})] : []
}

/** Prints a module as one file. Only the listed block types are copied: no backend, other provider or provisioner. */
export function createModuleLines(context: ModuleCopyContext): ConfigurationLine[] {
  const { module, children } = context.node
  const blockLines = [
    ...[
      { text: 'terraform {' },
      ...createExperimentLines(context),
      ...createRequiredProvidersLines(context),
      { text: '}' },
    ],
    { text: `variable "${GENERATED_NAME_PREFIX}address" { default = "" }` },
    ...createProviderLines(context),
    ...[...module.variables.values()].flatMap((variable) => createVariableLines(variable, context)),
    ...[...module.resources.values()]
      .filter(({ mode }) => mode !== 'provider')
      .flatMap((resource) => createResourceLines(resource, context)),
    ...[...children.values()].flatMap((child) => createModuleCallLines(child, context)),
    ...[...module.outputs.values()].flatMap((output) => createOutputLines(output, context)),
    ...createRefactoringLines(context),
  ]
  const locals = [...module.locals].map(([name, assignment]) =>
    createOmittableLine(assignment, context, { owner: context.toSymbol(`local.${name}`) }),
  )
  return [...blockLines, { text: 'locals {' }, ...locals, ...createModuleStubLines(context), { text: '}' }]
}
