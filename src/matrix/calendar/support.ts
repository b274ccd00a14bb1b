import type { IsoDate } from '../../iso-date.ts'
import { isMinorInRange, parseKubernetesVersion } from '../../versions/kubernetes-version.ts'
import { loadCalendar } from './load.ts'
import type { MinorLifecycle, MinorRange } from './model.ts'

export const SUPPORT_STATUSES = ['supported', 'out-of-support', 'not-released', 'not-known'] as const

export interface MinorSupport {
  status: (typeof SUPPORT_STATUSES)[number]
  /** The last day of support. Undefined if the calendar lacks the minor. */
  endDate?: IsoDate
  isEstimate?: boolean
}

const STALE_AFTER_MONTHS = 6

function getMinorNumber({ minor }: MinorLifecycle): number {
  return parseKubernetesVersion(minor)!.minor
}

/** Returns the support for `minor` on `today`, under long-term support if `hasLts` and otherwise standard support. */
export function getMinorSupport(minor: number, hasLts: boolean, today: IsoDate): MinorSupport {
  const { minors } = loadCalendar()
  const lifecycle = minors.find((candidate) => getMinorNumber(candidate) === minor)
  if (!lifecycle) return { status: minor < getMinorNumber(minors[0]!) ? 'out-of-support' : 'not-known' }
  const { released, standardEnd, ltsEnd = standardEnd, isEstimate } = lifecycle
  const endDate = hasLts ? ltsEnd : standardEnd
  return {
    status: today < released ? 'not-released' : today > endDate ? 'out-of-support' : 'supported',
    endDate,
    isEstimate,
  }
}

/** Undefined if `today` is past the support of every minor in the calendar. */
export function findOldestSupportedMinor(hasLts: boolean, today: IsoDate): number | undefined {
  return loadCalendar()
    .minors.map(getMinorNumber)
    .find((minor) => getMinorSupport(minor, hasLts, today).status === 'supported')
}

/** Returns the number of minors by which a pool may trail a control plane on `controlPlaneMinor`. */
export function getPoolSkewLimit(controlPlaneMinor: number): number {
  return loadCalendar().poolSkews.find(({ minors }) => isMinorInRange(controlPlaneMinor, minors))!.limit
}

/** Returns the minors that `osSku` can run, or undefined if it has no limit. */
export function findOsMinorRange(osSku: string): MinorRange | undefined {
  const { osMinors } = loadCalendar()
  return Object.hasOwn(osMinors, osSku) ? osMinors[osSku] : undefined
}

export function isCalendarStale(today: IsoDate): boolean {
  const lastCurrentDay = new Date(loadCalendar().date)
  lastCurrentDay.setUTCMonth(lastCurrentDay.getUTCMonth() + STALE_AFTER_MONTHS)
  return new Date(today) > lastCurrentDay
}
