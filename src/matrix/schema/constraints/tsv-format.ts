import { formatVersion, parseOrdinal, UNBOUNDED_ORDINAL } from '../../../versions/ordinal.ts'
import type { ConstraintHistory, ConstraintKind, ConstraintPeriod } from './model.ts'

// Prints and parses matrices/schema/constraints/*.tsv, whose format docs/maintaining.md describes.

/** The file of the constraints that several paths have. A period refers to one as `@KEY`. */
export const SHARED_CONSTRAINTS_FILE = 'shared.tsv'

type SharedConstraintReader = (key: string) => ConstraintPeriod['constraint']

/** `keysByJson` has the keys of the shared constraints. */
export function printSubjectConstraints(
  subject: string,
  histories: ConstraintHistory[],
  keysByJson: Map<string, string>,
): string {
  const printPeriod = ({ range: { from, until }, constraint }: ConstraintPeriod): string => {
    const json = JSON.stringify(constraint)
    const releases = `${formatVersion(from)}-${until < UNBOUNDED_ORDINAL ? formatVersion(until) : ''}`
    return `${releases} ${keysByJson.has(json) ? `@${keysByJson.get(json)}` : json}`
  }
  const lines = histories.map(({ path, kind, periods }) => [` ${path || '.'} ${kind}`, ...periods.map(printPeriod)])
  return `\n${subject}\t${histories.length}\n${lines.map((fields) => `${fields.join('\t')}\n`).join('')}`
}

export function printSharedConstraints(keysByJson: Map<string, string>): string {
  return [...keysByJson]
    .map(([json, key]) => `${key}\t${json}\n`)
    .sort()
    .join('')
}

/** Finds `key` by binary search in `text`, whose lines are sorted. */
export function findSharedConstraint(text: string, key: string): ConstraintPeriod['constraint'] {
  let [low, high] = [0, text.length]
  while (low < high) {
    const start = text.lastIndexOf('\n', (low + high) / 2 - 1) + 1
    const [lineKey, end] = [text.slice(start, start + key.length), text.indexOf('\n', start)]
    if (lineKey === key) return JSON.parse(text.slice(start + key.length, end))
    if (lineKey < key) low = end + 1
    else high = start
  }
  throw new Error(`${SHARED_CONSTRAINTS_FILE} has no key ${key}.`)
}

function parsePeriod(text: string, readShared: SharedConstraintReader): ConstraintPeriod {
  const rangeEnd = text.indexOf(' ')
  const [from = '', until] = text.slice(0, rangeEnd).split('-')
  const constraint = text.slice(rangeEnd).trim()
  return {
    range: { from: parseOrdinal(from), until: until ? parseOrdinal(until) : UNBOUNDED_ORDINAL },
    constraint: constraint.startsWith('@') ? readShared(constraint.slice(1)) : JSON.parse(constraint),
  }
}

/** A line whose periods are decoded on first use, since a configuration sets few of a type's arguments. */
class LazyConstraintHistory implements ConstraintHistory {
  readonly subject: string
  readonly path: string
  readonly kind: ConstraintKind
  private readonly line: string
  private readonly readShared: SharedConstraintReader
  private decodedPeriods?: ConstraintPeriod[]

  constructor(subject: string, line: string, readShared: SharedConstraintReader) {
    const [, path, kind] = line.slice(0, line.indexOf('\t')).split(' ')
    this.subject = subject
    this.path = path === '.' ? '' : path!
    this.kind = kind as ConstraintKind
    this.line = line
    this.readShared = readShared
  }

  get periods(): ConstraintPeriod[] {
    return (this.decodedPeriods ??= this.line
      .split('\t')
      .slice(1)
      .map((text) => parsePeriod(text, this.readShared)))
  }
}

export function parseSubjectConstraints(
  subject: string,
  text: string,
  readShared: SharedConstraintReader,
): ConstraintHistory[] {
  return text
    .split('\n')
    .filter((line) => line.startsWith(' '))
    .map((line) => new LazyConstraintHistory(subject, line, readShared))
}
