import { UserError } from '../../errors.ts'
import { type CatalogProvider, COMPANION_PROVIDERS, isOfficialSource, isSourceOfProvider } from '../../providers.ts'
import { affectsVerdict } from '../../verdict/impact.ts'
import { listAllowedRanges } from '../../versions/allowed-ranges.ts'
import {
  ALL_RELEASES_RANGE,
  formatVersion,
  getFirstReleaseOfNextMajor,
  getMajorVersion,
  type ReleaseOrdinal,
} from '../../versions/ordinal.ts'
import type { Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { listUsedProviderSources } from '../../workspace/modules/provider-constraints.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import type { RangedFinding } from '../findings/ranged-findings.ts'
import type { PlanOptions } from '../options.ts'
import { rewriteRoots } from '../patches/rewrite-roots.ts'
import type { Project } from '../project.ts'
import { assessRoot, createRootBaseline, filterFindingsByRelease } from '../root-assessment.ts'
import type { CurrentRelease } from '../search/current-release.ts'
import { allowsLaterRelease, listInitConstraints } from '../search/newer-releases.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import type { CompanionAssessment } from './companion-findings.ts'
import { predictReleaseSelectedByInit } from './selected-release.ts'

/** A root and the project that it was read in. */
export interface ProjectRoot {
  project: Project
  root: Root
}

/** Reads `root` again for `provider`. The gaps are omitted, since the primary provider's assessment has them. */
function readForProvider({ project, root }: ProjectRoot, provider: CatalogProvider): ProjectRoot {
  const { environments } = root
  return {
    project: { ...project, matrix: project.matrix.getProviderMatrix(provider) },
    root: { ...project.workspace.reload(root, new Map(), provider), environments, gaps: [] },
  }
}

function listFindings(
  { project, root }: ProjectRoot,
  current: CurrentRelease,
  deployed: Root,
  release: ReleaseOrdinal,
  options: PlanOptions,
): RangedFinding[] {
  return filterFindingsByRelease(assessRoot(project, { root, current, deployed }, [release], options).findings, release)
}

function toChangeFinding(finding: RangedFinding, { name }: CatalogProvider, release: ReleaseOrdinal): RangedFinding {
  const key = `${name} ${finding.key}`
  const { impact, effect, gap } = finding
  return {
    ...{ key, impact, effect, gap },
    ranges: [ALL_RELEASES_RANGE],
    isSettledByTrial: false,
    toReportFinding(releases) {
      // `fixedIn` would be read as a release of the primary provider.
      const { fixedIn, ...reported } = finding.toReportFinding(releases, false)
      const fixNote = fixedIn ? `; fixed in ${fixedIn}` : ''
      const companion = { provider: name, version: formatVersion(release) }
      return { ...reported, key, companion, title: `${reported.title} (${name} ${companion.version}${fixNote})` }
    },
  }
}

function getLowestAllowedMajor({ pins }: Root): number {
  return getMajorVersion(listAllowedRanges(pins.map(({ constraint }) => constraint))[0]?.from ?? 0)
}

function assessCompanion(
  provider: CatalogProvider,
  workingTree: ProjectRoot,
  base: ProjectRoot | undefined,
  options: PlanOptions,
): CompanionAssessment | undefined {
  const { from, to } = options.companionFlags?.provider === provider ? options.companionFlags : ({} as PlanOptions)
  const after = readForProvider(workingTree, provider)
  const before = base && readForProvider(base, provider)
  const { matrix } = after.project
  const catalog = getProviderReleaseCatalog(matrix)
  const release = predictReleaseSelectedByInit(after.project, after.root, to)
  const lastCataloguedRelease = getFirstReleaseOfNextMajor(catalog.newest) - 1
  if (release < catalog.oldestCovered || release > lastCataloguedRelease) return undefined

  const current: CurrentRelease = before
    ? createRootBaseline(matrix, before.root, from).current
    : { release, source: 'inferred', possible: [release] }
  const deployed = (before ?? after).root
  const isUnmoved =
    before &&
    from === undefined &&
    getLowestAllowedMajor(before.root) === getLowestAllowedMajor(after.root) &&
    predictReleaseSelectedByInit(before.project, before.root) === release
  const existingKeys = new Set(
    (isUnmoved ? listFindings(before, current, deployed, release, options) : []).map(({ key }) => key),
  )
  // As for a provider with no catalog, a move within one major does not block.
  const isWithinMajor = getMajorVersion(current.release) === getMajorVersion(release)
  const findings = listFindings(after, current, deployed, release, options)
    .filter((finding) => !(affectsVerdict(finding) && existingKeys.has(finding.key)))
    .filter(({ gap }) => !(isWithinMajor && gap?.kind === 'newer-than-matrix'))
    .map((finding) => toChangeFinding(finding, provider, release))
  const allowsLaterMajor = (root: Root, constraint?: string): boolean => {
    const constraints = listInitConstraints(root, constraint)
    return constraints !== undefined && allowsLaterRelease(constraints, lastCataloguedRelease)
  }
  const allowsUncataloguedMajor = allowsLaterMajor(after.root, to) && !allowsLaterMajor(deployed)
  return { provider, current, release, isListed: catalog.isListed(release), allowsUncataloguedMajor, findings }
}

function listSources({ root }: ProjectRoot, provider: CatalogProvider): string[] {
  return listUniqueModules(root.tree)
    .flatMap(listUsedProviderSources)
    .filter((source) => isSourceOfProvider(provider, source))
}

/**
 * Assesses the change from `base` to `workingTree` with the catalog of each companion provider in use. Omits a fork and
 * a release outside the catalog, which the comparison then treats as a provider with no catalog.
 */
export function assessCompanionProviders(
  workingTree: ProjectRoot,
  base: ProjectRoot | undefined,
  options: PlanOptions,
): CompanionAssessment[] {
  return COMPANION_PROVIDERS.flatMap((provider) => {
    if (provider === workingTree.project.matrix.provider) return []
    const baseSources = base ? listSources(base, provider) : []
    const sources = [...listSources(workingTree, provider), ...baseSources]
    if (sources.length === 0 || !sources.every((source) => isOfficialSource(provider, source))) return []
    // A change that removes the provider is judged on the release that deployed its resources.
    const after = sources.length === baseSources.length ? base! : workingTree
    const assess = (): CompanionAssessment | undefined =>
      assessCompanion(provider, after, baseSources.length > 0 ? base : undefined, options)
    const assessment = options.companionFlags?.provider === provider ? assess() : catchUserError(assess)
    if (!assessment || assessment instanceof UserError) return []
    return after === base ? { ...assessment, findings: [] } : assessment
  })
}

/** Returns `base.root` with the edits that the newest release of each of `companions` needs, if there are any. */
export function applyCompanionEdits(base: ProjectRoot, companions: CompanionAssessment[]): Root | undefined {
  let editedRoot: Root | undefined
  for (const { provider, current } of companions) {
    const { project, root } = readForProvider({ ...base, root: editedRoot ?? base.root }, provider)
    const { newest } = getProviderReleaseCatalog(project.matrix)
    const { overlay } = rewriteRoots(project, [{ root, current }], newest, {})
    if (overlay.texts.size > 0) editedRoot = overlay.getRoot(0)
  }
  return editedRoot && readForProvider({ ...base, root: editedRoot }, base.project.matrix.provider).root
}
