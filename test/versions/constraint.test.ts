import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { UserError } from '../../src/errors.ts'
import {
  formatLockFileConstraints,
  parseConstraint,
  satisfiesProviderConstraint,
  satisfiesRequiredVersion,
} from '../../src/versions/constraint.ts'
import { resolveProgram } from '../support/toolchain.ts'

const RELEASES = ['0.1.0', '0.2.0', '2.99.0', '3.0.0', '3.0.2', '3.1.0', '3.117.1', '4.0.0-beta1', '4.0.0', '4.74.0']
const PLATFORM = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`

describe('against terraform init', () => {
  const temporaryDirectory = mkdtempSync(join(tmpdir(), 'aks-upgrade-versions-'))
  const mirror = join(temporaryDirectory, 'mirror')

  beforeAll(() => {
    for (const release of RELEASES) {
      const providerDirectory = join(mirror, 'example.com/test/empty', release, PLATFORM)
      mkdirSync(providerDirectory, { recursive: true })
      writeFileSync(join(providerDirectory, `terraform-provider-empty_v${release}`), '', { mode: 0o755 })
    }
  })
  afterAll(() => rmSync(temporaryDirectory, { recursive: true }))

  function runTerraform(args: string[], settings = '') {
    const cwd = mkdtempSync(join(temporaryDirectory, 'root-'))
    writeFileSync(join(cwd, 'main.tf'), `terraform {\n${settings}\n}\n`)
    const env = { ...process.env, CHECKPOINT_DISABLE: '1' }
    return { cwd, ...spawnSync(resolveProgram('terraform'), args, { cwd, env, encoding: 'utf8' }) }
  }

  const runInit = (settings: string) => runTerraform(['init', '-no-color', `-plugin-dir=${mirror}`], settings)
  const runInitWithConstraint = (constraint: string) =>
    runInit(`required_providers {\nempty = { source = "example.com/test/empty", version = "${constraint}" }\n}`)

  it.each([
    ...[
      '~> 3.0',
      '~> 3',
      '~> 3.0.0',
      '~>3.1',
      '~> 0',
      '~> 0.1',
      '3',
      '3.0',
      '= 3.0.2',
      '<= 3.0',
      '< 3',
      '> 3.0, < 3.1',
      '03.1',
    ],
    ...[' >= 3 ,!= 4.74.0 ', '3.5', '>= 4.0.0-beta1, < 4.0.0', '4.0.0-beta1', '4.0.0-beta1, >= 3.0', '< 4.0.0'],
    '!= 3.1, < 4, <= 3.1, ~> 3.0, ~> 3.0.0, 3.0.0, >= 3.0, >= 3.0.0, <= 3, > 2, ~> 3, != 2',
  ])('selects the same release and lock file constraints for %j', (text) => {
    const constraint = parseConstraint(text)
    const newest = RELEASES.findLast((release) => satisfiesProviderConstraint(release, constraint))
    const { cwd, stderr } = runInitWithConstraint(text)
    if (!newest) return expect(stderr.replace(/\s+/g, ' ')).toContain('no available releases match')
    const lock = readFileSync(join(cwd, '.terraform.lock.hcl'), 'utf8')
    expect(/version += "(.*)"\s+constraints = "(.*)"/.exec(lock).slice(1)).toEqual([
      newest,
      formatLockFileConstraints([constraint]),
    ])
  })

  it.each(['^3.0', '~3.0', '3.x', '*', 'v3.0.0', '3 || 4', '>= 3 < 4', '=> 3', '== 3.0.0', '3.0.0.0', '3,', 'latest'])(
    'also rejects %j',
    (text) => {
      expect(() => parseConstraint(text)).toThrow(UserError)
      expect(runInitWithConstraint(text).stderr).toMatch(/Invalid version constraint/i)
    },
  )

  it.each(['~> 0', '~> 1', '~> 1.0', '~> 1.0.0', '~> 0.12', '>= v1.3, < 2', '1', '!= 1.0'])(
    'agrees on required_version %j',
    (text) => {
      const version = JSON.parse(runTerraform(['version', '-json']).stdout).terraform_version
      expect(satisfiesRequiredVersion(version, text)).toBe(runInit(`required_version = "${text}"`).status === 0)
    },
  )
})

it('returns the offsets of each term and its version', () => {
  const text = ' >= 3.1 ,4.0.0-rc1'
  const substrings = parseConstraint(text).terms.map((term) => [
    text.slice(term.start, term.end),
    text.slice(term.versionStart, term.end),
  ])
  expect(substrings.flat()).toEqual(['>= 3.1', '3.1', '4.0.0-rc1', '4.0.0-rc1'])
})

it('either rejects a constraint or allows the same releases after lock file formatting', () => {
  const unit = fc.constantFrom(
    '0',
    '3',
    '3.0',
    '4.0.0',
    '.',
    '-b',
    '-01',
    '+x',
    ',',
    ', ',
    ' ',
    '~>',
    '>=',
    '<',
    '!=',
    '9999999999',
  )
  const property = fc.property(fc.string({ unit, maxLength: 6 }), (text) => {
    let constraint
    try {
      constraint = parseConstraint(text)
    } catch (error) {
      return void expect(error).toBeInstanceOf(UserError)
    }
    const listAllowedReleases = (versionConstraint) =>
      RELEASES.filter((release) => satisfiesProviderConstraint(release, versionConstraint))
    expect(listAllowedReleases(parseConstraint(formatLockFileConstraints([constraint])))).toEqual(
      listAllowedReleases(constraint),
    )
  })
  return fc.assert(property, { seed: 20270102, numRuns: 5000 })
})
