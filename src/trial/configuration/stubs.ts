import type { ValueObject } from '../../hcl/evaluator/value.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { removeDuplicates } from '../../lists.ts'
import { getSchemaNode } from '../../matrix/schema/history.ts'
import { parseResourceAddress, printAddressWithoutKeys } from '../../workspace/instances/address.ts'
import type { MergedBlock, Resource, State, ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { createAttributePlaceholder, getPlaceholderString, listSchemaMembers } from '../placeholders/values.ts'
import {
  createEnabledLines,
  createRepetitionLines,
  withDefaultLineMemberName,
  withDynamicIteratorBinding,
} from './blocks.ts'
import { createArgumentLine } from './expression.ts'
import {
  type ConfigurationLine,
  GENERATED_NAME_PREFIX,
  type ConfigurationLineContext,
  type ModuleCopyContext,
  STUB_VALUES_FILE,
  type StubAttributePathSegment,
  UNKNOWN_EXPRESSION,
} from './model.ts'
import { getRepetitionArgument, type RepetitionArgument } from './references.ts'
import { createOmittableElement, formatStubName } from './roles.ts'

const stateIndexes = new WeakMap<State, Map<string, ValueObject>>()

export function convertAddressToSymbol(address: string): string {
  return printAddressWithoutKeys(parseResourceAddress(address))
}

/** The attributes of an arbitrary instance of `symbol` in `state`. */
function findStateAttributes(symbol: string, state: State | undefined): ValueObject | undefined {
  const buildIndex = (): Map<string, ValueObject> =>
    new Map(
      [...state!.instances.values()].map(({ address, attributes }) => [convertAddressToSymbol(address), attributes]),
    )
  return state && stateIndexes.getOrInsertComputed(state, buildIndex).get(symbol)
}

/** Prints a template that evaluates to the absolute address of an instance of `address`. */
export function printInstanceAddress(address: string, repetition: RepetitionArgument): string {
  const key = repetition && `[\${jsonencode(${repetition === 'count' ? 'count.index' : 'each.key'})}]`
  return `\${var.${GENERATED_NAME_PREFIX}address}${address}${key ?? ''}`
}

/** Prints a placeholder value in which each of `paths` exists. */
function printPlaceholderWithPaths(paths: StubAttributePathSegment[][], names: string[]): string {
  const nonEmptyPaths = paths.filter((path) => path.length > 0)
  if (nonEmptyPaths.length === 0) return printValue(getPlaceholderString(...names))
  const firstSteps = removeDuplicates(nonEmptyPaths.map(([firstStep]) => firstStep))
  const dropFirstSteps = (selectedPaths: StubAttributePathSegment[][]): StubAttributePathSegment[][] =>
    selectedPaths.map((path) => path.slice(1))
  if (firstSteps.every((firstStep) => typeof firstStep === 'number')) {
    return `[for _ in range(${Math.max(...firstSteps) + 1}) : ${printPlaceholderWithPaths(dropFirstSteps(nonEmptyPaths), names)}]`
  }
  if (!firstSteps.every((firstStep) => typeof firstStep === 'string')) return UNKNOWN_EXPRESSION
  const entries = firstSteps.map((name) => {
    const subpaths = dropFirstSteps(nonEmptyPaths.filter(([firstStep]) => firstStep === name))
    return `${printValue(name)} = ${printPlaceholderWithPaths(subpaths, [name])}`
  })
  return `{ ${entries.join(', ')} }`
}

function printAttributePlaceholder(
  resource: Resource | undefined,
  name: string,
  paths: StubAttributePathSegment[][],
  context: ModuleCopyContext,
): string {
  const node = resource?.subject ? getSchemaNode(resource.subject, [name]) : undefined
  const typedPlaceholder = node && createAttributePlaceholder(node, context.release)
  const readsKeys = typeof paths.find((path) => path.length > 0)?.[0] === 'string'
  if (typedPlaceholder !== undefined && !readsKeys) return printValue(typedPlaceholder)
  const qualifiedName = `${resource?.type}_${name}`
  return printPlaceholderWithPaths(
    paths,
    name === 'id' || qualifiedName.startsWith('random_') ? [qualifiedName] : [name],
  )
}

/** The referenced attributes of a stub, each with its configured value or else a placeholder. */
function createStubAttributeLines(
  declared: MergedBlock | Resource,
  paths: StubAttributePathSegment[][],
  context: ModuleCopyContext,
  lineContext: ConfigurationLineContext,
): ConfigurationLine[] {
  const resource = 'mode' in declared ? declared : undefined
  const stateAttributes = findStateAttributes(lineContext.owner!, context.environment.state)
  const names = new Set(paths.filter((path) => path.length > 0).map(([name]) => String(name)))
  if (resource?.subject && paths.some((path) => path.length === 0)) {
    names.add('id')
    for (const [name] of listSchemaMembers(getSchemaNode(resource.subject, []), context.release)) names.add(name)
  }
  return [...names].map((name) => {
    const memberContext = withDefaultLineMemberName(lineContext, name)
    const assignment = resource && !(stateAttributes && name in stateAttributes) && getMergedAttribute(resource, name)
    if (assignment) return createArgumentLine(assignment, context, memberContext)
    if (!(stateAttributes && name in stateAttributes)) context.placeholderSymbols.add(memberContext.member!)
    const subpaths = paths.filter(([firstStep]) => firstStep === name).map((path) => path.slice(1))
    const isUnknown = context.adjustments.getPlaceholderKind(memberContext.member!) === 'unknown'
    const code = isUnknown ? UNKNOWN_EXPRESSION : printAttributePlaceholder(resource, name, subpaths, context)
    return { owner: memberContext.owner, member: memberContext.member, text: `${printValue(name)} = ${code}` }
  })
}

/** `for` expressions whose loop variable emulates `count` or `each`. */
const LOOP_TEMPLATES = {
  count: ['[for count in [for index in range({', '}.count) : { index = index }] : merge({', ']'],
  for_each: [
    '{ for each in [for key, value in {',
    '}.for_each : { key = key, value = value }] : each.key => merge({',
    '}',
  ],
} as const

/** The local value that replaces a block which the copy does not plan. Attributes from state take precedence. */
function createStubLines(
  address: string,
  paths: StubAttributePathSegment[][],
  context: ModuleCopyContext,
): ConfigurationLine[] {
  const { node, environment, adjustments } = context
  const resource = node.module.resources.get(address)
  const declared = resource ?? node.module.calls.get(address.replace('module.', ''))!
  const { file, block } = declared.declarations[0]!
  const owner = context.toSymbol(address)
  const omittable = createOmittableElement(`the values of ${owner}`, file, block)
  const createLine = (text: string): ConfigurationLine => ({
    text,
    owner,
    omittable,
    location: getSpanLocation(file, block),
  })
  const prefix = `${formatStubName(address)} = `

  // No schema lists the attributes of another provider's object that is referenced as a whole.
  const hasUnknownAttributes =
    !resource?.subject && paths.some((path) => path.length === 0) && !findStateAttributes(owner, environment.state)
  if (hasUnknownAttributes) context.placeholderSymbols.add(owner)
  if (adjustments.isOmitted(omittable) || adjustments.getPlaceholderKind(owner) === 'unknown')
    return [createLine(prefix + UNKNOWN_EXPRESSION)]

  const repetition = getRepetitionArgument(declared)
  const repetitionSources = createRepetitionLines(declared, context, { owner })
  const members = createStubAttributeLines(
    declared,
    paths,
    context,
    withDynamicIteratorBinding({ owner, omittable }, 'each', repetitionSources),
  )
  const stateArgument = environment.state
    ? `, try(local.${GENERATED_NAME_PREFIX}stored["${printInstanceAddress(address, repetition)}"], {})`
    : ''
  const enabled = createEnabledLines(declared, context, { owner })
  if (enabled.length > 0)
    return [
      createLine(`${prefix}{`),
      ...enabled,
      createLine('}.enabled ? merge({'),
      ...members,
      createLine(`}${stateArgument}) : null`),
    ]
  if (!repetition) return [createLine(`${prefix}merge({`), ...members, createLine(`}${stateArgument})`)]
  const [open, middle, close] = LOOP_TEMPLATES[repetition]
  const createLoopLine = (text: string): ConfigurationLine => ({
    ...createLine(text),
    uses: repetitionSources[0]!.uses,
  })
  return [
    createLoopLine(prefix + open),
    ...repetitionSources,
    createLoopLine(middle),
    ...members,
    createLine(`}${stateArgument})${close}`),
  ]
}

const getModuleDepth = ({ caller }: ModuleNode): number => (caller ? getModuleDepth(caller.node) + 1 : 0)

/** Must be called last, since it prints the stubs that the rest of the module added to `context.stubReferences`. */
export function createModuleStubLines(context: ModuleCopyContext): ConfigurationLine[] {
  const countReferences = (): number => [...context.stubReferences.values()].reduce((sum, paths) => sum + paths.size, 0)
  let lines: ConfigurationLine[] = []
  // One stub's arguments may read another stub.
  for (let printedCount = 0; printedCount < countReferences();) {
    printedCount = countReferences()
    lines = [...context.stubReferences].flatMap(([address, paths]) =>
      createStubLines(address, [...paths.values()], context),
    )
  }
  const needsStateValues = lines.length > 0 && context.environment.state
  if (!needsStateValues) return lines
  // Relative to the module, since the copy is not the working directory of a batch.
  const path = `\${path.module}/${'../'.repeat(getModuleDepth(context.node))}${STUB_VALUES_FILE}`
  return [{ text: `${GENERATED_NAME_PREFIX}stored = jsondecode(file("${path}"))` }, ...lines]
}
