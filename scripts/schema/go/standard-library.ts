import { RE2JS } from 're2js'
import type { TermOperator } from '../../../src/matrix/schema/constraints/term.ts'
import type { GoInterpreter } from './interpreter.ts'
import {
  applyOperator,
  type GoFunction,
  GoStruct,
  GoTuple,
  type GoValue,
  isPrimitive,
  OPAQUE,
  SymbolicValue,
  UnsupportedCode,
} from './values.ts'

/** Any non-nil error. */
export const GO_ERROR = new GoStruct()

const OPERATORS_BY_FUNCTION: Record<string, TermOperator> = {
  'strings.ToLower': 'lower',
  'strings.ToUpper': 'upper',
  'strings.TrimSpace': 'trim',
  'strings.TrimPrefix': 'trimPrefix',
  'strings.TrimSuffix': 'trimSuffix',
  'strings.ReplaceAll': 'replace',
  'strings.Split': 'split',
  'strings.HasPrefix': 'startsWith',
  'strings.HasSuffix': 'endsWith',
  'strings.Contains': 'contains',
  'strings.ContainsAny': 'containsAny',
  'utf8.RuneCountInString': 'characterCount',
}

function formatString(format: GoValue, ...args: GoValue[]): GoValue {
  if (typeof format !== 'string' || !args.every(isPrimitive) || /%[^sdv]/.test(format)) return OPAQUE
  return format.replaceAll(/%./g, () => String(args.shift()))
}

function isKnownList(list: GoValue): list is (string | number | boolean)[] {
  return Array.isArray(list) && list.every(isPrimitive)
}

function copyMap(target: GoValue, source: GoValue): GoValue {
  if (!(target instanceof Map) || !(source instanceof Map)) throw new UnsupportedCode('copy of an unknown map')
  for (const [key, value] of source) target.set(key, value)
  return null
}

function isValidPattern(pattern: GoValue): boolean {
  try {
    return typeof pattern === 'string' && Boolean(RE2JS.compile(pattern))
  } catch {
    return false
  }
}

/** Returns models of the functions of Go's standard library that schemas and validators call. */
export function createStandardLibrary(interpreter: GoInterpreter): Record<string, GoValue> {
  const validPatterns = new Map<GoValue, boolean>()
  const matchPattern = (pattern: GoValue, text: GoValue): GoValue =>
    validPatterns.getOrInsertComputed(pattern, isValidPattern) ? applyOperator('matches', text, pattern) : OPAQUE
  const compilePattern = (pattern: GoValue): GoValue =>
    new GoStruct({ MatchString: (text) => matchPattern(pattern, text), Match: (text) => matchPattern(pattern, text) })
  const createParser =
    (operator: TermOperator, convert: GoFunction = () => OPAQUE): GoFunction =>
    (text) =>
      interpreter.decide(applyOperator(operator, text))
        ? new GoTuple(convert(text), null)
        : new GoTuple(OPAQUE, GO_ERROR)
  const parseUrl: GoFunction = (text) => {
    const [Scheme, Host, Path] = (['urlScheme', 'urlHost', 'urlPath'] as const).map((name) => applyOperator(name, text))
    return new GoTuple(new GoStruct({ Scheme: Scheme!, Host: Host!, Path: Path! }), null)
  }
  const parseIp: GoFunction = (text) => {
    const hasVersion = (version: number): boolean =>
      interpreter.decide(applyOperator('==', applyOperator('ipVersion', text), version))
    const toAddress = (isValid: boolean): GoValue => (isValid ? new GoStruct() : null)
    return hasVersion(0) ? null : new GoStruct({ To4: () => toAddress(hasVersion(4)), To16: () => toAddress(true) })
  }
  const createOperatorFunction =
    (operator: TermOperator): GoFunction =>
    (...args) =>
      applyOperator(operator, ...args)

  return {
    ...Object.fromEntries(
      Object.entries(OPERATORS_BY_FUNCTION).map(([name, operator]) => [name, createOperatorFunction(operator)]),
    ),
    'strings.EqualFold': (a, b) => applyOperator('oneOfAnyCase', ...(b instanceof SymbolicValue ? [b, a] : [a, b])),
    'strings.Join': (list, separator) =>
      isKnownList(list) && isPrimitive(separator) ? list.join(`${separator}`) : OPAQUE,
    'slices.Contains': (list, value) => (Array.isArray(list) ? applyOperator('oneOf', value, ...list) : OPAQUE),
    'slices.Concat': (...lists) => (lists.every(Array.isArray) ? lists.flat() : OPAQUE),
    'slices.Clone': (list) => (Array.isArray(list) ? [...list] : OPAQUE),
    'slices.Index': (list, value) => (isKnownList(list) && isPrimitive(value) ? list.indexOf(value) : OPAQUE),
    'slices.Delete': (list, start, end) =>
      Array.isArray(list) && typeof start === 'number' && typeof end === 'number'
        ? list.toSpliced(start, end - start)
        : OPAQUE,
    'slices.DeleteFunc': (list, test) =>
      Array.isArray(list) && typeof test === 'function'
        ? list.filter((member) => !interpreter.decide(test(member)))
        : OPAQUE,
    'slices.ContainsFunc': (list, test) =>
      Array.isArray(list) && typeof test === 'function'
        ? list.some((member) => interpreter.decide(test(member)))
        : OPAQUE,
    'maps.Copy': copyMap,
    'fmt.Sprintf': formatString,
    'fmt.Errorf': () => GO_ERROR,
    'errors.New': () => GO_ERROR,
    // Every feature flag has the value that it has for a user who sets no environment variable.
    'os.Getenv': () => '',
    'os.LookupEnv': () => new GoTuple('', false),
    'math.MaxInt16': 2 ** 15 - 1,
    'math.MaxInt32': 2 ** 31 - 1,
    'math.MaxInt64': 2 ** 63,
    'regexp.MustCompile': compilePattern,
    'regexp.Compile': (pattern) => new GoTuple(compilePattern(pattern), null),
    'regexp.MatchString': (pattern, text) => new GoTuple(matchPattern(pattern, text), null),
    'regexp.Match': (pattern, text) => new GoTuple(matchPattern(pattern, text), null),
    'strconv.Itoa': (value) => formatString('%d', value),
    'strconv.Atoi': createParser('isInteger', createOperatorFunction('toInteger')),
    'time.RFC3339': 'RFC3339',
    'time.Parse': (layout, text) => (layout === 'RFC3339' ? createParser('isTimestamp')(text) : OPAQUE),
    'base64.StdEncoding': new GoStruct({ DecodeString: createParser('isBase64') }),
    'uuid.ParseUUID': createParser('isUuid'),
    'url.Parse': parseUrl,
    'url.ParseRequestURI': parseUrl,
    'net.ParseCIDR': (text) => new GoTuple(OPAQUE, ...(createParser('isCidr')(text) as GoTuple).members),
    'net.ParseIP': parseIp,
  }
}
