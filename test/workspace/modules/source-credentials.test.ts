import { expect, test } from 'vitest'
import { findSourceCredentials, withoutCredentials } from '../../../src/workspace/modules/source-credentials.ts'

test.each(['plain', 'a/b+c', 'a@b', 'a@b.c/d', 'a//b', 'a?b', 'a?b=c', 'a#b', '12/ab', 'a%2Fb', 'a b', 'a:b'])(
  'the password %s is removed from a source',
  (password) => {
    const source = `git::https://first.last:${password}@git.example.test/aks.git//modules/a?ref=aks@1&depth=1`
    expect(withoutCredentials(source)).toBe('git::https://git.example.test/aks.git//modules/a?ref=aks@1')
    expect(findSourceCredentials(source)).toContain(password)
  },
)

test.each([
  ['git::https://to/ken@example.test/a.git', 'git::https://example.test/a.git', 'to/ken'],
  ['git::https://token:x-oauth-basic@example.test/a.git', 'git::https://example.test/a.git', 'token'],
  ['me:token@example.test/a.git', 'example.test/a.git', 'token'],
  ['git@example.test:a.git?sshkey=a/b%2Bc==&ref=v1', 'git@example.test:a.git?ref=v1', 'a/b+c=='],
  ['https://example.test:8443/a.zip?sv=1&sig=a@b', 'https://example.test:8443/a.zip', 'a@b'],
])('the token is removed from %s', (source, expected, token) => {
  expect(withoutCredentials(source)).toBe(expected)
  expect(findSourceCredentials(source)).toContain(token)
})

test.each(['Azure/aks/azurerm', 'git@example.test:a.git?ref=a@1', 'https://example.test/@team/a@1.zip'])(
  '%s contains no credentials',
  (source) => {
    expect(withoutCredentials(source)).toBe(source)
    expect(findSourceCredentials(source)).toEqual([])
  },
)
