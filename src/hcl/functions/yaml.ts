import { consumeEvaluationBudget, createUnsupportedUnknown } from '../evaluator/failure.ts'
import { coerceToString, normalizeNumber } from '../evaluator/types/coerce.ts'
import { setOwnProperty } from '../evaluator/value-operations.ts'
import type { Value, ValueObject } from '../evaluator/value.ts'
import { loadLibrary } from '../library.ts'

const NULL = /^(~|null|Null|NULL|)$/
const TRUE = /^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/
const FALSE = /^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/
const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/
/** Matches octals, exponents, dates and other scalars on which YAML parsers disagree. */
const AMBIGUOUS_SCALAR =
  /^[-+]?(0[box][\da-f_]+|[\d_]*\.?[\d_]+\.?(e[-+]?\d+)?|\.inf|\.nan)$|^\d{4}-\d\d?-\d\d?($|[t ])/i

/** Terraform resolves plain scalars by a mix of YAML 1.1 and 1.2, so the `yaml` library parses only the structure. */
export function decodeYaml(text: string): Value {
  consumeEvaluationBudget(text.length)
  // YAML 1.1 treats these characters as line breaks, and 1.2 does not.
  if (/[\u0085\u2028\u2029]/.test(text)) throw createUnsupportedUnknown('yamldecode()')
  const yaml = loadLibrary<typeof import('yaml')>('yaml')
  const document = yaml.parseDocument(text, { schema: 'failsafe' })
  if (document.errors.length > 0 || document.contents === null) throw createUnsupportedUnknown('yamldecode()')
  return decodeNode(document.contents)

  function decodeNode(node: unknown): Value {
    consumeEvaluationBudget(1)
    if (node === null) return null
    if (yaml.isAlias(node)) return decodeNode(node.resolve(document))
    if (!yaml.isNode(node) || node.tag) throw createUnsupportedUnknown('yamldecode()')
    if (yaml.isScalar(node)) return node.type === 'PLAIN' ? decodePlainScalar(String(node.value)) : String(node.value)
    if (!yaml.isMap(node)) return (node as { items: unknown[] }).items.map(decodeNode)
    const object: ValueObject = {}
    for (const { key, value } of node.items) {
      const name = decodeNode(key)
      if (name === '<<' || typeof name === 'object') throw createUnsupportedUnknown('yamldecode()')
      setOwnProperty(object, coerceToString(name), decodeNode(value))
    }
    return object
  }
}

function decodePlainScalar(text: string): Value {
  if (NULL.test(text)) return null
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text)
  if (DECIMAL.test(text)) return normalizeNumber(Number(text))
  return AMBIGUOUS_SCALAR.test(text.slice(0, 100)) ? createUnsupportedUnknown('yamldecode()') : text
}
