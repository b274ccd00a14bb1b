import { exploreAllPaths } from '../go/explore.ts'
import type { GoInterpreter } from '../go/interpreter.ts'
import { findStructMember, listStructFieldNames } from '../go/types.ts'
import { catchUnsupported, GoStruct, type GoValue, OPAQUE, SymbolicValue } from '../go/values.ts'
import { callMethod, formatIdTemplate } from './provider-library.ts'

function formatIdStruct(interpreter: GoInterpreter, { type }: GoStruct): GoValue {
  if (!type?.name) return OPAQUE
  const id = new GoStruct(Object.fromEntries(listStructFieldNames(type).map((name) => [name, '*'])), type)
  if (findStructMember(interpreter, id, 'Segments'))
    return formatIdTemplate(interpreter, callMethod(interpreter, id, 'Segments'))
  const template = callMethod(interpreter, id, 'ID')
  // An id that starts with a field has a scope or a URL there, which this does not describe.
  return typeof template === 'string' && /^\/\w/.test(template) ? template : OPAQUE
}

/** Returns the template of the ids that `importer`, an id struct or a function that parses ids, stands for. */
export function findIdFormat(interpreter: GoInterpreter, importer: GoValue): string | undefined {
  const structsByType = new Map<string | undefined, GoStruct>()
  const addStruct = (struct: GoStruct): unknown => structsByType.set(struct.type?.name, struct)
  if (importer instanceof GoStruct) addStruct(importer)
  if (typeof importer === 'function') {
    interpreter.onStruct = addStruct
    exploreAllPaths(interpreter, () => (importer(new SymbolicValue(['value']), 'id'), null))
    interpreter.onStruct = undefined
  }
  const [id, ...otherIds] = [...structsByType].filter(([name]) => /I[dD]$/.test(name ?? ''))
  const template = id && otherIds.length === 0 && catchUnsupported(() => formatIdStruct(interpreter, id[1]), OPAQUE)
  return typeof template === 'string' ? template : undefined
}
