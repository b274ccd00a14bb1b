import { CATALOG_PROVIDERS, getSubjectProvider, isProviderBlockSubject, PRIMARY_PROVIDER } from '../../providers.ts'
import { affectsRelease, toReleaseRange } from '../entries/affected-releases.ts'
import { DEPENDENT_REPLACEMENT_ENTRY } from '../entries/dependent-replacement.ts'
import type { MatrixEntry, Matrix } from '../entries/model.ts'
import { findSchemaDerivedEntry } from '../schema/fault-entries.ts'
import { listCalendarEntries } from './calendar-entries.ts'
import { findDiagnosticCauses } from './diagnostic-causes.ts'
import { compactLogText, type LogDiagnostic, LogReader, type ParsedLog } from './log-reader.ts'

export interface EntryMatch {
  entry: MatrixEntry
  /**
   * `exact`: the input is the entry's id or alias. `possible`: the input also fits other causes, or partly contradicts
   * this one.
   */
  confidence: 'exact' | 'likely' | 'possible'
  /**
   * The entry's error fragments and paths that occur in the input. They are copied from the matrix, never from the
   * input.
   */
  clues: string[]
  /** Whether a release of the entry's provider named in the input is affected; undefined if the input names none. */
  isReleaseAffected?: boolean
}

/** The part of a log that concerns one provider. */
interface ProviderLog extends ParsedLog {
  versions: string[]
}

interface MatchSignal {
  entry: MatrixEntry
  text: string
  weight: number
  /**
   * For a `likely` match, `decisive` suffices, `specific` needs an affected release or a second signal, and `generic`
   * never suffices.
   */
  strength: 'decisive' | 'specific' | 'generic'
}

const MAX_MATCHES = 20
const MIN_SPECIFIC_LENGTH = 25
const NAME_WEIGHT = 40
const SUBJECT_WEIGHT = 15
const PREDICTION_WEIGHT = 30
const LITERAL_WEIGHT = 10
const MIN_LITERAL_LENGTH = 5
/** The user's own edit causes a replacement or an update just as an upgrade does, and a type has many crashes and ids. */
const STRENGTH_BY_KIND: Partial<Record<LogDiagnostic['kind'], MatchSignal['strength']>> = {
  replacement: 'specific',
  'invalid-id': 'specific',
  'cross-field': 'specific',
  update: 'generic',
  crash: 'generic',
}
// Matches an argument name, an error code or a version, which ordinary prose does not contain.
const IDENTIFIER = /[_\d]|[a-z][A-Z]/

/**
 * Returns the entry whose id or alias is `text`, or else the entries that can cause the errors in `text`, best first.
 */
export function explainText(text: string, matrix: Matrix): EntryMatch[] {
  const reader = new LogReader()
  reader.write(text)
  return explainLog(reader.end(), matrix)
}

export function explainLog(log: ParsedLog, matrix: Matrix): EntryMatch[] {
  const query = log.shortText ?? ''
  const matrices = CATALOG_PROVIDERS.map((provider) => matrix.getProviderMatrix(provider))
  const listEntries = (): MatrixEntry[] => [
    ...matrices.flatMap((other) => other.listEntries()),
    ...listCalendarEntries(),
  ]
  const mayBeId = /^[\w./:*@[\]-]{1,300}$/.test(query)
  if (mayBeId) {
    const entry = [...listEntries(), DEPENDENT_REPLACEMENT_ENTRY].find(
      ({ id, aliases }) => id === query || aliases.includes(query),
    )
    const exactEntry = entry ?? findSchemaDerivedEntry(query)
    if (exactEntry) return [{ entry: exactEntry, confidence: 'exact', clues: [] }]
  }
  const matches = matrices
    .flatMap((other) => matchLog(selectProviderLog(log, other), other))
    .sort((a, b) => b.score - a.score)
    .map(({ match }) => match)
  return (matches.length > 0 || !mayBeId ? matches : matchIdSubstring(query, listEntries())).slice(0, MAX_MATCHES)
}

function matchIdSubstring(substring: string, entries: MatrixEntry[]): EntryMatch[] {
  return entries
    .filter(({ id, aliases }) => substring.length >= 4 && [id, ...aliases].some((name) => name.includes(substring)))
    .map((entry) => ({ entry, confidence: 'possible', clues: [] }))
}

/** A diagnostic that names no type is matched with the primary provider's entries only. */
function selectProviderLog(log: ParsedLog, { provider }: Matrix): ProviderLog {
  const selectSubjects = (subjects: string[]): string[] =>
    subjects.filter((subject) => getSubjectProvider(subject) === provider)
  const diagnostics = log.diagnostics.flatMap((diagnostic) => {
    const namedSubjects = diagnostic.kind === 'unknown-type' ? [diagnostic.name] : diagnostic.subjects
    const isOfProvider =
      namedSubjects.length > 0 ? selectSubjects(namedSubjects).length > 0 : provider === PRIMARY_PROVIDER
    return isOfProvider ? { ...diagnostic, subjects: selectSubjects(diagnostic.subjects) } : []
  })
  return {
    ...log,
    versions: log.versionsByProvider.get(provider.name) ?? [],
    subjects: selectSubjects(log.subjects),
    diagnostics,
  }
}

function matchLog(log: ProviderLog, matrix: Matrix): { match: EntryMatch; score: number }[] {
  const signalsById = new Map<string, MatchSignal[]>()
  for (const signal of [...findFragmentSignals(log, matrix), ...findDiagnosticSignals(log, matrix)]) {
    const entrySignals = signalsById.get(signal.entry.id) ?? []
    if (!entrySignals.some(({ text }) => text === signal.text))
      signalsById.set(signal.entry.id, [...entrySignals, signal])
  }
  return [...signalsById.values()]
    .filter((signals) =>
      signals.some(({ entry, strength }) => strength !== 'generic' || affectsLoggedRelease(entry, log) !== false),
    )
    .map((signals) => scoreEntry(signals, log))
    .sort(
      (a, b) => b.score - a.score || computeTieBreakRank(a.match.entry, log) - computeTieBreakRank(b.match.entry, log),
    )
}

function findFragmentSignals(log: ParsedLog, matrix: Matrix): MatchSignal[] {
  const fragments = matrix
    .listEntries()
    .flatMap((entry) => entry.errors.map((text) => ({ entry, text, key: compactLogText(text) })))
  const keys = new Set(fragments.map(({ key }) => key))
  const matchedKeys = new Set([...keys].filter((key) => key && log.includes(key)))
  const matchedFragments = fragments.filter(({ key }) => matchedKeys.has(key))
  return matchedFragments
    .filter(
      ({ entry, key }) =>
        !matchedFragments.some((other) => other.entry === entry && other.key !== key && other.key.includes(key)),
    )
    .map(({ entry, text, key }) => {
      const entryCount = matchedFragments.filter((other) => other.key === key).length
      const isSpecific = key.length >= MIN_SPECIFIC_LENGTH && entryCount <= 2
      const strength = !isSpecific ? 'generic' : IDENTIFIER.test(text) ? 'decisive' : 'specific'
      return { entry, text, strength, weight: key.length / entryCount + (isSpecific ? NAME_WEIGHT : 0) }
    })
}

function findDiagnosticSignals(log: ParsedLog, matrix: Matrix): MatchSignal[] {
  return log.diagnostics.flatMap((diagnostic) =>
    findDiagnosticCauses(diagnostic, matrix).map(({ entry, path, isExact, isPredicted, literals }) => {
      const hasLiteral = literals.some(
        (text) => text.length >= MIN_LITERAL_LENGTH && log.includes(compactLogText(text)),
      )
      const weight =
        NAME_WEIGHT +
        (diagnostic.name && entry.id.endsWith(diagnostic.name) ? SUBJECT_WEIGHT : 0) +
        (isPredicted ? PREDICTION_WEIGHT : 0) +
        (hasLiteral ? LITERAL_WEIGHT : 0)
      return {
        entry,
        text: path || diagnostic.name || 'panic',
        // Most plans contain updates, so an error or a replacement in the same log ranks first.
        weight: diagnostic.kind === 'update' ? weight / 4 : weight,
        strength: isExact ? (STRENGTH_BY_KIND[diagnostic.kind] ?? 'decisive') : 'generic',
      }
    }),
  )
}

function scoreEntry(signals: MatchSignal[], log: ProviderLog): { match: EntryMatch; score: number } {
  const { entry } = signals[0]!
  const isReleaseAffected = affectsLoggedRelease(entry, log)
  const isSubjectNamed = entry.affects.some(({ subject }) => log.subjects.includes(subject))
  const isOtherSubject =
    !isSubjectNamed && log.subjects.length > 0 && !entry.affects.some(({ subject }) => isProviderBlockSubject(subject))
  const isConclusive = signals.some(
    ({ strength }) => strength === 'decisive' || (strength === 'specific' && (isReleaseAffected || signals.length > 1)),
  )
  const isLikely = isConclusive && isReleaseAffected !== false && !isOtherSubject

  // The words of `entry.id` occur in stack traces, which distinguishes one crash from another.
  const sharedWordCount = entry.id.split('-').filter((word) => word.length > 3 && log.includes(word)).length
  const totalWeight =
    signals.reduce((sum, { weight }) => sum + weight, isSubjectNamed ? SUBJECT_WEIGHT : 0) + sharedWordCount
  const score = totalWeight * (isReleaseAffected === false ? 0.1 : 1) * (isOtherSubject ? 0.5 : 1) * (isLikely ? 2 : 1)
  const confidence = isLikely ? 'likely' : 'possible'
  return { score, match: { entry, confidence, clues: signals.map(({ text }) => text), isReleaseAffected } }
}

function affectsLoggedRelease(entry: MatrixEntry, { versions }: ProviderLog): boolean | undefined {
  return versions.length === 0 ? undefined : versions.some((version) => affectsRelease(entry, version))
}

/** Lower ranks sort first: the narrower affected range if the log has `versions`, otherwise the more recent one. */
function computeTieBreakRank({ affects }: MatrixEntry, { versions }: ProviderLog): number {
  const from = Math.min(...affects.map((affected) => toReleaseRange(affected).from))
  const until = Math.max(...affects.map((affected) => toReleaseRange(affected).until))
  return versions.length > 0 ? until - from : -until
}
