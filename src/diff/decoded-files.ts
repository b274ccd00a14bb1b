// Fingerprints `yamldecode(file(PATH))` and `jsondecode(file(PATH))` by the data that is read, and not by the file's bytes.
import { EMPTY_SCOPE, evaluateExpression, withBindings } from '../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../hcl/evaluator/value-operations.ts'
import { isValueObject, type Value, type ValueObject } from '../hcl/evaluator/value.ts'
import { parseExpression } from '../hcl/parser/parse.ts'
import { readDataFile } from '../workspace/files/data-file.ts'
import type { AccessKey, BoundExpression } from './expression-parts.ts'
import { hashParts } from './hash-parts.ts'

/** Keyed by the function's name and the file's text, since every instance that reads a file would parse it again. */
const valuesByCall = new Map<string, Value>()

function decodeFile({ expression, context }: BoundExpression): Value | undefined {
  if (expression.kind !== 'call' || !['yamldecode', 'jsondecode'].includes(expression.name)) return undefined
  const [argument] = expression.args
  if (context.terragruntConfig || argument?.kind !== 'call' || argument.name !== 'file' || !argument.args[0])
    return undefined
  const path = evaluateExpression(argument.args[0], context.scope)
  const content = typeof path === 'string' && readDataFile(context.moduleInstance.expansionContext.rootDirectory, path)
  if (!content) return undefined
  const text = String(content)
  return valuesByCall.getOrInsertComputed(expression.name + text, () =>
    evaluateExpression(parseExpression(`${expression.name}(text)`), withBindings(EMPTY_SCOPE, { text })),
  )
}

/** The fingerprint of the part at `keys`. Undefined unless `call` decodes a file in which that part is known. */
export function fingerprintDecodedFile(call: BoundExpression, keys: AccessKey[]): string | undefined {
  let value = decodeFile(call)
  let usedKeyCount = 0
  for (const key of keys) {
    const isContainer = isValueObject(value) || Array.isArray(value)
    if (typeof key === 'object' || !isContainer || !Object.hasOwn(value as object, key)) break
    value = (value as ValueObject)[key]
    usedKeyCount++
  }
  return value !== undefined && isWhollyKnown(value) ? hashParts('decoded', value, keys.slice(usedKeyCount)) : undefined
}
