import { type ReactElement, useMemo } from 'react'
import { formatCountWithNoun } from '../../format-text.ts'
import { createTitleItems } from '../../report/sections/finding-items.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import { generateParagraphLines, generateSectionLines } from '../../report/terminal/text-layout.ts'
import { type KeyHint, Screen } from '../Screen.tsx'
import { useCursor, useViewport } from '../hooks.ts'
import { renderListLines, renderParagraph, renderVerdictLine } from '../lines.ts'
import { type InputQuestion, listInputQuestions } from '../questions.ts'
import { findWorstRelease, listReleaseByRoot } from '../survey.ts'
import { useDetailLines } from '../use-detail-lines.ts'
import { TEXT_INPUT_KEYS, useTextInput } from '../use-text-input.ts'
import { NAVIGATION_KEYS, type StepProps, useNavigation } from './navigation.ts'

const HINTS: Record<InputQuestion['kind'], string> = {
  variable: 'Type the value as you would after --var. It is kept in memory only.',
  state: 'Type the path of a state file, as saved from terraform state pull.',
  from: 'Type the provider release that last applied this configuration, such as 3.117.1.',
}

function describeQuestionPurpose({ findings, trialVariable }: InputQuestion): string {
  if (trialVariable?.hasError) return 'failed in the trial'
  if (findings.length === 0) return 'missing in the trial'
  return `settles ${formatCountWithNoun(createTitleItems(findings).length, 'finding')}`
}

export function ValuesStep(props: StepProps): ReactElement {
  const { session, snapshot, plan, isActive } = props
  const viewport = useViewport()
  const releases = listReleaseByRoot(plan.survey, plan.version)
  const questions = useMemo(
    () => listInputQuestions(plan.survey.project, releases, plan.trialVariables),
    [plan, releases],
  )
  const rows = [...questions, undefined]
  const [inputText, startTyping] = useTextInput((text) => session.answerQuestion(question!, text), isActive)
  const isChoosing = isActive && inputText === undefined
  const urgentIndex = useMemo(
    () =>
      questions.findIndex(
        ({ findings, trialVariable }) => trialVariable || findings.some(({ impact }) => impact === 'needs-review'),
      ),
    [questions],
  )
  const initialIndex = urgentIndex < 0 ? questions.length : urgentIndex
  const [cursor] = useCursor(rows.length, isChoosing, initialIndex)
  const question = rows[cursor]
  useNavigation({ ...props, isActive: isChoosing }, () => (question ? startTyping('') : session.goToStep('Trial')))

  const renderRow = (row: InputQuestion | undefined): string => {
    if (!row) return questions.length > 0 ? 'Continue without the rest' : 'Continue'
    const label = escapeSingleLine(row.label)
    if (row !== question || inputText === undefined)
      return `${label}  ${viewport.palette.dim(describeQuestionPurpose(row))}`
    const displayText = row.isSecret ? '•'.repeat(inputText.length) : escapeSingleLine(inputText)
    return `${label}: ${displayText.slice(-Math.max(viewport.width - label.length - 6, 8))}▏`
  }
  const headerLines = [
    renderVerdictLine(findWorstRelease(plan.survey, plan.version), viewport),
    questions.length > 0
      ? 'These would make the verdict more exact:'
      : 'No finding is waiting for a value or for state.',
    ...renderListLines(rows, cursor, viewport, renderRow),
  ]
  const detailLines = useDetailLines(
    question?.kind === 'state' ? 1 : releases.length,
    () => {
      const findings = question ? question.findings : questions.flatMap((openQuestion) => openQuestion.findings)
      return generateParagraphLines([
        question ? renderParagraph(HINTS[question.kind], viewport) : [],
        question?.trialVariable ? renderParagraph(question.trialVariable.reason, viewport) : [],
        generateSectionLines([{ heading: 'Open', items: createTitleItems(findings) }], viewport),
      ])
    },
    [question, questions, viewport],
  )
  const keys: KeyHint[] =
    inputText === undefined
      ? [['↑↓', 'move'], ['Enter', question ? 'answer' : 'continue'], ...NAVIGATION_KEYS]
      : TEXT_INPUT_KEYS
  return <Screen {...{ snapshot, headerLines, detailLines, keys }} scrollKey={question?.label ?? ''} />
}
