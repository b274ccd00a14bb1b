// A name that the provider lacks evaluates to null, so its entry would never match and a harmful upgrade would pass.
import { diffChars } from 'diff'
import { removeDuplicates } from '../../lists.ts'
import { getSubjectProvider } from '../../providers.ts'
import { formatVersion, intersectRanges, type ReleaseRange, UNBOUNDED_ORDINAL } from '../../versions/ordinal.ts'
import { getSchemaCoverage, getSchemaHistory, getSchemaNode, listSchemaHistories } from '../schema/history.ts'
import { flattenSchemaTree, hasObjectType, type SchemaNode } from '../schema/model.ts'
import { findMatchingReleaseRanges } from '../schema/ranges.ts'
import type { CompiledMatrixEntry } from './compile.ts'
import type { MatrixRule, RuleEditOfKind } from './model.ts'
import { listSchemaNameUses, type SchemaNameUse } from './name-uses.ts'
import { isSameOrDescendantPath } from './rule-paths.ts'
import type { MatrixProblem } from './yaml-file.ts'

export interface NameCheckResult {
  problems: MatrixProblem[]
  /** Names that only a release newer than the schema history can have. */
  warnings: MatrixProblem[]
}

interface NameError {
  message: string
  /** Whether a release newer than the schema history may declare the name. */
  mayBeNew: boolean
}

type RuleLookup = (subject: string) => MatrixRule[]

/** The arguments that Terraform adds to every provider schema. */
const META_ARGUMENTS = new Set(['id', 'count', 'for_each', 'provider', 'depends_on', 'lifecycle', 'alias', 'version'])

/** A name within this many inserted or deleted characters of a real name is treated as a misspelling. */
const MAX_TYPO_DISTANCE = 2
const MAX_COMPARED_LENGTH = 200

/**
 * Checks each type and path in `entries` against the schema history. `getRules` must include the rules of `entries`.
 */
export function checkEntryNames(entries: CompiledMatrixEntry[], getRules: RuleLookup): NameCheckResult {
  const problems = new Map<string, MatrixProblem>()
  const warnings = new Map<string, MatrixProblem>()
  for (const { entry, rules, locateField } of entries) {
    for (const rule of rules) {
      for (const use of listSchemaNameUses(rule)) {
        const nameError = findNameError(use, rule, rules, getRules)
        if (!nameError) continue
        const problem = { ...locateField(rule, use.keys), message: `${entry.id}: ${nameError.message}` }
        const isWarning = nameError.mayBeNew && rule.range.from > getSchemaCoverage(rule.subject).newest
        ;(isWarning ? warnings : problems).set(JSON.stringify(problem), problem)
      }
    }
  }
  return { problems: [...problems.values()], warnings: [...warnings.values()] }
}

function findNameError(
  use: SchemaNameUse,
  rule: MatrixRule,
  entryRules: MatrixRule[],
  getRules: RuleLookup,
): NameError | undefined {
  if (use.kind === 'subject') {
    if (isKnownSubject(use.name)) return undefined
    return describeUnknownName(use.name, use.name, '', () =>
      listSchemaHistories(getSubjectProvider(use.name)).map(({ subject }) => subject),
    )
  }
  if (use.kind === 'reference') {
    const [, subject = '', path = ''] = /^((?:data\.)?\w+)\.?(.*)$/s.exec(use.name) ?? []
    if (!isKnownSubject(subject)) return findNameError({ ...use, kind: 'subject', name: subject }, rule, [], getRules)
    return findSchemaNode(subject, path) ? undefined : describeUnknownPath(subject, path)
  }
  // An entry for several types may name a path that only some of them have.
  const subjects = removeDuplicates(entryRules.map(({ subject }) => subject)).filter(isKnownSubject)
  if (!subjects.includes(rule.subject) || META_ARGUMENTS.has(use.name.split('.')[0]!)) return undefined
  const successors = rule.successor ? [rule.successor.to] : []
  if (![...subjects, ...successors].some((subject) => isReachable(subject, use, getRules(subject)))) {
    return describeUnknownPath(rule.subject, use.name)
  }
  const node = findSchemaNode(rule.subject, use.name)
  // A migration sees the configuration as written, before any other entry has renamed its arguments.
  if (!node || rule.successor) return undefined
  if (use.kind === 'block' && !node.steps.some(({ attribute }) => hasObjectType(attribute))) {
    return { message: `"${use.name}" is not a block of ${rule.subject}`, mayBeNew: false }
  }
  return use.kind === 'tested' || use.kind === 'block' ? findRangeError(node, rule, getRules(rule.subject)) : undefined
}

function isKnownSubject(subject: string): boolean {
  return getSchemaHistory(subject).steps.length > 0
}

/** Returns the schema node of `path`, or of the map attribute in which the rest of `path` is a key. */
function findSchemaNode(subject: string, path: string): SchemaNode | undefined {
  let node: SchemaNode | undefined = getSchemaHistory(subject)
  if (path === 'id') return node
  for (const name of path.split('.')) {
    if (node.steps.some(({ attribute }) => /^(map|dynamic)/.test(attribute?.type ?? ''))) break
    node = node.children.get(name)
    if (!node) break
  }
  return node
}

function listMoves(rules: MatrixRule[]): (RuleEditOfKind<'move'> & { rule: MatrixRule })[] {
  return rules.flatMap((rule) => rule.edits.flatMap((edit) => (edit.kind === 'move' ? { ...edit, rule } : [])))
}

/** Returns whether `name` is in the schema, or is an intermediate path between two `move` edits of `rules`. */
function isReachable(subject: string, { name, kind }: SchemaNameUse, rules: MatrixRule[]): boolean {
  if (findSchemaNode(subject, name)) return true
  return listMoves(rules).some(({ from, to }) => {
    // A `destination` is valid only if a later move takes it to a real path; the move that writes it proves nothing.
    const [pathPrefix, replacementPrefix] = kind === 'destination' ? [from, to] : [to, from]
    return (
      isSameOrDescendantPath(name, pathPrefix) &&
      findSchemaNode(subject, replacementPrefix + name.slice(pathPrefix.length)) !== undefined
    )
  })
}

/**
 * Reports a `node` that is always null in `rule.range`, because those releases have it under another path or not yet.
 */
function findRangeError(node: SchemaNode, rule: MatrixRule, rules: MatrixRule[]): NameError | undefined {
  const { path, subject } = node
  const ranges = findMatchingReleaseRanges(node, (attribute) => attribute !== undefined).map(({ range }) => range)
  const existsInRange = (range: ReleaseRange): boolean =>
    ranges.some((declaredRange) => intersectRanges(declaredRange, range))
  if (existsInRange(rule.range) || rule.range.until <= getSchemaCoverage(subject).oldest) return undefined

  const testedNames = listSchemaNameUses(rule).flatMap(({ kind, name }) => (kind === 'tested' ? name : []))
  const moves = listMoves(rules)
  const rename = moves.find(
    (move) => isSameOrDescendantPath(path, move.from) && move.rule.range.from <= rule.range.from,
  )
  const isRenamedFirst = rename && (rule.edits.length === 0 || rules.indexOf(rename.rule) < rules.indexOf(rule))
  if (isRenamedFirst) {
    const newPath = rename.to + path.slice(rename.from.length)
    if (testedNames.includes(newPath) || rename.rule.entry === rule.entry) return undefined
    const release = formatVersion(rename.rule.range.from)
    return { message: `"${path}" is named "${newPath}" from ${release} on, so it is always null here`, mayBeNew: false }
  }
  // A configuration can still hold what a release removed, and an `invalid` entry may be about what it lacks.
  const existsEarlier = existsInRange({ from: 0, until: rule.range.from })
  if (existsEarlier || rule.entry.effect === 'invalid' || rule.range.until === UNBOUNDED_ORDINAL) return undefined
  const oldPaths = moves
    .flatMap(({ from, to }) => (isSameOrDescendantPath(path, to) ? from + path.slice(to.length) : []))
    .filter((oldPath) => findSchemaNode(subject, oldPath))
  if (oldPaths.some((oldPath) => testedNames.includes(oldPath)) || ranges.length === 0) return undefined
  const hint = oldPaths[0] ? `; before that it is "${oldPaths[0]}"` : ''
  const message = `${subject} has "${path}" only from ${formatVersion(ranges[0]!.from)} on, which is past "fixed"${hint}`
  return { message, mayBeNew: false }
}

function describeUnknownPath(subject: string, path: string): NameError {
  const listPaths = (): string[] => flattenSchemaTree(getSchemaNode(subject, [])).flatMap((node) => node.path || [])
  return describeUnknownName(subject, path, ` in ${subject}`, listPaths)
}

function describeUnknownName(subject: string, name: string, context: string, listRealNames: () => string[]): NameError {
  const truncatedName = name.slice(0, MAX_COMPARED_LENGTH)
  let nearest = { name: '', distance: Infinity }
  for (const realName of listRealNames()) {
    // A common mistake is to omit the parent blocks of an argument.
    const distance = realName.endsWith(`.${name}`) ? 1 : computeEditDistance(truncatedName, realName, nearest.distance)
    if (distance < nearest.distance) nearest = { name: realName, distance }
  }
  const newest = formatVersion(getSchemaCoverage(subject).newest)
  return {
    message: `no release up to ${newest} has "${name}"${context}; the nearest real name is "${nearest.name}"`,
    mayBeNew: nearest.distance > MAX_TYPO_DISTANCE,
  }
}

/** Returns the number of insertions and deletions that turn `a` into `b`, or Infinity if it exceeds `limit`. */
function computeEditDistance(a: string, b: string, limit: number): number {
  const changes = diffChars(a, b, { maxEditLength: limit })
  return changes?.reduce((sum, change) => sum + (change.added || change.removed ? change.count : 0), 0) ?? Infinity
}
