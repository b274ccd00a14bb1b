import { UserError } from '../errors.ts'
import type { Matrix } from '../matrix/entries/model.ts'
import { findSchemaDerivedEntry } from '../matrix/schema/fault-entries.ts'
import { MODULE_VERSION_ID } from '../verdict/finding-ids.ts'
import type { EditChoices } from './options.ts'
import { UNUSED_VARIABLES_ID } from './patches/unused-variables.ts'

function resolveEntryId(matrix: Matrix, name: string): string {
  const entry =
    findSchemaDerivedEntry(name) ??
    matrix.listEntries().find(({ id, aliases }) => id === name || aliases.includes(name))
  if (entry) return entry.id
  throw new UserError(`The matrix has no entry called ${name}.`, 'Give an id as a report shows it.')
}

/** Resolves `leaveOut` and `accept` to entry ids. Throws on an unknown name, which would otherwise be ignored. */
export function resolveAcceptedAndExcludedEntryIds(
  matrix: Matrix,
  { leaveOut, accept }: EditChoices,
): Pick<EditChoices, 'leaveOut' | 'accept'> {
  return {
    leaveOut: leaveOut?.map((name) => (name === MODULE_VERSION_ID ? name : resolveEntryId(matrix, name))),
    accept: accept?.map((name) => (name === UNUSED_VARIABLES_ID ? name : resolveEntryId(matrix, name))),
  }
}
