/** A calendar date as `YYYY-MM-DD`. Such strings sort in date order. */
export type IsoDate = string

export function isIsoDate(text: string): boolean {
  // `Date` rolls an out-of-range day over into the next month, which the round trip detects.
  return /^\d{4}-\d{2}-\d{2}$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true
}

/** Returns the current date in UTC, so that CI runners in different time zones agree. */
export function getCurrentDate(): IsoDate {
  return new Date().toISOString().slice(0, 10)
}
