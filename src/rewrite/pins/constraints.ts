import { removeDuplicates } from '../../lists.ts'
import {
  type ConstraintOperator,
  type ConstraintTerm,
  parseConstraint,
  satisfiesProviderConstraint,
  type VersionConstraint,
} from '../../versions/constraint.ts'
import { getMajorVersion, parseOrdinal } from '../../versions/ordinal.ts'

/** The maximum number of unsafe releases to exclude with `!=`. More are excluded with an upper bound. */
const MAX_EXCLUSIONS = 3

export const isOlderVersion = (a: string, b: string): boolean => parseOrdinal(a) < parseOrdinal(b)
export const getNextMajorVersion = (version: string): string => `${getMajorVersion(parseOrdinal(version)) + 1}.0.0`

export const isVersionAllowed = (constraintText: string, version: string): boolean =>
  satisfiesProviderConstraint(version, parseConstraint(constraintText))
const isLowerBound = ({ operator }: ConstraintTerm): boolean => operator === '>' || operator === '>='

/** Removes trailing zeros from `version`, keeping at least `precision` parts. */
function trimTrailingZeros(version: string, precision: number): string {
  const parts = version.split('.')
  while (parts.length > precision && parts.at(-1) === '0') parts.pop()
  return parts.join('.')
}

/** Returns a formatter that writes terms with the spacing of an existing constraint. */
function createConstraintFormatter({ text, terms }: VersionConstraint): {
  getSourceText(term: ConstraintTerm): string
  formatTerm(operator: ConstraintOperator, version: string, precision?: number): string
  joinTerms(terms: string[]): string
} {
  const prefixes = terms.map(({ start, versionStart }) => text.slice(start, versionStart))
  const spacing = prefixes.find((prefix) => prefix !== '')?.replace(/\S/g, '') ?? ' '
  const separator = /\s*,\s*/.exec(text)?.[0] ?? ', '
  return {
    getSourceText: ({ start, end }) => text.slice(start, end),
    formatTerm: (operator, version, precision = 3) => operator + spacing + trimTrailingZeros(version, precision),
    joinTerms: (parts) => removeDuplicates(parts).join(separator),
  }
}

/**
 * Rewrites the constraint `text` to allow `target`, but no older release, no later major version and none of
 * `unsafeVersions`. `releases` is sorted oldest first.
 */
export function rewriteRootConstraint(
  text: string,
  target: string,
  releases: string[],
  unsafeVersions: string[],
): string {
  const constraint = parseConstraint(text)
  const formatter = createConstraintFormatter(constraint)
  const exactTerm = constraint.terms.find(({ operator }) => operator === '=')
  if (exactTerm) return text.slice(exactTerm.start, exactTerm.versionStart) + target

  const upperBound = getNextMajorVersion(target)
  const terms = constraint.terms.flatMap((term) => {
    const sourceText = formatter.getSourceText(term)
    if (isLowerBound(term)) return formatter.formatTerm('>=', target, term.precision)
    if (term.operator === '!=') return isOlderVersion(target, term.version) ? sourceText : []
    if (term.operator === '~>')
      return formatter.formatTerm('~>', term.precision === 3 ? target : target.replace(/\d+$/, '0'), term.precision)
    if (isVersionAllowed(sourceText, target) && !isVersionAllowed(sourceText, upperBound)) return sourceText
    return formatter.formatTerm(term.operator, term.operator === '<' ? upperBound : target, term.precision)
  })
  const filterAllowed = (versions: string[]): string[] => {
    const partialConstraint = parseConstraint(terms.join())
    return versions.filter((version) => satisfiesProviderConstraint(version, partialConstraint))
  }
  if (filterAllowed(['0.0.0', ...releases]).some((version) => isOlderVersion(version, target))) {
    const insertionIndex = terms.findIndex((term) => !term.startsWith('~>'))
    terms.splice(insertionIndex < 0 ? terms.length : insertionIndex, 0, formatter.formatTerm('>=', target))
  }

  const isBelowNextMajor = (version: string): boolean => isOlderVersion(version, upperBound)
  const excludedVersions = filterAllowed(unsafeVersions).filter(isBelowNextMajor)
  // A fault in the newest release is not fixed, so the next release will have it too.
  const needsUpperBound =
    excludedVersions.length > MAX_EXCLUSIONS || excludedVersions.includes(releases.findLast(isBelowNextMajor) ?? '')
  if (needsUpperBound)
    return formatter.joinTerms([
      ...terms.filter((term) => !term.startsWith('<')),
      formatter.formatTerm('<', excludedVersions[0]!),
    ])
  if (filterAllowed([upperBound, getNextMajorVersion(upperBound)]).length > 0)
    terms.push(formatter.formatTerm('<', upperBound, constraint.terms[0]?.precision))
  return formatter.joinTerms([...terms, ...excludedVersions.map((version) => formatter.formatTerm('!=', version))])
}

/**
 * Rewrites the constraint `text` to allow `target` and nothing older than `lowestValidVersion`. Other allowed releases
 * remain, so that the module's other callers keep working.
 */
export function rewriteModuleConstraint(text: string, target: string, lowestValidVersion: string): string {
  const constraint = parseConstraint(text)
  const formatter = createConstraintFormatter(constraint)
  const upperBound = getNextMajorVersion(target)
  const getLowerBound = ({ version }: ConstraintTerm): string => {
    if (isOlderVersion(target, version)) return target
    return isOlderVersion(version, lowestValidVersion) ? lowestValidVersion : version
  }
  const terms = constraint.terms.flatMap((term) => {
    const { operator, precision, version } = term
    const sourceText = formatter.getSourceText(term)
    const lowerBound = getLowerBound(term)
    if (operator === '!=') return version === target || isOlderVersion(version, lowestValidVersion) ? [] : sourceText
    if (operator === '<' || operator === '<=')
      return isVersionAllowed(sourceText, target) ? sourceText : formatter.formatTerm('<', upperBound, precision)
    if (isVersionAllowed(sourceText, target) && lowerBound === version) return sourceText
    if (isLowerBound(term)) return formatter.formatTerm('>=', lowerBound, precision)
    const pessimisticTerm = formatter.formatTerm('~>', lowerBound, precision)
    const canKeepOperator =
      operator === '~>' && (precision === 3 || lowerBound.endsWith('.0')) && isVersionAllowed(pessimisticTerm, target)
    return canKeepOperator
      ? pessimisticTerm
      : [formatter.formatTerm('>=', lowerBound, precision), formatter.formatTerm('<', upperBound, precision)]
  })
  const hasLowerBound = terms.some((term) => !/^[<!]/.test(term))
  return formatter.joinTerms(hasLowerBound ? terms : [formatter.formatTerm('>=', lowestValidVersion), ...terms])
}
