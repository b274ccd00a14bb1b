import { beforeAll, describe, expect, it } from 'vitest'
import { EMPTY_SCOPE, evaluateExpression, withBindings } from '../../../src/hcl/evaluator/evaluate.ts'
import { convertToType } from '../../../src/hcl/evaluator/types/convert.ts'
import { parseTypeConstraint } from '../../../src/hcl/evaluator/types/type-constraint.ts'
import { isWhollyKnown, listIterationEntries } from '../../../src/hcl/evaluator/value-operations.ts'
import { Unknown } from '../../../src/hcl/evaluator/value.ts'
import { loadHclParser } from '../../../src/hcl/parser/grammar.ts'
import { parseExpression } from '../../../src/hcl/parser/parse.ts'

const createUnknown = (name: string, facts = {}) => new Unknown([{ kind: 'variable', name }], facts)

/** An open object, like a resource: it enumerates one attribute but has a value for every name. */
const resource = new Proxy(
  { name: 'aks' },
  {
    get: (target, key) => target[key] ?? (typeof key === 'string' ? createUnknown(key) : undefined),
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  },
)

const scope = withBindings(EMPTY_SCOPE, {
  u: createUnknown('u'),
  v: createUnknown('v'),
  present: createUnknown('present', { isNotNull: true }),
  partial: { a: 1, b: createUnknown('b') },
  resource,
})

const evaluateText = (text: string, evaluationScope = scope) =>
  evaluateExpression(parseExpression(text), evaluationScope)

beforeAll(loadHclParser)

describe('known results of expressions with unknown operands', () => {
  it.each([
    ['false && u', false],
    ['u && false', false],
    ['true || u', true],
    ['u || true', true],
    ['u ? 1 : 1', 1],
    ['u ? 1 : "1"', '1'],
    ['(u ? "a" : "b") == "c"', false],
    ['(u ? "a" : v ? "b" : null) != "c"', true],
    ['(u ? "a" : "b") == []', false],
    ['(u ? [] : [1]) == null', false],
    ['(u ? 1 : 2) > 0', true],
    ['lower(u ? "A" : "B") == "A"', false],
    ['"x-${u ? "a" : "b"}" == "x-c"', false],
    ['contains(["a", "b"], u ? "a" : "b")', true],
    ['{ a = 1, b = 1 }[u ? "a" : "b"]', 1],
    ['(u ? { a = 1, b = 2 } : { a = 1, b = 3 }).a', 1],
    ['present != null', true],
    ['"${u}-rg" == null', false],
    ['"${u}-rg" == ""', false],
    ['coalesce("${u}-rg", "x") == ""', false],
    ['u + 1 == null', false],
    ['upper(u) == null', false],
    ['file("x") == null', false],
    ['[for x in u : x] == null', false],
    ['[1, u] == [2, v]', false],
    ['length([u, v])', 2],
    ['length(concat([u], [1]))', 2],
    ['length(flatten([[partial], [partial]]))', 2],
    ['length(toset([{ a = 1, b = u }, { a = 2, b = u }]))', 2],
    ['keys(partial)', ['a', 'b']],
    ['lookup(partial, "a", u)', 1],
    ['lookup(partial, "c", 2)', 2],
    ['merge(partial, { b = 2 })', { a: 1, b: 2 }],
    ['[for k, x in partial : k]', ['a', 'b']],
    ['[partial][*].a', [1]],
    ['coalesce(null, "a", u)', 'a'],
    ['contains([u, 1], 1)', true],
    ['anytrue([u, true])', true],
    ['alltrue([u, false])', false],
    ['try(partial.c, partial.a)', 1],
    ['try(partial, {}).a', 1],
    ['try(one([resource]), null).name', 'aks'],
    ['can(partial)', true],
  ])('%s', (text, expected) => expect(evaluateText(text)).toEqual(expected))
})

describe('unknown results and their causes', () => {
  it.each([
    ['true && u', ['u']],
    ['u || v || u', ['u', 'v']],
    ['u == u', ['u']],
    ['u == null', ['u']],
    ['"${u}" == null', ['u']],
    ['present.a == null', ['present']],
    ['lookup(present, "a", 1) == null', ['present']],
    ['tostring(u) == null', ['u']],
    ['(u ? "a" : null) == null', ['u']],
    ['(u ? "a" : "b") == "a"', ['u']],
    ['u ? v : 1', ['u', 'v']],
    ['try(u ? [][0] : 1, 2)', ['u']],
    ['try({ a = 1 }[u ? "a" : "b"], 2)', ['u']],
    ['try({ a = 1 }[u], 2)', ['u']],
    ['try(u.a, 1)', ['u']],
    ['try([u.a], [])', ['u']],
    ['can(u.a)', ['u']],
    ['format("%s%s", u, v)', ['u', 'v']],
    ['length(toset([u, "a"]))', ['u']],
    ['length(flatten([u]))', ['u']],
    ['length(compact([u]))', ['u']],
    ['length([for x in [1] : x if u])', ['u']],
    ['{ (u) = 1, a = 2 }.a', ['u']],
    ['merge({ a = 1 }, u).a', ['u']],
    ['coalesce(u, "a")', ['u']],
    ['max(u...)', ['u']],
    ['try((true ? resource : { name = "x" }).id, null)', ['id']],
    ['try(tolist([resource, resource])[0].id, null)', ['id']],
    ['try(merge(resource, {}).id, null)', ['every attribute of a resource']],
    ['try(timestamp(), 1)', ['timestamp()']],
    ['provider::azurerm::parse_resource_id("x")', ['provider::azurerm::parse_resource_id()']],
    ['"n${1 / 3}"', ['a number with too many digits']],
    ['pow(2, 53) + 1', ['a number with too many digits']],
    ['{ a = 1 }["secret"]', ['an index that is not in its collection']],
  ])('%s', (text, causes) => {
    const value = evaluateText(text)
    expect(value).toBeInstanceOf(Unknown)
    expect(value.causes.map(({ name }) => name)).toEqual(causes)
  })
})

describe('limits', () => {
  it.each([
    '[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]]',
    'setproduct(range(1000), range(1000), range(1000))',
    'format("%999999999s", "a")',
    'replace(format("%9999s", ""), " ", format("%9999s", ""))',
    'regexall("( *)*x|.", format("%900000s", ""))',
  ])('exhausts the budget on %s, which try() must not catch as an error', (text) => {
    expect(evaluateText(`try(${text}, 1)`).causes).toEqual([
      { kind: 'unsupported', name: 'an expression that is too large' },
    ])
  })

  it('matches a pattern that would make a backtracking engine hang', () => {
    expect(evaluateText(`can(regex("^(a+)+$", "${'a'.repeat(200)}!"))`)).toBe(false)
  })

  it('traverses a value whose parts are shared many times', () => {
    let shared = [1]
    for (let level = 0; level < 100; level++) shared = [shared, shared]
    expect(isWhollyKnown(shared)).toBe(true)
    expect(evaluateText('jsonencode(shared)', withBindings(scope, { shared }))).toBeInstanceOf(Unknown)
  })
})

it('delegates references and non-built-in functions to the scope', () => {
  const customScope = {
    resolve: (root, names) => ({ value: { rest: `${root}:${names}` }, used: 1 }),
    call: (name, args) => (name === 'isunknown' ? args[0] instanceof Unknown : name === 'nothing' ? null : undefined),
  }
  expect(evaluateText('[for x in [1] : [var.a.rest, isunknown({}.a), nothing()]]', customScope)).toEqual([
    ['var:a,rest', true, null],
  ])
})

it('converts the known parts of a value, and makes a part of the wrong type unknown', () => {
  const type = parseTypeConstraint(parseExpression('object({ a = string, b = optional(number, 1), c = number })'))
  const { a, b, c } = convertToType(evaluateText('merge(partial, { c = "x" })'), type)
  expect([a, b.facts.isNotNull, c.causes[0].kind]).toEqual(['1', true, 'unsupported'])
})

it('lists entries as for_each does', () => {
  expect(listIterationEntries(evaluateText('toset(["b", "a"])')).flat()).toEqual(['a', 'a', 'b', 'b'])
  expect(listIterationEntries(evaluateText('{ b = 1, a = 2 }')).flat()).toEqual(['a', 2, 'b', 1])
  expect(listIterationEntries(null)).toBeInstanceOf(Unknown)
})
