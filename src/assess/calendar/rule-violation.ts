import { loadCalendar } from '../../matrix/calendar/load.ts'
import type { CalendarRuleId } from '../../verdict/finding-ids.ts'
import type { CalendarViolation } from './model.ts'

type ViolationFields = Pick<CalendarViolation, 'address' | 'path' | 'title' | 'manual'> & { isCertain?: boolean }

/** Azure enforces every upgrade rule at apply time; no plan shows one. */
export function createRuleViolation(id: CalendarRuleId, fields: ViolationFields): CalendarViolation {
  return { id, effect: 'apply-fails', isCertain: true, sources: loadCalendar().ruleSources[id], ...fields }
}
