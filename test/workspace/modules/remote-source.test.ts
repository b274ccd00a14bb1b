import { expect, test } from 'vitest'
import {
  convertTerragruntSource,
  parseGitSource,
  parseRegistrySource,
  parseVersionTag,
} from '../../../src/workspace/modules/remote-source.ts'

test.each([
  ['Azure/aks/azurerm', { path: 'Azure/aks/azurerm' }],
  ['Azure/aks/azurerm//v4', { path: 'Azure/aks/azurerm' }],
  ['App.Example.test:8443/acme/aks/azurerm', { host: 'app.example.test:8443', path: 'acme/aks/azurerm' }],
  ['github.com/acme/aks/modules', undefined],
  ['github.com/acme/aks', undefined],
  ['../acme/aks/azurerm', undefined],
])('the registry address of %s', (source, expected) => expect(parseRegistrySource(source)).toEqual(expected))

test.each([
  ['git::https://git.test/acme/aks.git//pool?depth=1&ref=v1.2.0', 'https://git.test/acme/aks.git', 'v1.2.0'],
  ['git::ssh://git@git.test:2222/aks.git?ref=aks%2Fv1.2.0', 'ssh://git@git.test:2222/aks.git', 'aks/v1.2.0'],
  ['git@git.test:acme/aks.git//pool?ref=main', 'git@git.test:acme/aks.git', 'main'],
  ['github.com/acme/aks/modules/pool?ref=1.0.0+build', 'https://github.com/acme/aks.git', '1.0.0+build'],
  ['github.com/acme/aks.git//pool', 'https://github.com/acme/aks.git', undefined],
  ['git::file:///srv/aks//pool?ref=v1.0.0', 'file:///srv/aks', 'v1.0.0'],
])('the repository of %s', (source, url, ref) => expect(parseGitSource(source)).toEqual({ url, ref }))

test.each(['https://files.test/aks.zip', 'acme/aks/azurerm', 's3::https://bucket.test/aks.zip'])(
  '%s is no git source',
  (source) => expect(parseGitSource(source)).toBeUndefined(),
)

test.each([
  ['v1.2.3', '', '1.2.3', false],
  ['2.10', '', '2.10.0', false],
  ['aks/v1.2.3', 'aks/', '1.2.3', false],
  ['k8s-dev-v10.0.1-rc.1', 'k8s-dev-', '10.0.1', true],
  ['v1.0.0-beta-2.1', '', '1.0.0', true],
])('the version of the tag %s', (tag, prefix, version, isPrerelease) =>
  expect(parseVersionTag(tag)).toEqual({ prefix, version, isPrerelease }),
)

test.each(['main', '1234567', 'a1b2c3d', 'v1'])('%s has no version', (ref) =>
  expect(parseVersionTag(ref)).toBeUndefined(),
)

test.each([
  ['tfr:///acme/aks/azurerm?version=1.4.0', {}, { source: 'acme/aks/azurerm', version: '1.4.0' }],
  ['tfr://r.test/acme/aks/azurerm//pool?version=1.4.0', {}, { source: 'r.test/acme/aks/azurerm//pool' }],
  [
    'tfr:///acme/aks/azurerm//.?version=1.4.0',
    { TG_TF_DEFAULT_REGISTRY_HOST: 'r.test' },
    { source: 'r.test/acme/aks/azurerm' },
  ],
  ['git::https://git.test/aks.git//?ref=v1', {}, { source: 'git::https://git.test/aks.git?ref=v1' }],
])('the module call of the Terragrunt source %s', (source, env, expected) =>
  expect(convertTerragruntSource(source, env)).toMatchObject(expected),
)
