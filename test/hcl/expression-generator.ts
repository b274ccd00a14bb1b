import * as fc from 'fast-check'

/** The type constraint and value of each variable, by the category of expression in which it is used. */
const VARIABLES = {
  string: ['string = "a"', 'string = 1', 'string = ""', 'string = null', 'string = "true"', 'any = "b"'],
  number: ['number = 1', 'number = "2"', 'number = 0', 'number = null', 'any = 1', 'any = null'],
  bool: ['bool = true', 'bool = false', 'bool = "true"', 'bool = null'],
  sequence: [
    'list(string) = []',
    'list(string) = ["a"]',
    'list(string) = ["b", "a", "b"]',
    'list(string) = [1, null]',
    'list(string) = null',
    'list(number) = []',
    'list(number) = [1, 2]',
    'list(bool) = [true]',
    'list(any) = []',
    'list(any) = [1, "a"]',
    'set(string) = []',
    'set(string) = ["b", "a"]',
    'set(string) = null',
    'set(number) = [2, 1, 10]',
    'tuple([string, number]) = ["a", 1]',
    'any = ["a"]',
    'any = []',
    'list(list(string)) = [["a"], []]',
    'list(object({ a = string, b = optional(number) })) = [{ a = "a" }, { a = "b", b = 1 }]',
    'set(object({ a = number })) = [{ a = 10 }, { a = 2 }]',
  ],
  mapping: [
    'map(string) = {}',
    'map(string) = { a = "a" }',
    'map(string) = { a = 1, b = null }',
    'map(string) = null',
    'map(number) = { a = 1, b = 2 }',
    'map(bool) = { a = true }',
    'map(any) = {}',
    'map(any) = { a = 1, b = "b" }',
    'map(list(string)) = { a = ["a"], b = [] }',
    'map(object({ a = optional(string, "a") })) = { a = {} }',
    'object({ a = string }) = { a = "a" }',
    'object({ a = optional(string), b = optional(list(string)) }) = {}',
    'object({ a = any, b = optional(set(string), ["a"]) }) = { a = [1] }',
    'object({ a = number }) = null',
    'any = { a = 1, b = null }',
  ],
}

export const GENERATED_VARIABLES = Object.entries(VARIABLES).flatMap(([category, declarations]) =>
  declarations.map((declaration, index) => {
    const [, type, value] = /^(any|\w+(?:\(.*?\))?) = ((?:[^()]*))$/.exec(declaration)!
    return { name: `${category}_${index}`, category, type, value }
  }),
)

/**
 * In a form, `$s`, `$n`, `$b`, `$q` and `$m` are placeholders for a string, number, bool, sequence and mapping, and
 * `$x` for any category.
 */
const CATEGORIES = { s: 'string', n: 'number', b: 'bool', q: 'sequence', m: 'mapping' }

const splitForms = (text: string) => text.trim().split(/\s*(?:\n| ; )\s*/)

const LITERALS = {
  string: splitForms(String.raw`
    "a" ; "a" ; "b" ; "" ; "1" ; "true" ; "a,b" ; " Ab c\n" ; "é👍🏽ß" ; "-1.50" ; "a/b/../c/" ; "Ａ" ; "\u0085İ\ufeff" ; null`),
  number: splitForms('0 ; 1 ; 1 ; 2 ; 3 ; -1 ; 10 ; 0.1 ; 0.3 ; 1.2 ; 100 ; 1.5 ; -2.5 ; 1000000'),
  bool: ['true', 'false'],
  sequence: splitForms(
    '[] ; ["a"] ; ["a", "b"] ; ["b", "a", "b"] ; [1, 2] ; [1] ; ["a", 1] ; [true] ; [null] ; [["a"]]',
  ),
  mapping: splitForms('{} ; { a = "a" } ; { a = 1 } ; { a = 1, b = 2 } ; { b = null } ; { a = ["a"] } ; { a = true }'),
}

/** `$t` is the category of the form itself. */
const SHARED_FORMS = splitForms(`
  ($b ? $t : $t) ; ($b ? $t : $t) ; ($b ? $t : null) ; ($b ? $t : $x) ; try($t, $t) ; try($m.a, $t) ; try($q[0], $t)
  coalesce($t, $t) ; coalesce($t, $x) ; lookup($m, "a", $t) ; lookup($m, "c", $t) ; element([$t, $t], $n) ; one([$t])
  [$t, $x][0] ; { a = $t }.a ; tolist([$t, $t])[0] ; tomap({ a = $t, b = $t })["a"] ; nonsensitive(sensitive($t))
  jsondecode(jsonencode($t)) ; yamldecode(jsonencode($t)) ; "\${$t}"`)

const FORMS = {
  string: splitForms(String.raw`
    "x${'$'}{$s}" ; "x${'$'}{$n}${'$'}{$b}" ; "%{ if $b }a%{ else }${'$'}{$s}%{ endif }" ; "%{ for v in $q }${'$'}{v},%{ endfor }"
    basename($s) ; dirname($s) ; chomp($s) ; indent($n, $s) ; join($s, $q) ; join(",", $q, $q) ; lower($s) ; upper($s)
    strrev($s) ; substr($s, $n, $n) ; title($s) ; trim($s, $s) ; trimprefix($s, $s) ; trimsuffix($s, $s) ; trimspace($s)
    replace($s, $s, $s) ; replace($s, "/(a|b)/", "$1$1") ; regex("[a-z]+", $s) ; tostring($x) ; jsonencode($x)
    format("%s-%d", $s, $n) ; format("%v", $x) ; format("%#v", $x) ; format("%5.1f|%-4s|%q", $n, $s, $s)
    format("%03d%t%x", $n, $b, $n) ; format("%s", $q...) ; base64encode($s) ; base64decode(base64encode($s))
    base64decode($s) ; base64sha256($s) ; base64sha512($s) ; md5($s) ; sha1($s) ; sha256($s) ; sha512($s) ; urlencode($s)
    cidrhost("10.0.0.0/24", $n) ; cidrsubnet("10.0.0.0/16", $n, $n) ; cidrnetmask("10.0.0.0/${'$'}{$n}") ; $m[$s] ; $q[$n]`),
  number: splitForms(`
    ($n + $n) ; ($n - $n) ; ($n * $n) ; ($n / $n) ; ($n % $n) ; (-$n) ; ($s + $n) ; abs($n) ; ceil($n) ; floor($n)
    log($n, $n) ; pow($n, $n) ; max($n, $n) ; min($q...) ; signum($n) ; sum($q) ; parseint($s, $n) ; tonumber($x)
    length($q) ; length($m) ; length($s) ; index($q, $x) ; index([$x, $q], $q) ; one($q) ; element($q, $n)`),
  bool: splitForms(`
    ($x == $x) ; ($t == $t) ; ($q == $q) ; ($q != $q) ; ($m == $m) ; ($m != $m) ; ($n == $n) ; ($s == $s) ; ($x == null)
    ([$x] == [$x]) ; ($n < $n) ; ($n <= $n) ; ($n > $s) ; ($n >= $n) ; ($b && $b) ; ($b || $b) ; (!$b) ; can($x)
    contains($q, $x) ; contains($q, $s) ; contains([$q, $m], $q) ; contains([$m], $m) ; alltrue($q) ; anytrue([$b, $b])
    startswith($s, $s) ; endswith($s, $s) ; strcontains($s, $s) ; tobool($x)`),
  sequence: splitForms(`
    [$x] ; [$s, $s] ; [$n, $x] ; [$q, $q] ; [$m, $m] ; [for v in $q : v] ; [for k, v in $q : k] ; [for k, v in $m : v]
    [for v in $q : $x if v != $s] ; $q[*] ; $x[*] ; $q[*].a ; $q.*.a ; tolist($q) ; toset($q) ; chunklist($q, $n)
    coalescelist($q, $q) ; compact($q) ; concat($q, $q) ; concat($q) ; distinct($q) ; flatten($q) ; flatten([$q, $x])
    keys($m) ; values($m) ; matchkeys($q, $q, $q) ; range($n) ; range($n, $n, $n) ; reverse($q) ; setintersection($q, $q)
    setproduct($q, $q) ; setsubtract($q, $q) ; setunion($q, $q) ; slice($q, 0, $n) ; sort($q) ; split($s, $s)
    formatlist("%s-%v", $q, $x) ; regexall("[a-z]", $s) ; regexall("(a)|(b)", $s) ; regex("(a)(x)?", $s)
    cidrsubnets("10.0.0.0/16", $n, $n)`),
  mapping: splitForms(`
    { a = $x } ; { a = $x, b = $x } ; { ($s) = $x } ; { for k, v in $m : k => v } ; { for v in $q : v => $x }
    { for v in $q : "a" => v... } ; tomap($m) ; merge($m, $m) ; merge($m) ; merge($q...) ; transpose($m) ; zipmap($q, $q)
    zipmap(keys($m), values($m)) ; regex("(?P<a>[a-z])", $s)`),
}

/** Independent operands seldom have equal contents, so these compare a value `$v` with a conversion of itself. */
const TYPE_PROBES = {
  sequence: splitForms(`
    $v == tolist($v) ; $v == toset($v) ; $v == [for v in $v : v] ; $v == $v ; contains([tolist($v)], $v)
    $v == compact($v) ; (true ? [1] : $v) ; (true ? [] : $v) == [] ; (true ? ["b", "a"] : $v)`),
  mapping: splitForms(`
    $v == tomap($v) ; $v == { for k, v in $v : k => v } ; $v == $v ; lookup($v, "z", 1) ; (true ? { z = 1 } : $v)`),
  string: ['(true ? 1 : $v)'],
  number: ['(true ? 1 : $v)', '[$v] == [null]'],
  bool: ['(true ? true : $v)'],
}

export const EXPRESSION_FORMS_TEXT = [SHARED_FORMS, ...Object.values(FORMS)].flat().join('\n')

export async function generateExpressions(seed: number, count: number) {
  const [numbers] = await fc.sample(fc.noBias(fc.iterator(fc.nat(), { minLength: Infinity, noHistory: true })), {
    seed,
    numRuns: 1,
  })
  const pickRandom = (options) => options[numbers.next().value % options.length]
  const pickCategory = () => pickRandom(Object.values(CATEGORIES))

  function generateExpression(category: string, depth: number): string {
    if (depth === 0) {
      const names = GENERATED_VARIABLES.filter((variable) => variable.category === category).map(({ name }) => name)
      return pickRandom([true, false])
        ? pickRandom(LITERALS[category])
        : `${pickRandom(['var', 'var', 'local'])}.${pickRandom(names)}`
    }
    return expandForm(pickRandom(pickRandom([FORMS[category], FORMS[category], SHARED_FORMS])), category, depth)
  }

  function expandForm(form: string, category: string, depth: number): string {
    return form.replace(/\$([snbqmxt])\b(?=(.?))/g, (_placeholder, letter, nextCharacter) => {
      const innerCategory = letter === 't' ? category : (CATEGORIES[letter] ?? pickCategory())
      const operand = generateExpression(innerCategory, pickRandom([0, depth - 1]))
      return nextCharacter === '.' || nextCharacter === '[' ? `(${operand})` : operand
    })
  }

  return Array.from({ length: count }, () => {
    const category = pickRandom([pickCategory(), pickRandom(['sequence', 'mapping', 'bool'])])
    const expression = generateExpression(category, pickRandom([1, 1, 2, 2, 3]))
    return pickRandom([true, false, false])
      ? pickRandom(TYPE_PROBES[category]).replaceAll('$v', () => `(${expression})`)
      : expression
  })
}
