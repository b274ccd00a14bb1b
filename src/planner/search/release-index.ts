import { UserError } from '../../errors.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { parseConstraint, satisfiesProviderConstraint, type VersionConstraint } from '../../versions/constraint.ts'
import {
  formatVersion,
  getFirstReleaseOfNextMajor,
  getMajorVersion,
  parseOrdinal,
  type ReleaseOrdinal,
  type ReleaseRange,
  UNBOUNDED_ORDINAL,
} from '../../versions/ordinal.ts'

/** The releases that a matrix lists, and those newer than it that a user may name. */
export class ProviderReleaseCatalog {
  readonly all: ReleaseOrdinal[]
  readonly newest: ReleaseOrdinal
  readonly oldestCovered: ReleaseOrdinal
  /** For each major, the releases after the last one that the matrix lists. The last range has no end. */
  readonly unlistedRanges: ReleaseRange[]
  private readonly providerName: string
  private readonly versions = new Map<ReleaseOrdinal, string>()
  private readonly matchesByConstraints = new Map<string, ReleaseOrdinal[]>()

  constructor(matrix: Matrix) {
    this.providerName = matrix.provider.name
    for (const { version } of matrix.releases) this.versions.set(parseOrdinal(version), version)
    this.all = [...this.versions.keys()]
    this.newest = this.all.at(-1)!
    this.oldestCovered = parseOrdinal(matrix.oldestCoveredVersion)
    const lastReleases = [...new Map(this.all.map((release) => [getMajorVersion(release), release])).values()]
    this.unlistedRanges = lastReleases.map((last) => ({
      from: last + 1,
      until: last === this.newest ? UNBOUNDED_ORDINAL : getFirstReleaseOfNextMajor(last),
    }))
  }

  getVersion(release: ReleaseOrdinal): string {
    return this.versions.get(release) ?? formatVersion(release)
  }

  isListed(release: ReleaseOrdinal): boolean {
    return this.versions.has(release)
  }

  /** Whether `release` is listed, or newer by at most one major. Any other version is probably a typo. */
  isPlausible(release: ReleaseOrdinal): boolean {
    return (
      this.versions.has(release) ||
      (release > this.newest && getMajorVersion(release) <= getMajorVersion(this.newest) + 1)
    )
  }

  /** The listed releases that meet all `constraintTexts`. If there is none, the oldest newer release that they name. */
  listMatching(constraintTexts: string[]): ReleaseOrdinal[] {
    const key = constraintTexts.join('\n')
    let matches = this.matchesByConstraints.get(key)
    if (!matches) {
      const constraints = constraintTexts.map(parseConstraint)
      const meetsAll = (release: ReleaseOrdinal): boolean =>
        constraints.every((constraint) => satisfiesProviderConstraint(this.getVersion(release), constraint))
      matches = this.all.filter(meetsAll)
      if (matches.length === 0)
        matches = listConstraintVersions(constraints)
          .filter((release) => this.isPlausible(release) && meetsAll(release))
          .slice(0, 1)
      this.matchesByConstraints.set(key, matches)
    }
    return matches
  }

  /** Parses `text` as one exact release. `flag` names its source in the error message. */
  parseRelease(text: string, flag: string): ReleaseOrdinal {
    const release = isExactVersion(text) ? this.listMatching([text])[0] : undefined
    if (release !== undefined) return release
    throw new UserError(
      `${flag} ${text} is not ${/^[aeiou]/.test(this.providerName) ? 'an' : 'a'} ${this.providerName} release.`,
      `Give a full version, such as ${this.getVersion(this.newest)}.`,
    )
  }

  /** Parses the value of `--to`, a version or a constraint. */
  parseRange(text: string): ReleaseOrdinal[] {
    const matches = this.listMatching([text])
    if (matches.length > 0) return matches
    const listedRange = `${this.getVersion(this.all[0]!)} to ${this.getVersion(this.newest)}`
    throw new UserError(
      `No ${this.providerName} release meets --to ${text}.`,
      `Give a release or a Terraform constraint; the matrix lists ${listedRange}.`,
    )
  }
}

function listConstraintVersions(constraints: VersionConstraint[]): ReleaseOrdinal[] {
  return constraints.flatMap(({ terms }) => terms.map(({ version }) => parseOrdinal(version))).sort((a, b) => a - b)
}

/** Whether `text` names one release, as `4.74.0` and `= 4.74.0` do. */
export function isExactVersion(text: string | undefined): boolean {
  return /^\s*=?\s*\d+(\.\d+){0,2}\s*$/.test(text ?? '')
}

const indexesByMatrix = new WeakMap<Matrix, ProviderReleaseCatalog>()

export function getProviderReleaseCatalog(matrix: Matrix): ProviderReleaseCatalog {
  return indexesByMatrix.getOrInsertComputed(matrix, () => new ProviderReleaseCatalog(matrix))
}
