import { type ReactElement, useMemo } from 'react'
import { formatCountWithNoun } from '../../format-text.ts'
import type { EditPreview } from '../../planner/patches/preview-edits.ts'
import type { Finding } from '../../planner/result.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import { generateParagraphLines, type TextStyle } from '../../report/terminal/text-layout.ts'
import { type KeyHint, Screen } from '../Screen.tsx'
import { renderDiffLines } from '../diff-lines.ts'
import { useCursor, useViewport } from '../hooks.ts'
import { useKeys } from '../keyboard.tsx'
import { createLazyLines } from '../lazy-lines.ts'
import { renderCheckbox, renderListLines, renderParagraph, renderVerdictLine } from '../lines.ts'
import { findSurveyedTrial, findWorstRelease, listReleaseByRoot } from '../survey.ts'
import { NAVIGATION_KEYS, type StepProps, useNavigation } from './navigation.ts'

const EDITING_KEYS: KeyHint[] = [
  ['↑↓', 'move'],
  ['Space', 'keep or leave out'],
]

const ALL_ROOTS_KEY: KeyHint = ['a', 'all roots']

function generateEditLines(edit: EditPreview, finding: Finding | undefined, style: TextStyle): Iterable<string> {
  const reason = [finding?.detail ?? edit.title, finding?.followUp && `Afterwards: ${finding.followUp}`]
  const pendingCount = edit.pendingRoots.length
  return generateParagraphLines([
    renderParagraph(reason.filter(Boolean).join(' '), style),
    pendingCount > 0 ? [style.palette.dim(`Not shown: ${formatCountWithNoun(pendingCount, 'more root')}.`)] : [],
    new Set(edit.diffs).values().flatMap((diff) => renderDiffLines(diff, style)),
  ])
}

export function EditsStep(props: StepProps): ReactElement {
  const { session, snapshot, plan, isActive } = props
  const { survey, version, edits } = plan
  const viewport = useViewport()
  const [cursor] = useCursor(edits.length, isActive)
  const edit = edits[cursor]
  useNavigation(props, () => session.prepareProposal())
  const hasPendingRoots = edit !== undefined && edit.pendingRoots.length > 0
  useKeys((input) => {
    if (input === ' ' && edit) session.toggleEdit(edit)
    if (input === 'a' && hasPendingRoots) session.previewAllRoots(edit)
  }, isActive)

  const { leaveOut = [], accept = [] } = survey.choices.options
  const isEnabled = ({ id, isOffered }: EditPreview): boolean =>
    isOffered ? accept.includes(id) : !leaveOut.includes(id)
  const releases = listReleaseByRoot(survey, version)
  const isTrialStale = plan.trial !== 'none' && !findSurveyedTrial(survey, version)
  const headerLines = [
    renderVerdictLine(findWorstRelease(survey, version), viewport) +
      (isTrialStale ? viewport.palette.dim('  the trial will run again') : ''),
    ...renderListLines(
      edits,
      cursor,
      viewport,
      (row) => `${renderCheckbox(isEnabled(row))} ${row.isOffered ? 'Optional: ' : ''}${escapeSingleLine(row.title)}`,
    ),
  ]
  const detailLines = useMemo(() => {
    if (!edit) return ['No edit is made beyond the pins and the lock file.']
    const finding = releases
      .values()
      .flatMap(({ findings }) => findings)
      .find(({ id }) => id === edit.id)
    return createLazyLines(generateEditLines(edit, finding, viewport))
  }, [edit, releases, viewport])
  const keys: KeyHint[] = [
    ...(edit ? EDITING_KEYS : []),
    ...(hasPendingRoots ? [ALL_ROOTS_KEY] : []),
    ['Enter', 'continue'],
    ...NAVIGATION_KEYS,
  ]
  return <Screen {...{ snapshot, headerLines, detailLines, keys }} scrollKey={edit?.id ?? ''} />
}
