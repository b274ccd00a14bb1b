import { createTextExpression, type DraftExpression } from './expression.ts'

const NON_RESOURCE_ROOTS = new Set(['var', 'local', 'module', 'each', 'count', 'path', 'terraform', 'self'])

/**
 * If `expression` only references a resource attribute, returns `TYPE.attribute` as `name` and the resource's text as
 * `owner`.
 */
function parseResourceReference(expression: DraftExpression): { name: string; owner: string } | undefined {
  const { text, syntax } = expression
  const node = syntax.kind === 'template' && syntax.parts.length === 1 ? syntax.parts[0]! : syntax
  if (node.kind !== 'traversal' || node.source.kind !== 'variable' || NON_RESOURCE_ROOTS.has(node.source.name))
    return undefined
  const names = [node.source.name, ...node.steps.flatMap((step) => (step.kind === 'attribute' ? [step.name] : []))]
  const [type, , attribute, ...extraNames] = names[0] === 'data' ? names.slice(1) : names
  const lastStep = node.steps.at(-1)!
  if (!attribute || extraNames.length > 0 || lastStep.kind !== 'attribute') return undefined
  return { name: `${type}.${attribute}`, owner: text.slice(node.start, lastStep.start) }
}

export function getReferencedAttribute(expression: DraftExpression): string | undefined {
  return parseResourceReference(expression)?.name
}

/** Returns the resource whose attribute `expression` references. */
export function getReferencedResource(expression: DraftExpression): DraftExpression | undefined {
  const owner = parseResourceReference(expression)?.owner
  return owner === undefined ? undefined : createTextExpression(owner)
}
