import SemVer from 'semver/classes/semver.js'
import { UserError } from '../errors.ts'
import { formatVersion, type ReleaseOrdinal } from './ordinal.ts'

/** Ordered as a lock file orders terms that have the same version. */
const OPERATORS = ['>', '>=', '=', '~>', '<=', '<', '!='] as const

export type ConstraintOperator = (typeof OPERATORS)[number]

export interface ConstraintTerm {
  /** `=` if the term has no explicit operator. */
  operator: ConstraintOperator
  /** Padded to three parts, followed by any pre-release tag: `3.0` becomes `3.0.0`. */
  version: string
  /** Number of version parts in the source text. */
  precision: 1 | 2 | 3
  /** Offsets into `VersionConstraint.text`. The version spans `versionStart` to `end`. */
  start: number
  versionStart: number
  end: number
}

/** A version must satisfy all `terms`. If `terms` is empty, every release satisfies the constraint. */
export interface VersionConstraint {
  text: string
  terms: ConstraintTerm[]
}

const TAG = String.raw`[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*`
const VERSION = String.raw`(\d{1,15}(?:\.\d{1,15}){0,2})(-${TAG})?(?:\+${TAG})?`
const PROVIDER_TERM = new RegExp(String.raw`^((>=|<=|~>|!=|[=<>])? *)${VERSION}$`)
const CORE_TERM = new RegExp(String.raw`^((>=|<=|~>|!=|[=<>])?\s*v?)${VERSION}$`)
const MAX_TERM_LENGTH = 200

/** Parses a provider version constraint. Unlike in npm, `~> 3.0` allows 3.117.1, and `3` allows only 3.0.0. */
export function parseConstraint(text: string): VersionConstraint {
  return { text, terms: parseTerms(text, PROVIDER_TERM) }
}

function parseTerms(text: string, pattern: RegExp): ConstraintTerm[] {
  if (text.trim() === '') return []
  let offset = 0
  return text.split(',').map((segment) => {
    const termText = segment.trim()
    const start = offset + segment.indexOf(termText)
    offset += segment.length + 1
    const match = termText.length <= MAX_TERM_LENGTH && pattern.exec(termText)
    if (!match) throw createInvalidConstraintError(text)
    const [, prefix = '', operator = '=', numbers = '', tag = ''] = match
    const parts = numbers.split('.').map(Number)
    return {
      operator: operator as ConstraintOperator,
      version: [...parts, 0, 0].slice(0, 3).join('.') + tag,
      precision: parts.length as ConstraintTerm['precision'],
      start,
      versionStart: start + prefix.length,
      end: start + termText.length,
    }
  })
}

function createInvalidConstraintError(text: string): UserError {
  return new UserError(
    `${JSON.stringify(text.slice(0, MAX_TERM_LENGTH))} is not a Terraform version constraint.`,
    'Write it like "4.74.0", "~> 4.0" or ">= 3.100.0, < 5.0.0".',
  )
}

const isPreRelease = (version: string): boolean => version.includes('-')

const parsedVersions = new Map<string, SemVer>()

/** Parses in loose mode, because Terraform allows leading zeros in a pre-release tag. */
function parseVersion(version: string): SemVer {
  if (!parsedVersions.has(version)) parsedVersions.set(version, new SemVer(version, true))
  return parsedVersions.get(version)!
}

const compareVersions = (a: string, b: string): number =>
  parseVersion(a).compareMain(parseVersion(b)) || parseVersion(a).comparePre(parseVersion(b))

/** Whether Terraform could select the provider `version` under `constraint`. A pre-release needs an exact term. */
export function satisfiesProviderConstraint(version: string, constraint: VersionConstraint): boolean {
  const { terms } = constraint
  if (isPreRelease(version) && !terms.some(({ operator }) => operator === '=')) return false
  return terms.every((term) => satisfiesTerm(version, term, Math.max(1, term.precision - 1)))
}

/** Whether the Terraform `version` satisfies a `required_version` constraint, in which `~> 1` has no upper bound. */
export function satisfiesRequiredVersion(version: string, constraintText: string): boolean {
  const release = version.replace(/^v|[-+].*/g, '')
  return parseTerms(constraintText, CORE_TERM).every((term) => satisfiesTerm(release, term, term.precision - 1))
}

/** Whether `lowestVersion` or a later Terraform version satisfies the `required_version` `constraintText`. */
export function admitsRequiredVersionFrom(lowestVersion: string, constraintText: string): boolean {
  const versions = [lowestVersion, ...parseTerms(constraintText, CORE_TERM).map(({ version }) => version)]
  return versions
    .map(parseVersion)
    .flatMap(({ major, minor, patch }) => [patch, patch + 1].map((part) => `${major}.${minor}.${part}`))
    .some(
      (version) => compareVersions(version, lowestVersion) >= 0 && satisfiesRequiredVersion(version, constraintText),
    )
}

/** `fixedPartCount` is the number of leading version parts that `~>` requires to be equal. */
function satisfiesTerm(version: string, term: ConstraintTerm, fixedPartCount: number): boolean {
  const sign = compareVersions(version, term.version)
  switch (term.operator) {
    case '=':
      return sign === 0
    case '!=':
      return sign !== 0
    case '>':
      return sign > 0
    case '>=':
      return sign >= 0
    case '<':
      return sign < 0
    case '<=':
      return sign <= 0
    case '~>':
      return sign >= 0 && version.split('.', fixedPartCount).join() === term.version.split('.', fixedPartCount).join()
  }
}

/** Formats the `constraints` value of a lock file. `terraform init` rejects any other format or order. */
export function formatLockFileConstraints(constraints: readonly VersionConstraint[]): string {
  const terms = constraints.flatMap((constraint) => constraint.terms)
  terms.sort((a, b) => compareVersions(a.version, b.version) || getSortRank(a) - getSortRank(b))
  return [...new Set(terms.map(printTerm))].join(', ')
}

function isMinorRange({ operator, precision }: ConstraintTerm): boolean {
  return operator === '~>' && precision < 3
}

function getSortRank(term: ConstraintTerm): number {
  return OPERATORS.indexOf(term.operator) + (isMinorRange(term) ? 0.5 : 0)
}

function printTerm(term: ConstraintTerm): string {
  const version = isMinorRange(term) ? term.version.replace(/^(\d+\.\d+)\.0/, '$1') : term.version
  return term.operator === '=' ? version : `${term.operator} ${version}`
}

/** Whether `release` meets the provider constraint `constraintText`. Every release meets an absent one. */
export function isReleaseAllowed(release: ReleaseOrdinal, constraintText: string | undefined): boolean {
  return !constraintText || satisfiesProviderConstraint(formatVersion(release), parseConstraint(constraintText))
}
