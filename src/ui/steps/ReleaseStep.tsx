import { type ReactElement, useMemo } from 'react'
import { createTitleItems } from '../../report/sections/finding-items.ts'
import { createNoteItems, omitEmptySections, type OutlineSection } from '../../report/sections/outline.ts'
import {
  createAdviceSections,
  createTrialSection,
  createVerdictReasonSections,
} from '../../report/sections/root-chapter.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import { generateSectionLines } from '../../report/terminal/text-layout.ts'
import { isSafeVerdict } from '../../verdict/verdict.ts'
import { type KeyHint, Screen } from '../Screen.tsx'
import { clamp, useViewport } from '../hooks.ts'
import { useKeys } from '../keyboard.tsx'
import { renderVerdictLine } from '../lines.ts'
import { suggestRelease } from '../recommendation.ts'
import { findReleasePosition, layOutReleaseRows, renderReleaseMap } from '../release-map.ts'
import {
  findWorstRelease,
  listReleaseByRoot,
  listSurveyedReleases,
  preloadReleaseByRoot,
  type RootRelease,
  type SurveyedRelease,
} from '../survey.ts'
import { useDetailLines } from '../use-detail-lines.ts'
import { TEXT_INPUT_KEYS, useTextInput } from '../use-text-input.ts'
import { NAVIGATION_KEYS, type StepProps, useNavigation } from './navigation.ts'

const KEYS: KeyHint[] = [
  ['←→↑↓', 'move'],
  ['0-9', 'version'],
  ['Tab', 'verdict'],
  ['r', 'recommended'],
  ['Enter', 'next'],
  ...NAVIGATION_KEYS,
]

/** Returns the next release from `index` at which the verdict changes, wrapping around at either end. */
function findNextVerdictChange(
  releaseVerdicts: SurveyedRelease[],
  index: number,
  isBackward: boolean,
): SurveyedRelease | undefined {
  const changeIndexes = releaseVerdicts.flatMap(({ verdict }, releaseIndex) =>
    verdict === releaseVerdicts[releaseIndex - 1]?.verdict ? [] : releaseIndex,
  )
  const nextIndex = isBackward
    ? (changeIndexes.findLast((changeIndex) => changeIndex < index) ?? changeIndexes.at(-1))
    : changeIndexes.find((changeIndex) => changeIndex > index)
  return releaseVerdicts[nextIndex ?? 0]
}

function createReleaseSections(version: string, releases: RootRelease[], showsAdvice: boolean): OutlineSection[] {
  const findings = releases.flatMap((release) => release.findings)
  const reasons = omitEmptySections([
    ...createVerdictReasonSections({ version, findings }, createTitleItems),
    createTrialSection(releases),
  ])
  const hasNoFindings = reasons.length === 0 && releases.every(({ verdict }) => isSafeVerdict(verdict))
  return omitEmptySections([
    {
      items: createNoteItems(
        hasNoFindings ? ['No known fault or change in this release affects this configuration.'] : [],
      ),
    },
    ...reasons,
    ...(showsAdvice ? createAdviceSections({ findings }, true) : []),
  ])
}

export function ReleaseStep(props: StepProps): ReactElement {
  const { session, snapshot, plan, isActive } = props
  const { survey, version } = plan
  const viewport = useViewport()
  const [releaseVerdicts, suggestion] = useMemo(
    () => [listSurveyedReleases(survey), suggestRelease(survey)] as const,
    [survey],
  )
  const rows = layOutReleaseRows(releaseVerdicts, viewport.width)
  const index = releaseVerdicts.findIndex((release) => release.version === version)

  const [typedVersion, startTyping] = useTextInput((text) => session.enterVersion(text), isActive)
  const isChoosing = isActive && typedVersion === undefined
  useNavigation({ ...props, isActive: isChoosing }, () => session.goToStep('Values'))
  useKeys((input, key) => {
    if (/^\d/.test(input)) return startTyping(input)
    const { row, column } = findReleasePosition(rows, version)
    const getCellInColumn = (cells: SurveyedRelease[] = []): SurveyedRelease | undefined =>
      cells[clamp(column, 0, cells.length - 1)]
    const keyTargets: [boolean, { version: string } | undefined][] = [
      [key.leftArrow || input === 'h', releaseVerdicts[index - 1]],
      [key.rightArrow || input === 'l', releaseVerdicts[index + 1]],
      [key.upArrow || input === 'k', getCellInColumn(rows[row - 1])],
      [key.downArrow || input === 'j', getCellInColumn(rows[row + 1])],
      [key.home, releaseVerdicts[0]],
      [key.end, releaseVerdicts.at(-1)],
      [key.tab, findNextVerdictChange(releaseVerdicts, index, key.shift)],
      [input === 'r', suggestion],
    ]
    const target = keyTargets.find(([isPressed]) => isPressed)?.[1]
    if (target) session.selectVersion(target.version)
  }, isChoosing)

  const { showsAdvice } = survey.choices
  const detailLines = useDetailLines(
    survey.report.roots.length,
    () =>
      generateSectionLines(createReleaseSections(version, listReleaseByRoot(survey, version), showsAdvice), viewport),
    [survey, version, viewport],
    (signal) => preloadReleaseByRoot(survey, version, signal),
  )
  const labels = [
    survey.report.roots.some(({ current }) => current.version === version) && 'in use',
    version === suggestion.version && suggestion.label,
    survey.isInstallableByVersion?.get(version) === false
      ? 'could not be installed'
      : `released ${survey.project.matrix.releases.find((release) => release.version === version)?.date ?? 'after the matrix'}`,
  ]
  const headerLines = [
    ...renderReleaseMap(rows, version, viewport),
    typedVersion !== undefined
      ? `Version: ${escapeSingleLine(typedVersion)}▏`
      : `${renderVerdictLine(findWorstRelease(survey, version), viewport)}  ${viewport.palette.dim(labels.filter(Boolean).join(', '))}`,
  ]
  return (
    <Screen
      {...{ snapshot, headerLines, detailLines }}
      scrollKey={version}
      keys={typedVersion === undefined ? KEYS : TEXT_INPUT_KEYS}
    />
  )
}
