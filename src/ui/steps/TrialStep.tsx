import { type ReactElement, useEffect } from 'react'
import { formatTruncatedList } from '../../format-text.ts'
import { removeDuplicates } from '../../lists.ts'
import { isExactVersion } from '../../planner/search/release-index.ts'
import { PRIMARY_PROVIDER } from '../../providers.ts'
import { listNotCheckedNotes } from '../../report/release-details.ts'
import { createDetailedFindingItems } from '../../report/sections/finding-items.ts'
import { createNoteItems, omitEmptySections, type OutlineSection } from '../../report/sections/outline.ts'
import { createTrialSection } from '../../report/sections/root-chapter.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import { generateSectionLines } from '../../report/terminal/text-layout.ts'
import type { TrialMode } from '../../trial/model.ts'
import { isBlockingFinding } from '../../verdict/impact.ts'
import { isSafeVerdict } from '../../verdict/verdict.ts'
import { type KeyHint, Screen } from '../Screen.tsx'
import { useCursor, useViewport } from '../hooks.ts'
import { renderListLines, renderParagraph, renderVerdictLine } from '../lines.ts'
import type { PlannerPlan } from '../session.ts'
import {
  findSurveyedTrial,
  findWorstRelease,
  listReleaseByRoot,
  type RootRelease,
  type SurveyedTrial,
} from '../survey.ts'
import { useDetailLines } from '../use-detail-lines.ts'
import { NAVIGATION_KEYS, type StepProps, useNavigation } from './navigation.ts'

interface TrialAction {
  id: TrialMode | 'search' | 'answer' | 'none'
  label: string
  /** If absent, the trial's result is shown. */
  about?: string
}

const TRIAL_ACTIONS: TrialAction[] = [
  {
    id: 'offline',
    label: 'Run an offline trial',
    about:
      'Runs terraform plan on private copies, with the release in use and with this one, and compares the two. ' +
      'It needs no Azure account, and contacts nothing apart from installing providers and modules.',
  },
  {
    id: 'live',
    label: 'Run a live trial',
    about:
      'Uses your own Azure credentials to refresh a private copy of the state, and plans against that. ' +
      'It never applies, and never locks or writes the backend.',
  },
]

function listTrialActions({ survey, version, trialVariables }: PlannerPlan): TrialAction[] {
  const hasTrial = findSurveyedTrial(survey, version) !== undefined
  const variableList = formatTruncatedList(
    trialVariables.map(({ name }) => `var.${name}`),
    2,
  )
  const actions: (TrialAction | false)[] = [
    ...TRIAL_ACTIONS,
    !isExactVersion(survey.choices.options.to) && {
      id: 'search',
      label: 'Find the newest release that passes a trial',
      about: 'Tries releases as aks-upgrade report does, bisecting if the newest fails, and selects the result.',
    },
    hasTrial &&
      trialVariables.length > 0 && { id: 'answer', label: `Give a value for ${escapeSingleLine(variableList)}` },
    hasTrial
      ? { id: 'none', label: 'Continue' }
      : {
          id: 'none',
          label: 'Continue without a trial',
          about: 'Without a trial, the verdict rests on the matrix alone.',
        },
  ]
  const availableActions = actions.filter((action) => action !== false)
  return survey.project.matrix.provider === PRIMARY_PROVIDER ? availableActions : availableActions.slice(-1)
}

function createResultSections(
  version: string,
  releases: RootRelease[],
  trial: SurveyedTrial | undefined,
): OutlineSection[] {
  const blockers = releases.flatMap(({ findings }) => findings.filter(isBlockingFinding))
  const blockerTitles = new Set(blockers.map(({ title }) => title))
  const notCheckedNotes = [
    ...listNotCheckedNotes(releases),
    ...(trial?.report.roots.flatMap((root) => root.notes) ?? []),
  ].filter((note) => !blockerTitles.has(note))
  return omitEmptySections([
    createTrialSection(releases),
    { heading: `Against ${version}`, items: createDetailedFindingItems(blockers) },
    { heading: 'Not checked', items: createNoteItems(removeDuplicates(notCheckedNotes)) },
  ])
}

const KEYS: KeyHint[] = [['↑↓', 'move'], ['Enter', 'choose'], ...NAVIGATION_KEYS]

export function TrialStep(props: StepProps): ReactElement {
  const { session, snapshot, plan, isActive } = props
  const viewport = useViewport()
  const actions = listTrialActions(plan)
  const releases = listReleaseByRoot(plan.survey, plan.version)
  const trialResult = findSurveyedTrial(plan.survey, plan.version)
  const { trial: requestedMode = 'offline' } = plan.survey.choices.options
  const needsAnswer = plan.trialVariables.length > 0 && !releases.every(({ verdict }) => isSafeVerdict(verdict))
  const defaultId = trialResult ? (needsAnswer ? 'answer' : 'none') : requestedMode
  const defaultIndex = Math.max(
    actions.findIndex((action) => action.id === defaultId),
    0,
  )
  const [cursor, setCursor] = useCursor(actions.length, isActive, defaultIndex)
  const { id, about } = actions[cursor]!
  useEffect(() => setCursor(defaultIndex), [trialResult])
  useNavigation(props, () => {
    if (id === 'none') session.reviewEdits()
    else if (id === 'answer') session.goToStep('Values')
    else if (id === 'search')
      session.searchReleases(trialResult?.mode ?? (requestedMode === 'live' ? 'live' : 'offline'))
    else session.runTrial(id)
  })

  const headerLines = [
    renderVerdictLine(findWorstRelease(plan.survey, plan.version), viewport),
    ...renderListLines(actions, cursor, viewport, ({ label }) => label),
  ]
  const detailLines = useDetailLines(
    about ? 0 : releases.length,
    () =>
      about
        ? renderParagraph(about, viewport)
        : generateSectionLines(createResultSections(plan.version, releases, trialResult), viewport),
    [about, releases, trialResult, viewport],
  )
  return <Screen {...{ snapshot, headerLines, detailLines }} scrollKey={id} keys={KEYS} />
}
