import { readFileSync } from 'node:fs'
import { memoizeResult } from '../../memoize.ts'
import { resolvePackagePath } from '../../package-files.ts'
import type { AksCalendar } from './model.ts'

export const COMPILED_CALENDAR_NAME = 'calendar.json'

/** Returns the calendar that the build compiled, so that a run loads no YAML parser. */
export const loadCalendar = memoizeResult((): AksCalendar =>
  JSON.parse(readFileSync(resolvePackagePath(`dist/${COMPILED_CALENDAR_NAME}`), 'utf8')),
)
