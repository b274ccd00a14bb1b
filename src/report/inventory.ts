import { formatCountWithNoun, formatTruncatedList } from '../format-text.ts'
import type { InventorySetting } from '../workspace/inventory/aks-blocks.ts'
import type {
  Inventory,
  InventoryModule,
  InventoryResource,
  RootInventory,
} from '../workspace/inventory/build-inventory.ts'
import {
  type CalendarRoot,
  createCalendarSections,
  createDeadlineChapters,
  describeUnknownVersions,
} from './sections/calendar-sections.ts'
import { omitEmptySections, type OutlineItem, type OutlineSection } from './sections/outline.ts'
import { formatChapterLines, joinParagraphs, type TextStyle } from './terminal/text-layout.ts'
import { createUnreadableRootChapters } from './unreadable-roots.ts'
import { formatFileLocation } from './wording.ts'

function createNoteItem(text: string, location: { file?: string; line?: number }, details: string[] = []): OutlineItem {
  return {
    status: 'note',
    text,
    tags: location.file ? [formatFileLocation(location)] : [],
    details: details.filter(Boolean),
  }
}

function formatSetting({ name, values, unknownBecause }: InventorySetting): string {
  const unknown = unknownBecause.length > 0 ? [`unknown (${formatTruncatedList(unknownBecause)})`] : []
  return `${name} = ${[...values.slice(0, 4), ...(values.length > 4 ? ['…'] : []), ...unknown].join(' | ') || 'null'}`
}

function createResourceItem({ address, instances, settings, ...location }: InventoryResource): OutlineItem {
  const counts = instances.map(
    (instance) => (instances.length > 1 ? `${instance.environment}: ` : '') + (instance.count ?? 'unknown'),
  )
  const countSuffix = instances.every((instance) => instance.count === 1) ? '' : ` (instances: ${counts.join(', ')})`
  return createNoteItem(address + countSuffix, location, [settings.map(formatSetting).join(', ')])
}

function createModuleItem({ address, source, kind, ...location }: InventoryModule): OutlineItem {
  return createNoteItem(
    `${address} from ${source}${{ local: '', installed: ' (installed)', unread: ' (not read)' }[kind]}`,
    location,
  )
}

function createEnvironmentItems({ environments }: RootInventory): OutlineItem[] {
  return environments.flatMap(({ name, variableFiles, stateFile, workspace }) => {
    const inputs = [
      ...variableFiles,
      stateFile && `state ${stateFile}`,
      workspace && workspace !== 'default' && `workspace ${workspace}`,
    ].filter(Boolean)
    return inputs.length > 0 || environments.length > 1
      ? createNoteItem([name, inputs.join(', ')].filter(Boolean).join(': '), {})
      : []
  })
}

export function createInventorySections(root: RootInventory & CalendarRoot): OutlineSection[] {
  const { pins, lock, resources, modules, gaps } = root
  const versions = [
    ...pins.map((pin) => createNoteItem(`pinned to ${pin.constraint}`, pin)),
    ...(lock ? [createNoteItem(`locked at ${lock.version}`, lock)] : []),
  ]
  return omitEmptySections([
    { heading: 'azurerm', items: versions.length > 0 ? versions : [createNoteItem('not pinned or locked', {})] },
    {
      heading: 'Clusters and pools',
      items: resources.length > 0 ? resources.map(createResourceItem) : [createNoteItem('none', {})],
    },
    { items: describeUnknownVersions(root).map((text) => createNoteItem(text, {})) },
    ...createCalendarSections(root),
    { heading: 'Modules', items: modules.map(createModuleItem) },
    { heading: 'Environments', items: createEnvironmentItems(root) },
    {
      heading: 'Not read',
      items: gaps.map((gap): OutlineItem => ({
        ...createNoteItem(gap.reason, gap, [gap.nextStep]),
        status: 'needs-review',
      })),
    },
  ])
}

export function formatInventory({ roots, unreadable }: Inventory, style: TextStyle): string {
  const chapters = [
    ...roots.map((root) => ({ title: `Root ${root.path}`, sections: createInventorySections(root) })),
    ...createDeadlineChapters(roots),
    ...createUnreadableRootChapters(unreadable.map((root) => ({ ...root, message: root.reason }))),
  ]
  const total = roots.length > 1 ? [formatCountWithNoun(roots.length, 'root')] : []
  return joinParagraphs([...chapters.map((chapter) => formatChapterLines(chapter, style)), total]).join('\n')
}
