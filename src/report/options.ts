import type { CommandFlag } from '../planner/options.ts'
import type { FailureGate } from './gate.ts'
import type { TextStyle } from './terminal/text-layout.ts'

export interface RenderOptions extends TextStyle {
  showsAdvice: boolean
  gate: FailureGate
  toolVersion: string
  /** The flags of this run that a printed command repeats, with quoted values and paths from the repository root. */
  inputFlags?: CommandFlag[]
  /** The ref that a printed command passes to `--base`, if that of the report is valid only in the CI checkout. */
  printedBaseRef?: string
}

/** A report with more roots than this has one summary chapter instead of a chapter for each root. */
export const MAX_DETAILED_ROOTS = 8
