import type { PhaseProgress, ProgressPhase } from '../../progress.ts'
import { escapeSingleLine } from '../../report/terminal/escape-text.ts'
import type { TrialProgress } from '../../trial/model.ts'

export const TRIAL_STAGE_LABELS: Record<TrialProgress['stage'], string> = {
  waiting: 'waiting',
  init: 'terraform init',
  validate: 'terraform validate',
  plan: 'terraform plan',
  done: 'finished',
}

const PHASE_LABELS: Record<ProgressPhase, [label: string, unit: string]> = {
  discovering: ['Looking for roots', 'directories'],
  reading: ['Reading variables and state', 'roots'],
  judging: ['Judging releases', 'roots'],
  trying: ['Trying releases with Terraform', 'roots'],
  previewing: ['Listing edits', 'roots'],
  patching: ['Making edits', 'roots'],
  checking: ['Checking the users of edited files', 'roots'],
  formatting: ['Formatting the patch', 'files'],
  writing: ['Writing', 'files'],
}

/** The label is the same at every stage of a trial, so it also serves as the trial's key. */
export function formatTrialLabel({ root, environment, version }: TrialProgress): string {
  const scopeParts = [root !== '.' && root, environment !== 'default' && `(${environment})`]
  return escapeSingleLine([...scopeParts, `azurerm ${version}`].filter(Boolean).join(' '))
}

export function formatPhaseProgress(
  { phase, doneCount, totalCount }: PhaseProgress,
  unit = PHASE_LABELS[phase][1],
): string {
  const [label] = PHASE_LABELS[phase]
  return totalCount > 1 ? `${label}: ${doneCount} of ${totalCount} ${unit} done` : label
}

/** Rounds up coarsely, since `seconds` is an estimate. */
export function formatTimeLeft(seconds: number): string {
  const minutes = Math.ceil(seconds / 60)
  if (seconds <= 55) return `about ${Math.ceil(seconds / 5) * 5} s left`
  return minutes < 60 ? `about ${minutes} min left` : `about ${Math.floor(minutes / 60)} h ${minutes % 60} min left`
}
