import type { SupportStatus } from '../../assess/calendar/support-status.ts'
import type { IsoDate } from '../../iso-date.ts'
import type { Retirement } from '../../matrix/calendar/model.ts'

// These types are serialized in the JSON report and the JSON inventory. Paths are relative to the workspace directory.

interface CalendarSubject {
  address: string
  environments: string[]
  file: string
  line: number
}

export type ClusterSupport = CalendarSubject & SupportStatus

export interface RetirementNotice extends CalendarSubject {
  id: string
  title: string
  /** The address of the cluster that is or contains `address`, if the root manages it. */
  cluster?: string
  certainty: 'certain' | 'possible'
  /** The earliest of `dates`. */
  date: IsoDate
  dates: Retirement['dates']
  detail?: string
  /**
   * The alternatives. `firstRelease` is the first azurerm release on which `step` keeps the cluster: `any` if the release
   * does not matter, and null if no such release is known.
   */
  remediations: { step: string; firstRelease: string | null }[]
  sources: string[]
}

export interface RootCalendar {
  clusters: ClusterSupport[]
  /** Soonest first. */
  retirements: RetirementNotice[]
  /** One sentence each: what is not known. */
  notes: string[]
}

export interface CalendarDates {
  /** The date of the last update of the calendar. */
  date: IsoDate
  /** The value of `--today`. */
  today: IsoDate
  /** Whether `date` is more than six months before `today`. */
  isStale: boolean
}
