import { isUtf8 } from 'node:buffer'
import {
  consumeEvaluationBudget,
  consumeStringBudget,
  createUnsupportedUnknown,
  failEvaluation,
} from '../evaluator/failure.ts'
import { coerceToClosedObject, coerceToString, normalizeNumber } from '../evaluator/types/coerce.ts'
import { listSortedKeys } from '../evaluator/value-operations.ts'
import { Unknown, type Value } from '../evaluator/value.ts'
import type { BuiltInFunction, BuiltInFunctionTable } from './built-in.ts'
import { decodeYaml } from './yaml.ts'

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/

/** Encodes `value` as Go does: with sorted keys and escaped HTML characters. */
export function encodeJson(value: Value | undefined): string {
  consumeEvaluationBudget(1)
  if (value instanceof Unknown) throw value
  if (value === null) return 'null'
  if (Array.isArray(value)) return `[${value.map(encodeJson).join(',')}]`
  if (typeof value === 'object') {
    const members = listSortedKeys(coerceToClosedObject(value)).map(
      (key) => `${encodeJson(key)}:${encodeJson(value[key])}`,
    )
    return `{${members.join(',')}}`
  }
  if (typeof value !== 'string') return coerceToString(value)
  consumeStringBudget(value.length)
  return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, (character) => `\\u${formatCharCodeAsHex(character, 4)}`)
}

export function formatCharCodeAsHex(character: string, width: number): string {
  return character.charCodeAt(0).toString(16).padStart(width, '0')
}

function decodeJson(value: Value): Value {
  const text = coerceToString(value)
  consumeStringBudget(text.length)
  try {
    return JSON.parse(text, (_key, part: Value) => (typeof part === 'number' ? normalizeNumber(part) : part)) as Value
  } catch (error) {
    if (error instanceof SyntaxError) failEvaluation('text that is not JSON')
    throw error
  }
}

function decodeBase64(value: Value): string {
  const text = coerceToString(value).replace(/[\r\n]/g, '')
  const bytes = Buffer.from(text, 'base64')
  return text.length % 4 === 0 && BASE64.test(text) && isUtf8(bytes)
    ? bytes.toString()
    : failEvaluation('invalid Base64 text')
}

function encodeUrlComponent(value: Value): string {
  const text = coerceToString(value)
  if (/\p{Surrogate}/u.test(text)) throw createUnsupportedUnknown('urlencode()')
  return encodeURIComponent(text)
    .replace(/[!'()*]/g, (character) => `%${formatCharCodeAsHex(character, 2).toUpperCase()}`)
    .replaceAll('%20', '+')
}

const createHashFunction =
  (algorithm: string, encoding: 'hex' | 'base64' = 'hex'): BuiltInFunction =>
  (value) => {
    const text = coerceToString(value)
    consumeStringBudget(text.length)
    return process.getBuiltinModule('node:crypto').createHash(algorithm).update(text).digest(encoding)
  }

export const ENCODING_FUNCTIONS: BuiltInFunctionTable = {
  base64decode: decodeBase64,
  base64encode: (value) => Buffer.from(coerceToString(value)).toString('base64'),
  base64sha256: createHashFunction('sha256', 'base64'),
  base64sha512: createHashFunction('sha512', 'base64'),
  jsondecode: decodeJson,
  jsonencode: encodeJson,
  md5: createHashFunction('md5'),
  sha1: createHashFunction('sha1'),
  sha256: createHashFunction('sha256'),
  sha512: createHashFunction('sha512'),
  urlencode: encodeUrlComponent,
  yamldecode: (value) => decodeYaml(coerceToString(value)),
}
