import { removeDuplicates } from '../../lists.ts'
import { ALL_RELEASES_RANGE } from '../../versions/ordinal.ts'
import type { MatrixEntry, EntryEffect, Matrix, MatrixRule } from '../entries/model.ts'
import { listConditionLiterals, listConditionPaths, listEditedPaths, listPlannedPaths } from '../entries/rule-paths.ts'
import { listSchemaChanges } from '../schema/changes.ts'
import type { LogDiagnostic } from './log-reader.ts'

export interface DiagnosticCause {
  entry: MatrixEntry
  path: string
  /** True if the log names the resource type and `entry` concerns `path` on that type. */
  isExact: boolean
  /** True if `entry` predicts this very diagnostic, and does not merely mention `path`. */
  isPredicted: boolean
  /** The string literals in the condition of `entry`, which may also occur in the log. */
  literals: string[]
}

/** The possible causes of each diagnostic kind: YAML entries with one of `effects`, and the `schema` change kinds. */
const CAUSES: Record<LogDiagnostic['kind'], { effects: EntryEffect[]; schema: string[] }> = {
  'unknown-name': { effects: ['invalid'], schema: ['removed', 'not-yet-added', 'not-an-argument'] },
  'unknown-type': { effects: ['invalid'], schema: ['removed', 'not-yet-added'] },
  missing: { effects: ['invalid'], schema: ['required', 'too-few'] },
  'bad-value': { effects: ['invalid', 'plan-fails'], schema: ['invalid-value', 'list-size'] },
  'set-index': { effects: ['invalid', 'plan-fails'], schema: ['retyped'] },
  'cross-field': {
    effects: ['invalid', 'plan-fails'],
    schema: ['conflict', 'exactly-one', 'at-least-one', 'required-with'],
  },
  'state-attribute': { effects: ['invalid', 'plan-fails'], schema: ['removed', 'not-yet-added'] },
  'invalid-id': { effects: ['invalid', 'plan-fails'], schema: ['invalid-value'] },
  crash: { effects: ['crash'], schema: [] },
  update: { effects: ['perpetual-diff', 'silent-change'], schema: ['default', 'no-longer-computed'] },
  replacement: { effects: ['replace'], schema: ['default', 'no-longer-computed', 'forces-replacement'] },
}

const ID_PATH = /_ids?$/

/** Returns the YAML entries that can cause `diagnostic` or, if there are none, the schema changes that can. */
export function findDiagnosticCauses(diagnostic: LogDiagnostic, matrix: Matrix): DiagnosticCause[] {
  const { kind, name } = diagnostic
  const subjects = kind === 'unknown-type' ? [name] : diagnostic.subjects
  const searchedSubjects = subjects.length > 0 || kind === 'crash' ? subjects : listMatrixSubjects(matrix)
  const matchesName = (path: string): boolean =>
    kind === 'unknown-type' ? path === '' : name === '' || path === name || path.endsWith(`.${name}`)

  const ruleCauses = searchedSubjects
    .flatMap((subject) => matrix.getRules(subject))
    .filter((rule) => CAUSES[kind].effects.includes(rule.entry.effect))
    .flatMap((rule) => {
      const path = listDiagnosticPaths(kind, rule).find(matchesName)
      if (path === undefined) return []
      const isPredicted = predictsDiagnostic(kind, rule, path)
      return [
        { entry: rule.entry, path, isExact: subjects.length > 0, isPredicted, literals: listConditionLiterals(rule) },
      ]
    })
  if (ruleCauses.length > 0) return ruleCauses

  return subjects
    .flatMap((subject) => listSchemaChanges(subject, ALL_RELEASES_RANGE))
    .filter(({ path }) => kind !== 'invalid-id' || ID_PATH.test(path))
    .filter(
      ({ path, entry }) =>
        matchesName(path) && CAUSES[kind].schema.some((change) => entry.id.startsWith(`schema/${change}/`)),
    )
    .map(({ path, entry }) => ({ entry, path, isExact: true, isPredicted: false, literals: [] }))
}

function listMatrixSubjects(matrix: Matrix): string[] {
  return removeDuplicates(matrix.listEntries().flatMap(({ affects }) => affects.map(({ subject }) => subject)))
}

function predictsDiagnostic(kind: LogDiagnostic['kind'], rule: MatrixRule, path: string): boolean {
  if (kind === 'replacement' || kind === 'update')
    return rule.entry.class !== 'advice' && listPlannedPaths(rule).includes(path)
  if (kind === 'invalid-id') return path === 'id'
  // A major release migrates or documents what it removes, so these errors point to a fault first.
  return (kind === 'state-attribute' || kind === 'cross-field') && rule.entry.kind === 'fault'
}

/** Returns the paths for which `rule` can cause a diagnostic of `kind`. */
function listDiagnosticPaths(kind: LogDiagnostic['kind'], rule: MatrixRule): string[] {
  const listPathsEditedBy = (...kinds: string[]): string[] =>
    listEditedPaths({ ...rule, edits: rule.edits.filter((edit) => kinds.includes(edit.kind)) })
  if (kind === 'set-index') return listPathsEditedBy('nowSet')
  if (kind === 'unknown-type') return rule.when || rule.edits.length > 0 ? [] : ['']
  if (kind === 'crash') return ['']
  if (kind === 'invalid-id')
    return [...listConditionPaths(rule), ...listPathsEditedBy('reads')].filter(
      (path) => path === 'id' || (rule.edits.length === 0 && ID_PATH.test(path)),
    )
  if (kind === 'replacement' || kind === 'update') {
    const plannedPaths = listPlannedPaths(rule)
    return plannedPaths.length > 0 ? plannedPaths : listConditionPaths(rule).filter((path) => path !== 'id')
  }
  if (rule.edits.length === 0) return listConditionPaths(rule)
  if (kind === 'cross-field') return listPathsEditedBy('remove', 'set', 'addBlock')
  if (kind === 'unknown-name' || kind === 'state-attribute')
    return listPathsEditedBy('move', 'remove', 'toBlocks', 'toDynamic', 'toArgument', 'reads')
  if (kind === 'missing') return listPathsEditedBy('addBlock', 'default', 'fromState', 'set')
  return listPathsEditedBy('map', 'set', 'remove')
}
