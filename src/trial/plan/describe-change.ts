import { formatTruncatedList } from '../../format-text.ts'
import { ACTION_PARTICIPLES } from '../../verdict/finding-ids.ts'
import type { PlannedChange } from '../model.ts'

export function describePlannedChange(change: Omit<PlannedChange, 'location'>): string {
  const causes = change.arguments.map(({ path, before, after }) =>
    before === undefined && after === undefined ? path : `${path}: ${before ?? 'unset'} → ${after ?? 'unset'}`,
  )
  return `${change.address} would be ${ACTION_PARTICIPLES[change.action]}${causes.length > 0 ? ` (${formatTruncatedList(causes)})` : ''}`
}
