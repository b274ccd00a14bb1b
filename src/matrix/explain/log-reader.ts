import stripAnsi from 'strip-ansi'
import { removeDuplicates } from '../../lists.ts'
import { CATALOG_PROVIDERS, COMPANION_PROVIDERS, getSubjectProvider, PRIMARY_PROVIDER } from '../../providers.ts'
import { getSchemaHistory } from '../schema/history.ts'

/** A Terraform error, a crash or a planned change, reduced to the argument or type `name` that it concerns. */
export interface LogDiagnostic {
  kind:
    | 'unknown-name'
    | 'unknown-type'
    | 'missing'
    | 'bad-value'
    | 'set-index'
    | 'cross-field'
    | 'state-attribute'
    | 'invalid-id'
    | 'crash'
    | 'replacement'
    | 'update'
  /** The argument, block or attribute name; for `unknown-type`, a subject; empty for `invalid-id` and `crash`. */
  name: string
  /** The resource types that are named in the same error or planned resource. */
  subjects: string[]
}

/** The data extracted from a Terraform log to match it against matrix entries. */
export interface ParsedLog {
  /** Returns whether the log, normalized by `compactLogText`, contains `fragment`. */
  includes(fragment: string): boolean
  /** The trimmed input if it fits in one chunk and so may be an entry id; otherwise undefined. */
  shortText?: string
  /** Keyed by provider name. */
  versionsByProvider: Map<string, string[]>
  subjects: string[]
  diagnostics: LogDiagnostic[]
}

const MAX_DIAGNOSTICS = 500
const CONTEXT_LENGTH = 20_000
const FOLLOWING_CONTEXT_LENGTH = 3000
const MAX_FRAGMENT_LENGTH = 1000
const TAIL_LENGTH = 1_000_000
const CHUNK_LENGTH = 50_000
/** The cap on distinct versions, and on distinct types, collected from one log. Real logs stay below it. */
const MAX_NAMES = 2000

const COMPANION_NAMES = COMPANION_PROVIDERS.map(({ name }) => name).join('|')
const PROVIDER_NAMES = `${PRIMARY_PROVIDER.name}|${COMPANION_NAMES}`
/** Helm and Kubernetes have versions of their own, so a companion's counts only after its namespace or `provider`. */
const VERSION_PATTERN = new RegExp(
  String.raw`(azurerm|(?<=hashicorp/|provider[.-])(?:${COMPANION_NAMES}))[_/)"]{0,2}v?(\d\.\d{1,3}\.\d)`,
  'g',
)
const SUBJECT_PATTERN = new RegExp(String.raw`((?:data[."])?(?:${PROVIDER_NAMES})_[a-z]\w{1,100})[."]`, 'g')
const TRACE_PROVIDER_PATTERN = new RegExp(`terraform-provider-(${PROVIDER_NAMES})/`)

// Matches an error, a crash, a change in a plan, or the provider's version.
const RELEVANT_TEXT =
  /[Ee]rror|ERROR|panic|replacement|new resource|->|in-place|(?:azurerm|azuread|helm|kubernetes)[\W_]{0,6}v?\d\./

// Matches ANSI color codes whose escape character was dropped or replaced by a textual escape.
const MALFORMED_COLOR_CODE = /(?:\\u001b|\\x1b|\\033|\^\[|[␛←])?\[\d{1,3}(?:;\d{1,3}){0,5}m/gi
const LINE_PREFIX = new RegExp(
  [
    /^(?:[^\t\n]{0,200}\t[^\t\n]{0,200}\t(?=\ufeff?\d{4}-))?\ufeff?/, // job and step, from `gh run view --log`
    /(?:\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d[\d.,:+Z-]{0,16}\]? ?(?:\d\d[OE][ +])?)?/,
    /(?:##\[\w{1,10}\]|(?:STD(?:ERR|OUT)|ERROR) {1,3}(?:\[[^\]\n]{0,200}\] )?(?:terraform|tofu): )?/,
    /(?:> ?)?(?:[^\0-\x7f]{1,3}(?= |\r?$))?/, // a quotation mark, and the margin in any code page
  ]
    .map(({ source }) => source)
    .join(''),
  'gm',
)

/** Lowercases `text` and strips white space and box-drawing characters, so that matching ignores line wrapping. */
export function compactLogText(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s\p{Cc}\p{Cf}\u2500-\u257f\ufffd|`\\]+/gu, '')
    .replace(/['‘’“”]/g, '"')
}

function normalizeChunk(chunk: string): string {
  const lines = stripAnsi(chunk)
    .replace(MALFORMED_COLOR_CODE, '')
    .replace(LINE_PREFIX, '')
    // As in the output of `terraform -json`.
    .replace(/\\[nt]/g, ' ')
    .replaceAll('\\u003e', '>')
  return compactLogText(lines)
}

/** Reads a log in chunks, so that memory holds no more than one compact copy of it. */
export class LogReader {
  private pendingText = ''
  private chunkCount = 0
  /** A long log is mostly progress output, so only its tail and the chunks near a `RELEVANT_TEXT` match are scanned. */
  private skippedChunks: string[] = []
  private followsRelevantChunk = false
  /** The end of the compact text so far, which is the context of the next chunk. */
  private context = ''
  private readonly compactChunks: Buffer[] = []
  private readonly versionsByProvider = new Map<string, Set<string>>()
  private readonly subjects = new Set<string>()
  private readonly diagnostics = new Map<string, LogDiagnostic>()
  private readonly matchCounts = new Map<LogDiagnostic['kind'], number>()

  write(text: string): void {
    this.pendingText += text
    while (this.pendingText.length > 2 * CHUNK_LENGTH) {
      const lineEnd = this.pendingText.slice(CHUNK_LENGTH, 2 * CHUNK_LENGTH).indexOf('\n')
      const end = CHUNK_LENGTH + lineEnd + 1
      this.addChunk(this.pendingText.slice(0, end))
      this.pendingText = this.pendingText.slice(end)
    }
  }

  end(): ParsedLog {
    for (const chunk of [...this.skippedChunks, this.pendingText]) this.scanChunk(chunk)
    const { compactChunks } = this
    return {
      includes: (fragment) => compactChunks.some((text) => text.includes(fragment)),
      shortText: this.chunkCount === 0 ? this.pendingText.trim() : undefined,
      versionsByProvider: new Map(this.versionsByProvider.entries().map(([name, versions]) => [name, [...versions]])),
      subjects: [...this.subjects],
      diagnostics: [...this.diagnostics.values()],
    }
  }

  private addChunk(chunk: string): void {
    this.chunkCount++
    const isRelevant = RELEVANT_TEXT.test(chunk)
    if (isRelevant || this.followsRelevantChunk) {
      for (const adjacentChunk of [...this.skippedChunks.slice(-1), chunk]) this.scanChunk(adjacentChunk)
      this.skippedChunks = []
    } else if (this.skippedChunks.push(chunk) > TAIL_LENGTH / CHUNK_LENGTH) this.skippedChunks.shift()
    this.followsRelevantChunk = isRelevant
  }

  private scanChunk(chunk: string): void {
    const start = this.context.length
    const text = this.context + normalizeChunk(chunk)
    this.context = text.slice(-CONTEXT_LENGTH)
    const chunkText = text.slice(Math.max(0, start - MAX_FRAGMENT_LENGTH))
    this.compactChunks.push(Buffer.from(chunkText))
    for (const [, name, version] of chunkText.matchAll(VERSION_PATTERN))
      addNames(this.versionsByProvider.getOrInsert(name!, new Set()), [version!])
    addNames(this.subjects, extractSubjects(chunkText))
    for (const matcher of DIAGNOSTIC_PATTERNS) {
      for (const match of text.matchAll(matcher.pattern)) {
        const matchCount = this.matchCounts.get(matcher.kind) ?? 0
        if (matchCount >= MAX_DIAGNOSTICS) break
        if (match.index + match[0].length <= start) continue
        this.matchCounts.set(matcher.kind, matchCount + 1)
        for (const diagnostic of parseDiagnostics(matcher, match, text))
          this.diagnostics.set(JSON.stringify(diagnostic), structuredClone(diagnostic))
      }
    }
  }
}

/** Adds `newNames` to `names`. Each is cloned, since a substring keeps its whole chunk in memory. */
function addNames(names: Set<string>, newNames: string[]): void {
  for (const name of newNames) if (names.size < MAX_NAMES && !names.has(name)) names.add(structuredClone(name))
}

function listUniqueCaptures(text: string, pattern: RegExp): string[] {
  return removeDuplicates(Array.from(text.matchAll(pattern), (match) => match[1]!))
}

/** An argument such as `kubernetes_version` has a companion's prefix too, and so has the provider's executable. */
function isTypeName(subject: string): boolean {
  return getSubjectProvider(subject) === PRIMARY_PROVIDER
    ? !/_v\d$/.test(subject)
    : getSchemaHistory(subject).steps.length > 0
}

function extractSubjects(text: string): string[] {
  const addressedSubjects = listUniqueCaptures(text, SUBJECT_PATTERN).map((name) => name.replace('"', '.'))
  return [...addressedSubjects.filter(isTypeName), ...extractTraceSubjects(text)]
}

/** Returns the types whose source files a stack trace names, in the provider's current or pre-2.10 naming. */
function extractTraceSubjects(text: string): string[] {
  const fileNames = listUniqueCaptures(text, /\/(\w{1,100})\.go:\d/g)
  const prefix = `${(fileNames.length > 0 && TRACE_PROVIDER_PATTERN.exec(text)?.[1]) || PRIMARY_PROVIDER.name}_`
  return fileNames.flatMap((fileName) => {
    const type = fileName.replace(/^(?:resource(?:_arm)?|data_source)_|_(?:resource|data_source)(?:_gen)?$/, '')
    if (type === fileName) return []
    return `${fileName.includes('data_source') ? 'data.' : ''}${type.startsWith(prefix) ? '' : prefix}${type}`
  })
}

interface DiagnosticMatcher {
  kind: LogDiagnostic['kind']
  /** Captures the name, if the diagnostic has one and neither `nameBefore` nor `namesInside` is set. */
  pattern: RegExp
  /** Its last capture before the match of `pattern` is the name. */
  nameBefore?: RegExp
  /** Each of its captures inside the match of `pattern` is a name. */
  namesInside?: RegExp
}

const CONTEXT_MARKERS = ['error:', '-/+', ...CATALOG_PROVIDERS.map(({ name }) => `resource"${name}_`)]

const PLANNED_ATTRIBUTE = /[~+-]([a-z]\w{1,100})[={]/g

const DIAGNOSTIC_PATTERNS: DiagnosticMatcher[] = [
  { kind: 'unknown-name', pattern: /(?:argumentnamed|blocksoftype|attributenamed)"(\w{1,100})"/g },
  { kind: 'unknown-type', pattern: /doesnotsupport(?:resourcetype|(?=datasource))((?:datasource)?"\w{1,100})"/g },
  { kind: 'missing', pattern: /(?:theargument|atleast\d)"([\w.]{1,200})"(?:isrequired|blocksarerequired)/g },
  {
    kind: 'bad-value',
    pattern: /expected(?:lengthof)?"?([\w.]{1,200}?)"?to(?:beoneof|notbe|bein|beatleast|beatmost|beavalid)/g,
  },
  {
    kind: 'set-index',
    pattern: /elementsofasetareidentified|doesnothaveanyindices/g,
    nameBefore: /\.([a-z]\w{1,100})(?=\[\d|\.\d)/g,
  },
  { kind: 'cross-field', pattern: /"([\w.]{1,200})":(?:(?:only)?oneof|allof|conflictswith)/g },
  { kind: 'state-attribute', pattern: /unsupportedattribute"(\w{1,100})"/g },
  { kind: 'invalid-id', pattern: /parsingthe\w{1,100}?id:|parsingsegment"|idwasmissingthe/g },
  { kind: 'crash', pattern: /goroutine\d{1,10}\[running\]/g },
  { kind: 'replacement', pattern: /#forcesreplacement/g, nameBefore: PLANNED_ATTRIBUTE },
  // The plan format of Terraform 0.11, which 1.x releases ran on.
  {
    kind: 'replacement',
    pattern: /\(forcesnewresource\)/g,
    nameBefore: /([a-z]\w{1,100})(?:\.[\d#%]{1,12})?:"[^"]{0,500}"=>/g,
  },
  {
    kind: 'update',
    pattern: new RegExp(`~resource"(?:${PROVIDER_NAMES})_(?:(?!resource"|error:).){1,5000}`, 'g'),
    namesInside: PLANNED_ATTRIBUTE,
  },
]

function parseDiagnostics(
  { kind, nameBefore, namesInside }: DiagnosticMatcher,
  match: RegExpExecArray,
  text: string,
): LogDiagnostic[] {
  if (namesInside) {
    const subjects = extractSubjects(match[0]).slice(0, 1)
    return listUniqueCaptures(match[0], namesInside).map((name) => ({ kind, name, subjects }))
  }
  const followingText = text.slice(match.index, match.index + FOLLOWING_CONTEXT_LENGTH).split('error:')[0]!
  if (kind === 'crash') return [{ kind, name: '', subjects: extractTraceSubjects(followingText) }]
  const context = extractDiagnosticContext(text, match.index)
  const capturedName = nameBefore ? [...context.matchAll(nameBefore)].at(-1)?.[1] : (match[1] ?? '')
  if (capturedName === undefined) return []
  const name =
    kind === 'unknown-type'
      ? capturedName.replace('datasource"', 'data.').replace('"', '')
      : (capturedName.split('.').findLast((segment) => !/^\d+$/.test(segment)) ?? '')
  const blockProvider = CATALOG_PROVIDERS.find((provider) => context.includes(`inprovider"${provider.name}"`))
  const subjects = blockProvider ? [blockProvider.blockSubject] : extractSubjects(context)
  // Terraform prints the address after a provider's error message.
  return [{ kind, name, subjects: subjects.length > 0 || nameBefore ? subjects : extractSubjects(followingText) }]
}

/** Returns `text` from the start of the enclosing error or planned resource up to the offset `end`. */
function extractDiagnosticContext(text: string, end: number): string {
  const precedingText = text.slice(Math.max(0, end - CONTEXT_LENGTH), end)
  return precedingText.slice(Math.max(0, ...CONTEXT_MARKERS.map((marker) => precedingText.lastIndexOf(marker))))
}
