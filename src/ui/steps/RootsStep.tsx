import { basename } from 'node:path'
import { type ReactElement, useMemo, useState } from 'react'
import { formatCountWithNoun, formatTruncatedList } from '../../format-text.ts'
import type { RootReport } from '../../planner/result.ts'
import { createInventorySections } from '../../report/inventory.ts'
import { listCurrentRisks } from '../../report/release-details.ts'
import { omitEmptySections, type OutlineSection } from '../../report/sections/outline.ts'
import { createRiskSection } from '../../report/sections/root-chapter.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import {
  formatChapterLines,
  formatSectionLines,
  generateParagraphLines,
  type TextStyle,
} from '../../report/terminal/text-layout.ts'
import { createUnreadableRootChapters } from '../../report/unreadable-roots.ts'
import { formatCurrentRelease } from '../../report/wording.ts'
import { buildInventory } from '../../workspace/inventory/build-inventory.ts'
import { type KeyHint, Screen } from '../Screen.tsx'
import { useCursor, useViewport } from '../hooks.ts'
import { useKeys } from '../keyboard.tsx'
import { createLazyLines } from '../lazy-lines.ts'
import { renderCheckbox, renderListLines, renderWithVerdictMark } from '../lines.ts'
import { type StepProps, useNavigation } from './navigation.ts'

const SELECTION_KEYS: KeyHint[] = [
  ['↑↓', 'move'],
  ['Space', 'pick'],
  ['a', 'all or none'],
]

function renderRiskLabel(root: RootReport, style: TextStyle): string {
  if (root.current.isAtRisk) return renderWithVerdictMark('unsafe', 'at risk today', style)
  return listCurrentRisks(root).length > 0
    ? renderWithVerdictMark('needs-review', 'may be at risk', style)
    : renderWithVerdictMark('safe', 'no known risk', style)
}

function buildSharedModuleWarning(roots: RootReport[], selectedPaths: Set<string>): OutlineSection {
  const dependentRoots = roots.filter(
    ({ path, sharesModulesWith }) =>
      !selectedPaths.has(path) && sharesModulesWith.some((otherPath) => selectedPaths.has(otherPath)),
  )
  const text = `Edits to a shared module may break what is not picked: ${formatTruncatedList(dependentRoots.map(({ path }) => path))}`
  return { items: dependentRoots.length > 0 ? [{ status: 'needs-review', text }] : [] }
}

export function RootsStep(props: StepProps): ReactElement {
  const { session, snapshot, plan, isActive } = props
  const viewport = useViewport()
  const { project, report } = plan.initialSurvey
  const { roots } = report
  const [selectedPaths, setSelectedPaths] = useState(() => new Set(plan.survey.report.roots.map(({ path }) => path)))
  const [cursor] = useCursor(roots.length, isActive)
  const root = roots[cursor]!
  const paths = roots.map(({ path }) => path)

  useNavigation(props, () => {
    if (selectedPaths.size > 0) session.selectRoots(paths.filter((path) => selectedPaths.has(path)))
  })
  useKeys(
    (input) => {
      if (input === ' ')
        setSelectedPaths(new Set(paths.filter((path) => selectedPaths.has(path) !== (path === root.path))))
      if (input === 'a') setSelectedPaths(new Set(selectedPaths.size < paths.length ? paths : []))
    },
    isActive && roots.length > 1,
  )

  const inventory = useMemo(() => {
    const matchingRoots = project.workspace.roots.filter(({ path }) => path === root.path)
    return buildInventory({ ...project.workspace, roots: matchingRoots }).roots.flatMap(createInventorySections)
  }, [project, root])
  const nameWidth = Math.min(Math.max(...paths.map((path) => path.length)), Math.max(viewport.width - 36, 10))
  const formatRootName = (path: string): string =>
    (path.length > nameWidth ? `…${path.slice(1 - nameWidth)}` : path).padEnd(nameWidth)
  const unreadableSuffix = report.unreadable.length > 0 ? `; ${report.unreadable.length} more could not be read` : ''
  const headerLines =
    roots.length === 1
      ? [
          `${escapeSingleLine(root.path === '.' ? basename(project.workspace.directory) : root.path)}${unreadableSuffix}`,
          `${formatCurrentRelease(root)}  ${renderRiskLabel(root, viewport)}`,
        ]
      : [
          `Which roots move together? ${selectedPaths.size} of ${formatCountWithNoun(roots.length, 'root')} picked${unreadableSuffix}`,
          ...renderListLines(roots, cursor, viewport, (row) =>
            [
              `${renderCheckbox(selectedPaths.has(row.path))} ${formatRootName(escapeSingleLine(row.path))}`,
              row.current.version.padEnd(7),
              renderRiskLabel(row, viewport),
            ].join('  '),
          ),
        ]
  const detailLines = createLazyLines(
    generateParagraphLines([
      formatSectionLines(
        omitEmptySections([buildSharedModuleWarning(roots, selectedPaths), createRiskSection(root), ...inventory]),
        viewport,
      ),
      generateParagraphLines(
        createUnreadableRootChapters(report.unreadable)
          .values()
          .map((chapter) => formatChapterLines(chapter, viewport)),
      ),
    ]),
  )
  const keys: KeyHint[] = [...(roots.length > 1 ? SELECTION_KEYS : []), ['Enter', 'see the releases'], ['q', 'quit']]
  return <Screen {...{ snapshot, headerLines, detailLines, keys }} scrollKey={root.path} />
}
