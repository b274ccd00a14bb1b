import type { GoInterpreter } from './interpreter.ts'
import { findField, getField, type GoNode, listChildren, listFieldNames } from './syntax.ts'
import { type GoScope, GoStruct, GoType, type GoValue, OPAQUE } from './values.ts'

export const NUMERIC_TYPE = /^(u?int|float)\d*$/

/** Follows names and pointers from the type expression `node` to its definition. */
export function resolveType(interpreter: GoInterpreter, node: GoNode, scope: GoScope): GoType {
  if (node.kind === 'pointer_type') return resolveType(interpreter, node.children![0]!, scope)
  const declaredType = /^(type_identifier|qualified_type)$/.test(node.kind) && interpreter.evaluate(node, scope)
  return declaredType instanceof GoType ? declaredType : new GoType(node, scope)
}

export function createZeroValue(interpreter: GoInterpreter, node: GoNode, scope: GoScope): GoValue {
  if (node.kind === 'pointer_type' || node.text === 'error') return null
  const type = resolveType(interpreter, node, scope)
  const { kind, text = '' } = type.node
  if (kind === 'struct_type') return new GoStruct({}, type)
  if (/^(slice|map|function|interface)_type$/.test(kind)) return null
  if (text === 'string') return ''
  if (text === 'bool') return false
  return NUMERIC_TYPE.test(text) ? 0 : OPAQUE
}

function listFieldDeclarations(type: GoType): GoNode[] {
  return listChildren(type.node.children?.[0])
}

export function listStructFieldNames(type: GoType): string[] {
  return listFieldDeclarations(type).flatMap(listFieldNames)
}

/** Returns the field or bound method `name` of `struct` or of a struct that it embeds. */
export function findStructMember(interpreter: GoInterpreter, struct: GoStruct, name: string): GoValue | undefined {
  const { fields, type } = struct
  if (fields.has(name) || !type) return fields.get(name)
  const declarations = listFieldDeclarations(type)
  const declaration = declarations.find((candidate) => listFieldNames(candidate).includes(name))
  if (declaration) {
    if (struct.isOpaque) return OPAQUE
    return fields.getOrInsert(name, createZeroValue(interpreter, getField(declaration, 'type'), type.scope))
  }
  const method = type.name && interpreter.findGlobal(type.scope.file.directory, `${type.name}.${name}`)
  if (typeof method === 'function') return (...args) => method(struct, ...args)
  for (const embedded of declarations.filter((candidate) => !findField(candidate, 'name'))) {
    const embeddedType = resolveType(interpreter, getField(embedded, 'type'), type.scope)
    const value = fields.get(embeddedType.name ?? '') ?? new GoStruct({}, embeddedType)
    if (embeddedType.name === name) return value
    const member = value instanceof GoStruct ? findStructMember(interpreter, value, name) : undefined
    if (member !== undefined) return member
  }
  return undefined
}
