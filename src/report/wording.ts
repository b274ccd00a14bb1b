import { formatCountWithNoun, formatTruncatedList } from '../format-text.ts'
import { removeDuplicates } from '../lists.ts'
import type { Finding, RootReport } from '../planner/result.ts'
import { PRIMARY_PROVIDER } from '../providers.ts'
import type { EvidenceLevel } from '../verdict/evidence.ts'
import type { Verdict } from '../verdict/verdict.ts'

export const VERDICT_LABELS: Record<Verdict, string> = {
  safe: 'safe',
  'safe-with-edits': 'safe with edits',
  'needs-review': 'needs review',
  unsafe: 'unsafe',
}

export const EVIDENCE_LABELS: Record<EvidenceLevel, string> = {
  matrix: 'matrix only',
  validate: 'terraform validate',
  'offline-plan': 'offline plan',
  'live-plan': 'live plan',
}

/** Completes a sentence about a release or a plan: `is safe`, or `needs review`. */
export function formatVerdictPredicate(verdict: Verdict): string {
  return `${verdict === 'needs-review' ? '' : 'is '}${VERDICT_LABELS[verdict]}`
}

/** Such as `2 roots: dev, prod`. */
export function formatRootList(paths: string[], limit: number): string {
  return `${formatCountWithNoun(paths.length, 'root')}: ${formatTruncatedList(paths, limit)}`
}

export function formatVersionSpan(first: string, last: string): string {
  return first === last ? first : `${first} to ${last}`
}

export function formatAffectedReleases({ releases }: Finding): string {
  return formatTruncatedList(releases.map(({ first, last }) => formatVersionSpan(first, last)))
}

export function getProviderName({ provider }: { provider?: string }): string {
  return provider ?? PRIMARY_PROVIDER.name
}

export function formatCurrentRelease(root: RootReport): string {
  const { current } = root
  const uncertaintyNote = current.oldestPossible ? `; could be as old as ${current.oldestPossible}` : ''
  const source = { flag: 'given by --from', lock: 'lock file', inferred: 'inferred' }[current.source]
  return `${getProviderName(root)} ${current.version} (${source}${current.ref ? ` at ${current.ref}` : ''}${uncertaintyNote})`
}

export function formatRiskRelease({ current: { version, workingTreeVersion } }: RootReport): string {
  return workingTreeVersion ? `as it stands, on ${workingTreeVersion}` : `today, on ${version}`
}

export function stripVariablePrefix(reference: string): string {
  return reference.replace(/^var\./, '')
}

/** Returns a sentence that names the flags or inputs that would confirm or refute the possible `findings`. */
export function describeResolvingInputs(findings: Finding[]): string | undefined {
  const inputs = findings
    .flatMap(({ settledBy }) => settledBy)
    .map(
      ({ kind, name }) =>
        ({ variable: `--var ${stripVariablePrefix(name)}=…`, state: '--state', from: '--from', other: name })[kind],
    )
  return inputs.length > 0 ? `Settled by ${formatTruncatedList(removeDuplicates(inputs))}.` : undefined
}

export function formatFileLocation({ file, line }: { file?: string; line?: number }): string {
  return file !== undefined && line !== undefined ? `${file}:${line}` : String(file ?? line ?? '')
}
