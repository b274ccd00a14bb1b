import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, Unknown, type Value, ValueSet } from '../../hcl/evaluator/value.ts'
import { printValue } from '../../hcl/printer/print.ts'
import type { ExpressionOfKind, TextEdit, TraversalStep } from '../../hcl/syntax.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import type { MergedBlock } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { type ModuleCopyContext, type StubAttributePathSegment, UNKNOWN_EXPRESSION } from './model.ts'
import { formatStubName, getTrialResourceRole } from './roles.ts'

export type RepetitionArgument = 'count' | 'for_each' | undefined

export function getRepetitionArgument(declared: MergedBlock): RepetitionArgument {
  return (['count', 'for_each'] as const).find((name) => getMergedAttribute(declared, name))
}

function toStubPathStep(step: TraversalStep): StubAttributePathSegment {
  if (step.kind !== 'index') return step.kind === 'attribute' ? step.name : 0
  const key = step.key.kind === 'literal' ? step.key.value : null
  return typeof key === 'boolean' ? null : key
}

/** The path that is referenced on one instance. `steps` are the steps after the block's name. */
function getInstancePath(declared: MergedBlock, steps: TraversalStep[]): StubAttributePathSegment[] {
  const hasKey = getRepetitionArgument(declared) !== undefined || steps[0]?.kind === 'splat'
  const path = steps.slice(Number(hasKey)).map(toStubPathStep)
  return typeof path[0] === 'string' ? path : []
}

/** A reference that Terraform checks against the schema, although it finds no instance. */
function printSchemaCheckReference(
  address: string,
  repetition: RepetitionArgument,
  path: StubAttributePathSegment[],
): string {
  const firstStep = typeof path[0] === 'string' ? `[${printValue(path[0])}]`.replace(/^\["([\w-]+)"\]$/, '.$1') : ''
  return `try(${address}[${repetition === 'for_each' ? '""' : 0}]${firstStep}, null)`
}

/** The value of `terraform.workspace`, `path.module` or `path.cwd` in the real directory, not in the copy. */
function resolveBuiltInValue(name: string, { root, node, environment }: ModuleCopyContext): string | undefined {
  const directory = root.tree.module.directory
  if (/^(terraform|tofu)\.workspace$/.test(name)) return environment.workspace ?? 'default'
  if (name === 'path.module') return getRelativePath(directory, node.module.directory)
  return name === 'path.cwd' ? directory : undefined
}

/** A variable file cannot hold an unknown, so such a `value` is inlined at each reference to the variable. */
function printWithUnknowns(value: Value): string {
  if (value instanceof Unknown) return UNKNOWN_EXPRESSION
  if (Array.isArray(value)) {
    const tuple = `[${value.map(printWithUnknowns).join(', ')}]`
    return value instanceof ValueSet ? `toset(${tuple})` : tuple
  }
  if (!isValueObject(value)) return printValue(value)
  const entries = Object.entries(value).map(([key, element]) => `${printValue(key)} = ${printWithUnknowns(element)}`)
  return `{ ${entries.join(', ')} }`
}

/** The symbol that a reference uses, and the edit that makes it work in the copy. */
export function rewriteReference(
  { source, steps }: ExpressionOfKind<'traversal'>,
  context: ModuleCopyContext,
): { symbol?: string; edit?: TextEdit } {
  if (source.kind !== 'variable') return {}
  const nameCount = source.name === 'data' || source.name === 'ephemeral' ? 2 : 1
  const names = steps.slice(0, nameCount).map(toStubPathStep)
  if (names.length < nameCount) return {}
  const address = [source.name, ...names].join('.')
  const createReplacementEdit = (text: string): TextEdit => ({
    start: source.start,
    end: steps[nameCount - 1]!.end,
    text,
  })
  const { node, toSymbol } = context

  const builtInValue = resolveBuiltInValue(address, context)
  if (builtInValue !== undefined) return { edit: createReplacementEdit(printValue(builtInValue)) }
  const substitute =
    source.name === 'var' && !node.caller ? context.substitutedVariables.get(String(names[0])) : undefined
  if (substitute !== undefined && !isWhollyKnown(substitute))
    return { symbol: address, edit: createReplacementEdit(`(${printWithUnknowns(substitute)})`) }

  const call = source.name === 'module' ? node.module.calls.get(String(names[0])) : undefined
  const resource = node.module.resources.get(address)
  const declared = call ?? resource
  if (!declared) return { symbol: toSymbol(address) }
  const path = getInstancePath(declared, steps.slice(nameCount))
  const member = path.length > 0 ? `.${path[0]}` : ''
  if (call && node.children.has(call.name)) return { symbol: toSymbol(`${address}.output${member}`) }
  const role = resource ? getTrialResourceRole(resource, context) : 'stub'
  if (role === 'real') return { symbol: toSymbol(address + member) }

  context.stubReferences.getOrInsertComputed(address, () => new Map()).set(JSON.stringify(path), path)
  const stub = `local.${formatStubName(address)}`
  const text =
    role === 'checked'
      ? `[${stub}, ${printSchemaCheckReference(address, getRepetitionArgument(declared), path)}][0]`
      : stub
  return { symbol: toSymbol(address + member), edit: createReplacementEdit(text) }
}
