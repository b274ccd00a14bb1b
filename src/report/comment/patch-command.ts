// The action runs this file without a build, so it may import no library.
import { posix } from 'node:path'
import { groupByKey, removeDuplicates, removeDuplicatesByKey } from '../../lists.ts'
import type { CommandFlag } from '../../planner/options.ts'
import type { Finding, Report, RootReport } from '../../planner/result.ts'
import { PRIMARY_PROVIDER } from '../../providers.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { isSafeVerdict } from '../../verdict/verdict.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { getTargetRelease } from '../release-details.ts'

/** The most `--root` flags in one command. */
const MAX_ROOT_FLAGS = 50

/** The `patch` run that acts on a report. */
export interface SuggestedPatch {
  /** The value of `--provider`, if it is not the default. */
  provider?: string
  /** The value of `--to`. */
  to?: string
  /** The values of `--root`, if the run must leave other roots alone. */
  roots?: string[]
  /** Whether `to` starts after the judged release, which has a fault that no edit avoids. */
  skipsFault: boolean
  /** The number of roots that need a further run, for another release or provider. */
  remainingRootCount: number
}

/** `patch` may also migrate a removed type, or move a module to a version that supports the release. */
function mayPatchFix({ isFixedByPatch, effect, module, companion }: Finding, hasMovedRelease: boolean): boolean {
  if (companion) return false
  return isFixedByPatch === true || (hasMovedRelease && (effect === 'invalid' || module !== undefined))
}

function listFaultFixVersions(root: RootReport): string[] {
  return getTargetRelease(root).findings.flatMap(({ impact, fixedIn, isFixedByPatch }) =>
    impact === 'unsafe' && !isFixedByPatch ? (fixedIn ?? []) : [],
  )
}

function needsPatch(report: Report, root: RootReport): boolean {
  const { version, verdict, findings } = getTargetRelease(root)
  const { version: deployedVersion, workingTreeVersion = deployedVersion } = root.current
  if (findings.some(({ impact }) => impact === 'edit')) return true
  if (report.base === undefined && isSafeVerdict(verdict)) return version !== workingTreeVersion
  if (report.base !== undefined && listFaultFixVersions(root).length > 0) return true
  return findings.some((finding) => isBlockingFinding(finding) && mayPatchFix(finding, version !== deployedVersion))
}

/** Each companion release that has a missing edit, once for each root that selects it. */
function listCompanionEdits({ roots }: Report): { root: RootReport; provider: string; version: string }[] {
  return roots.flatMap((root) => {
    const companions = getTargetRelease(root).findings.flatMap((finding) =>
      finding.isFixedByPatch && isBlockingFinding(finding) ? (finding.companion ?? []) : [],
    )
    return removeDuplicatesByKey(companions, (companion) => companion).map((companion) => ({ root, ...companion }))
  })
}

function suggestCompanionPatch(report: Report): SuggestedPatch | undefined {
  const edits = listCompanionEdits(report)
  const [group] = groupByKey(edits, ({ provider, version }) => `${provider} ${version}`)
  if (!group) return undefined
  const hasAllRoots = group.length === report.roots.length
  const selectedEdits = hasAllRoots ? group : group.slice(0, MAX_ROOT_FLAGS)
  return {
    provider: group[0].provider,
    to: group[0].version,
    roots: hasAllRoots ? undefined : selectedEdits.map(({ root }) => root.path),
    skipsFault: false,
    remainingRootCount: new Set([...new Set(edits).difference(new Set(selectedEdits))].map(({ root }) => root)).size,
  }
}

/** Returns undefined if `patch` has nothing to do for any root of `report`. */
export function suggestPatch(report: Report): SuggestedPatch | undefined {
  if (report.plan) return undefined
  const roots = report.roots.filter((root) => needsPatch(report, root))
  if (roots.length === 0) return suggestCompanionPatch(report)
  const getVersion = (root: RootReport): string => getTargetRelease(root).version
  const getRelease = (root: RootReport): string => `${root.provider} ${getVersion(root)}`
  const releases = removeDuplicates(report.roots.map(getRelease))
  if (report.base === undefined) {
    const to = releases.length === 1 ? getVersion(roots[0]!) : (report.to ?? undefined)
    return { provider: report.matrix.provider, to, skipsFault: false, remainingRootCount: 0 }
  }
  // `--to` would also upgrade the roots that the change leaves on another release.
  const [group] = groupByKey(roots, getRelease).sort((a, b) => b.length - a.length)
  const version = getVersion(group![0])
  const fixVersion = group!
    .flatMap(listFaultFixVersions)
    .sort((a, b) => parseOrdinal(a) - parseOrdinal(b))
    .at(-1)
  const movingRoots = report.roots.filter((root) => getRelease(root) === getRelease(group![0]))
  const selectedRoots = releases.length === 1 ? movingRoots : movingRoots.slice(0, MAX_ROOT_FLAGS)
  const remainingRoots = new Set(roots).difference(new Set(selectedRoots))
  for (const { root } of listCompanionEdits(report)) remainingRoots.add(root)
  return {
    provider: group![0].provider ?? report.matrix.provider,
    to: fixVersion ? `~> ${fixVersion.split('.', 2).join('.')}` : version,
    roots: releases.length === 1 ? undefined : selectedRoots.map(({ path }) => path),
    skipsFault: fixVersion !== undefined,
    remainingRootCount: remainingRoots.size,
  }
}

/** Returns the flags of `patch`. `reportFlags` are those of the report's run, and are not passed to `quote`. */
export function listPatchFlags(
  { provider, to, roots }: SuggestedPatch,
  baseRef: string | undefined,
  reportFlags: CommandFlag[],
  quote: (value: string) => string = String,
): CommandFlag[] {
  // `--from` is a release of the provider that the report's run named.
  const getName = (source = PRIMARY_PROVIDER.name): string => source.split('/').at(-1)!.toLowerCase()
  const hasSameProvider = getName(reportFlags.findLast(([name]) => name === 'provider')?.[1]) === getName(provider)
  const inputFlags = reportFlags.filter(([name]) => name !== 'provider' && (name !== 'from' || hasSameProvider))
  // `patch` takes only one of `--base` and `--from`, and `--from` takes precedence in `report`.
  const base = inputFlags.some(([name]) => name === 'from') ? undefined : baseRef
  const createFlags = (name: string, values: string | string[] = []): CommandFlag[] =>
    [values].flat().map((value) => [name, quote(value)])
  const isForSelectedRoots = ([name, value = '']: CommandFlag): boolean => {
    if (!roots) return true
    if (name === 'root-state') return roots.includes(posix.join(value.replace(/^'|=.*/gs, ''), '.').replace(/\/$/, ''))
    return name !== 'root'
  }
  return [
    ...createFlags('base', base),
    ...createFlags('provider', provider),
    ...createFlags('to', to),
    ...createFlags('root', roots),
    ...inputFlags.filter(isForSelectedRoots),
  ]
}
