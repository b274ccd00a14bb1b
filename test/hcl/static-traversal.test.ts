import { beforeAll, expect, it } from 'vitest'
import { loadHclParser } from '../../src/hcl/parser/grammar.ts'
import { parseExpression } from '../../src/hcl/parser/parse.ts'
import { parseStaticTraversal } from '../../src/hcl/static-traversal.ts'

beforeAll(loadHclParser)

it.each([
  ['a.b[0]["c"]', ['a', 'b', 0, 'c']],
  ['"a.0.b"', ['a', 0, 'b']],
  ['a', ['a']],
  ['a[*].b', undefined],
  ['a[b]', undefined],
  ['"a b"', undefined],
])('parses %s as a static traversal', (text, path) => expect(parseStaticTraversal(parseExpression(text))).toEqual(path))
