export const VERDICTS_BEST_FIRST = ['safe', 'safe-with-edits', 'needs-review', 'unsafe'] as const

export type Verdict = (typeof VERDICTS_BEST_FIRST)[number]

export function isSafeVerdict(verdict: Verdict | undefined): boolean {
  return verdict === 'safe' || verdict === 'safe-with-edits'
}

/** Returns the rank of `verdict`. A higher number is worse. */
export function getVerdictSeverity(verdict: Verdict): number {
  return VERDICTS_BEST_FIRST.indexOf(verdict)
}

/** Returns the worst of `verdicts`, which come from `decideVerdict`. Throws if `verdicts` is empty. */
export function selectWorstVerdict(verdicts: Verdict[]): Verdict {
  return verdicts.reduce((worst, verdict) =>
    getVerdictSeverity(verdict) > getVerdictSeverity(worst) ? verdict : worst,
  )
}
