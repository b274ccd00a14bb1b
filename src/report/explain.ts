import { removeDuplicates } from '../lists.ts'
import { type AffectedReleaseRange, getEntryProvider, listAffectedRanges } from '../matrix/entries/affected-releases.ts'
import type { MatrixEntry, EntryClass, EntryEffect, Matrix } from '../matrix/entries/model.ts'
import type { EntryMatch } from '../matrix/explain/match-entries.ts'
import { escapeMultiline, escapeSingleLine } from './terminal/escape-text.ts'
import { joinParagraphs, type TextStyle } from './terminal/text-layout.ts'
import { wrapText } from './terminal/wrap-text.ts'
import { formatVersionSpan } from './wording.ts'

/** A matrix entry in the JSON output of `explain` and `matrix list`. */
export interface EntrySummary extends Omit<MatrixEntry, 'affects'> {
  affected: AffectedReleaseRange[]
  hasEdit: boolean
  manual?: string
}

export type EntryExplanation = EntrySummary & Omit<EntryMatch, 'entry'>

const EFFECT_DESCRIPTIONS: Record<EntryEffect, string> = {
  invalid: 'The configuration is refused',
  'plan-fails': 'The plan fails',
  'apply-fails': 'The plan passes and the apply fails',
  crash: 'The provider crashes',
  replace: 'The resource is replaced',
  'silent-change': 'Behaviour changes with no error',
  'perpetual-diff': 'Every plan shows a change',
  'wrong-output': 'An attribute has the wrong value',
}

const CLASS_DESCRIPTIONS: Record<EntryClass, string> = {
  blocks: 'It blocks an upgrade where it applies',
  'blocks-with-state': 'It blocks an upgrade when state shows it',
  advice: 'It is advice, and sets no verdict',
}

const LABEL_WIDTH = 12

export function summarizeEntry(entry: MatrixEntry, matrix: Matrix): EntrySummary {
  const { affects, ...entryFields } = entry
  const rules = removeDuplicates(affects.map(({ subject }) => subject))
    .flatMap((subject) => matrix.getRules(subject))
    .filter((rule) => rule.entry.id === entry.id)
  return {
    ...entryFields,
    affected: listAffectedRanges(entry, matrix.getProviderMatrix(getEntryProvider(entry)).releases),
    hasEdit: rules.some(({ edits }) => edits.length > 0),
    manual: rules.find(({ manual }) => manual)?.manual,
  }
}

export function createEntryExplanation({ entry, ...matchFields }: EntryMatch, matrix: Matrix): EntryExplanation {
  return { ...summarizeEntry(entry, matrix), ...matchFields }
}

export function formatAffectedRange({ first, last }: AffectedReleaseRange): string {
  return last ? formatVersionSpan(first, last) : `${first} and later`
}

/** Shows details for confident matches, or for the best match if none is confident, and lists the rest briefly. */
export function formatEntryExplanations(explanations: EntryExplanation[], style: TextStyle): string {
  const wrapToWidth = (text: string): string[] => wrapText(text, style.width)
  if (explanations.length === 0) {
    return [
      'No entry matches.',
      'Give an id from "aks-upgrade matrix list", or the whole error with the output of "terraform version".',
      'To read a file, use "aks-upgrade explain - < FILE".',
    ]
      .flatMap(wrapToWidth)
      .join('\n')
  }
  const confidentMatches = explanations.filter(({ confidence }) => confidence !== 'possible')
  const detailedMatches = confidentMatches.length > 0 ? confidentMatches : explanations.slice(0, 1)
  const otherMatches = explanations.filter((explanation) => !detailedMatches.includes(explanation))
  const isReleaseNamed = explanations.some(({ isReleaseAffected }) => isReleaseAffected !== undefined)
  const warning = `No sure match: this fits, but the cause may be another.${
    isReleaseNamed ? '' : ' Add the output of "terraform version" to narrow it down.'
  }`
  return joinParagraphs([
    confidentMatches.length > 0 ? [] : wrapToWidth(warning),
    ...detailedMatches.map((explanation) => formatEntryDetails(explanation, style)),
    otherMatches.length > 0
      ? [style.palette.bold('Also possible'), ...otherMatches.flatMap((other) => formatEntryBrief(other, style))]
      : [],
  ]).join('\n')
}

export function formatEntryList(entries: EntrySummary[], date: string, style: TextStyle): string {
  const total = `${entries.length} ${entries.length === 1 ? 'entry' : 'entries'} in the matrix of ${date}.`
  return joinParagraphs([entries.flatMap((entry) => formatEntryBrief(entry, style)), [total]]).join('\n')
}

function formatEntryBrief({ id, title, affected, kind, class: entryClass }: EntrySummary, style: TextStyle): string[] {
  const summary = `${removeDuplicates(affected.map(formatAffectedRange)).join(', ')}; ${kind}, ${entryClass}`
  return [
    style.palette.cyan(escapeSingleLine(id)),
    ...wrapText(`${escapeSingleLine(title)} (${summary})`, style.width, '  '),
  ]
}

function formatEntryDetails(explanation: EntryExplanation, { palette, width }: TextStyle): string[] {
  const { id, title, detail, workaround, manual, followUp, affected, clues, sources } = explanation
  const formatField = (label: string, text: string | undefined): string[] =>
    text ? wrapText(escapeMultiline(text.trim()), width, label.padEnd(LABEL_WIDTH)) : []
  const inferredNote = explanation.isInferred ? " This is inferred from the provider's code." : ''
  return [
    ...wrapText(escapeSingleLine(title), width).map(palette.bold),
    palette.cyan(escapeSingleLine(id)),
    '',
    ...formatField('Cause', detail),
    ...formatField(
      'Effect',
      `${EFFECT_DESCRIPTIONS[explanation.effect]}.${inferredNote} ${CLASS_DESCRIPTIONS[explanation.class]}.`,
    ),
    ...formatField(
      'Affects',
      affected.map((range) => `${formatAffectedRange(range)}: ${range.subjects.join(', ')}`).join('\n'),
    ),
    ...formatField('First good', affected.length > 0 ? describeFirstGoodReleases(explanation) : ''),
    ...formatField('Workaround', workaround),
    ...formatField('Edit', describeEdit(explanation)),
    ...formatField('Manual step', manual?.replace(/\{(address|name|(?:config|state)\.[\w.]+)\}/g, '<$1>')),
    ...formatField('Afterwards', followUp),
    ...formatField('Matched on', clues.join('\n')),
    ...formatField('However', explanation.isReleaseAffected === false ? 'The release in the log is not affected.' : ''),
    // Wrapping would break a link.
    ...sources.map((source, index) => (index === 0 ? 'Sources' : '').padEnd(LABEL_WIDTH) + escapeSingleLine(source)),
  ]
}

function describeEdit({ id, hasEdit, isOffered }: EntrySummary): string | undefined {
  if (!hasEdit) return undefined
  return `"aks-upgrade patch${isOffered ? ` --accept ${id}` : ''}" writes one where it keeps what is deployed.`
}

function describeFirstGoodReleases({ affected, kind }: EntrySummary): string {
  const releases = removeDuplicates(affected.flatMap(({ firstGood }) => firstGood ?? [])).join(', ')
  return releases || (kind === 'change' ? 'None: the configuration has to follow the change' : 'None so far')
}
