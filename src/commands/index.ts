import type { Command } from '@oclif/core'
import { AUTOCOMPLETE_COMMANDS } from './autocomplete.ts'
import CheckCommand from './check.ts'
import ExplainCommand from './explain.ts'
import Inventory from './inventory.ts'
import MatrixCheckCommand from './matrix/check.ts'
import MatrixListCommand from './matrix/list.ts'
import Merge from './merge.ts'
import Patch from './patch.ts'
import Plan from './plan.ts'
import Report from './report.ts'

/** After a change here or to a command's flags, run `npm run manifest`. */
export const COMMANDS: Record<string, Command.Class> = {
  ...AUTOCOMPLETE_COMMANDS,
  check: CheckCommand,
  explain: ExplainCommand,
  inventory: Inventory,
  'matrix:check': MatrixCheckCommand,
  'matrix:list': MatrixListCommand,
  merge: Merge,
  patch: Patch,
  plan: Plan,
  report: Report,
}
