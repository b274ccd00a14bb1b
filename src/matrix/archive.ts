import type { MatrixEntry, Matrix, MatrixRule } from './entries/model.ts'

// The compiled matrix is one file of JSON lines: a header, all entries, and then for each subject its rules and
// its derived rules. A run decodes only the lines that it needs.

export const MATRIX_ARCHIVE_NAME = 'matrix.jsonl'

/** `Buffer.indexOf` finds a byte faster than a string. */
const LINE_FEED = 0x0a

/** By provider address. */
export type ReleasesByProvider = Record<string, Pick<Matrix, 'date' | 'releases'>>

interface ArchiveHeader {
  releasesByProvider: ReleasesByProvider
  subjects: string[]
}

export interface MatrixArchive {
  releasesByProvider: ReleasesByProvider
  listEntries(): MatrixEntry[]
  /** Returns the rules for `subject`, in source order. */
  getRules(subject: string): MatrixRule[]
  /** Returns the rules that the build derived for `subject`, or undefined if no entry names `subject`. */
  findDerivedRules(subject: string): MatrixRule[] | undefined
}

export function encodeMatrixArchive(
  releasesByProvider: ReleasesByProvider,
  entries: MatrixEntry[],
  rules: MatrixRule[],
  deriveRules: (subject: string, subjectRules: MatrixRule[]) => MatrixRule[],
): string {
  const rulesBySubject = Map.groupBy(rules, (rule) => rule.subject)
  const header: ArchiveHeader = { releasesByProvider, subjects: [...rulesBySubject.keys()] }
  const subjectLines = rulesBySubject
    .entries()
    .flatMap(([subject, subjectRules]) => [subjectRules, deriveRules(subject, subjectRules)])
  return [header, entries, ...subjectLines].map((line) => `${JSON.stringify(line)}\n`).join('')
}

export function decodeMatrixArchive(bytes: Buffer): MatrixArchive {
  const lineOffsets = [0]
  for (let end = bytes.indexOf(LINE_FEED); end >= 0; end = bytes.indexOf(LINE_FEED, end + 1)) lineOffsets.push(end + 1)
  const decodeLine = <Line>(index: number): Line =>
    JSON.parse(bytes.toString('utf8', lineOffsets[index], lineOffsets[index + 1]))

  // An entry is stored with each of its rules, but callers compare entries by identity.
  const entriesById = new Map<string, MatrixEntry>()
  const internEntry = (entry: MatrixEntry): MatrixEntry => entriesById.getOrInsert(entry.id, entry)

  const { releasesByProvider, subjects } = decodeLine<ArchiveHeader>(0)
  const decodeRules = (subject: string, lineOffset: number): MatrixRule[] | undefined => {
    const index = subjects.indexOf(subject)
    return index < 0 ? undefined : decodeLine<MatrixRule[]>(2 + 2 * index + lineOffset)
  }
  return {
    releasesByProvider,
    listEntries: () => decodeLine<MatrixEntry[]>(1).map(internEntry),
    getRules: (subject) => decodeRules(subject, 0)?.map((rule) => ({ ...rule, entry: internEntry(rule.entry) })) ?? [],
    findDerivedRules: (subject) => decodeRules(subject, 1),
  }
}
