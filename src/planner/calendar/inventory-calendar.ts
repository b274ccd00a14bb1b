import type { IsoDate } from '../../iso-date.ts'
import { loadMatrix } from '../../matrix/load.ts'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { buildInventory, type Inventory, type RootInventory } from '../../workspace/inventory/build-inventory.ts'
import type { Workspace } from '../../workspace/model.ts'
import { redactSecretKeys } from '../report/redact-keys.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import type { CalendarDates, RootCalendar } from './model.ts'
import { createRootCalendar, getCalendarDates } from './root-calendar.ts'

export interface CalendarInventory extends Inventory {
  calendar: CalendarDates
  roots: (RootInventory & { calendar?: RootCalendar })[]
}

/** Returns the inventory of `workspace`, with the support status and the retirements of each root on `today`. */
export async function buildCalendarInventory(workspace: Workspace, today: IsoDate): Promise<CalendarInventory> {
  const releases = getProviderReleaseCatalog(await loadMatrix())
  const inventory = buildInventory(workspace)
  const roots = workspace.roots.map((root, index) => {
    const release = root.lock
      ? parseOrdinal(root.lock.version)
      : (releases.listMatching(root.pins.map(({ constraint }) => constraint)).at(-1) ?? releases.newest)
    const calendar = createRootCalendar(root, { directory: workspace.directory, release, today })
    return { ...inventory.roots[index]!, calendar: calendar && redactSecretKeys(calendar, [root]) }
  })
  return { ...inventory, calendar: getCalendarDates(today), roots }
}
