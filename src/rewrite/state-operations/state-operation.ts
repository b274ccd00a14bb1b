/** A top-level block that changes which objects Terraform tracks. Each field is native-syntax text. */
export type StateOperation =
  { kind: 'removed'; from: string } | { kind: 'import'; to: string; id: string; forEach?: string }

/**
 * Prints `operation` with LF line endings. A `removed` block always has `destroy = false`: Terraform destroys the object
 * without it, and an OpenTofu that does not support it rejects the block.
 */
export function printStateOperation(operation: StateOperation): string {
  if (operation.kind === 'removed')
    return `removed {\n  from = ${operation.from}\n\n  lifecycle {\n    destroy = false\n  }\n}`
  const { to, id, forEach } = operation
  if (forEach === undefined) return `import {\n  to = ${to}\n  id = ${id}\n}`
  return `import {\n  for_each = ${forEach.replaceAll('\n', '\n  ')}\n\n  to = ${to}\n  id = ${id}\n}`
}
