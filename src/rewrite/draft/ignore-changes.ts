import { parseExpression } from '../../hcl/parser/parse.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression, TextEdit } from '../../hcl/syntax.ts'
import { hasArrayPrefix, removeDuplicates } from '../../lists.ts'
import { createTextExpression, type DraftExpression } from './expression.ts'
import { createDraftArgument, createDraftBlock, type DraftArgument, type DraftBlock, withItemChanges } from './items.ts'
import { addDraftItem, type ArgumentPath, findBlocksByName, findItemsAtPath, mapItemsByName } from './tree.ts'

const IGNORE_CHANGES = ['lifecycle', 'ignore_changes']

export interface IgnoreChangesMember {
  /** The attribute names, without indexes. Empty for `all`. */
  path: ArgumentPath
  /** The attribute names and indexes. */
  steps: (string | number)[]
  node: Expression
}

interface IgnoreChangesList {
  /** Its spans are offsets into the list's text. */
  syntax: Expression
  members: IgnoreChangesMember[]
}

const listsByText = new Map<string, IgnoreChangesList>()

function parseList(text: string): IgnoreChangesList {
  const syntax = parseExpression(text)
  if (syntax.kind !== 'tuple') return { syntax, members: [{ path: [], steps: [], node: syntax }] }
  const members = syntax.items.flatMap((node) => {
    const steps = parseStaticTraversal(node)
    return steps ? [{ path: steps.filter((step) => typeof step === 'string'), steps, node }] : []
  })
  return { syntax, members }
}

function getParsedList({ text }: DraftExpression): IgnoreChangesList {
  return listsByText.getOrInsertComputed(text, parseList)
}

export function parseIgnoreChanges(expression: DraftExpression): IgnoreChangesMember[] {
  return getParsedList(expression).members
}

/** Returns the effective `ignore_changes` argument: that of the last override that sets one. */
export function findIgnoreChangesArgument(body: DraftBlock): DraftArgument | undefined {
  return findItemsAtPath(body, IGNORE_CHANGES).findLast((item) => item.kind === 'argument')
}

/** Lists the members of the effective `ignore_changes` argument. */
export function listIgnoreChangesMembers(body: DraftBlock): IgnoreChangesMember[] {
  const argument = findIgnoreChangesArgument(body)
  return argument ? parseIgnoreChanges(argument.value) : []
}

export function isPathIgnored(body: DraftBlock, path: ArgumentPath): boolean {
  return listIgnoreChangesMembers(body).some((ignoredMember) => hasArrayPrefix(path, ignoredMember.path))
}

function formatTraversal(steps: (string | number)[], isQuoted: boolean): string {
  const text = steps
    .map((step) =>
      typeof step === 'number' ? `[${step}]` : /^[\w-]+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
    )
    .join('')
    .slice(1)
  return isQuoted ? JSON.stringify(text) : text
}

/** Converts `path` to `ignore_changes` steps, inserting the index of each parent block from `positions`. */
export function toTraversalSteps(path: ArgumentPath, positions: number[] = []): (string | number)[] {
  return path.flatMap((name, index) => (index === 0 ? [name] : [positions[index - 1] ?? 0, name]))
}

function withMember(list: DraftExpression, member: string): DraftExpression {
  const { text } = list
  const { syntax } = getParsedList(list)
  const last = syntax.kind === 'tuple' ? syntax.items.at(-1) : undefined
  const closingLine = text.lastIndexOf('\n') + 1
  if (closingLine === 0 || (last && last.end > closingLine)) {
    const offset = last?.end ?? text.length - 1
    return createTextExpression(
      applyTextEdits(text, [{ start: offset, end: offset, text: last ? `, ${member}` : member }]),
    )
  }
  const indent = /\n([ \t]*)[^\s\]]/.exec(text)?.[1] ?? '  '
  const edits = [{ start: closingLine, end: closingLine, text: `${indent}${member},\n` }]
  if (last && !/^\s*,/.test(text.slice(last.end))) edits.push({ start: last.end, end: last.end, text: ',' })
  return createTextExpression(applyTextEdits(text, edits))
}

/** Returns an edit that deletes a list member and its comma, and its line if that becomes empty. */
function createMemberDeletion(text: string, { start, end }: Expression): TextEdit {
  const prefixMatch = /(^|,|\n)[ \t]*$/.exec(text.slice(0, start))
  const suffixMatch = /^[ \t]*(,[ \t]*)?(\n)?/.exec(text.slice(end))!
  if (prefixMatch?.[1] === '\n' && suffixMatch[2])
    return { start: prefixMatch.index + 1, end: end + suffixMatch[0].length, text: '' }
  if (prefixMatch?.[1] === ',' && !suffixMatch[1]) return { start: prefixMatch.index, end, text: '' }
  return { start, end: end + suffixMatch[0].replace('\n', '').length, text: '' }
}

function updateIgnoreChanges(body: DraftBlock, updateArgument: (argument: DraftArgument) => DraftArgument): DraftBlock {
  return mapItemsByName(body, 'lifecycle', (lifecycle) =>
    lifecycle.kind === 'block'
      ? mapItemsByName(lifecycle, 'ignore_changes', (item) => (item.kind === 'argument' ? updateArgument(item) : item))
      : lifecycle,
  )
}

/** Adds `steps` to `ignore_changes`, unless a member already covers them. JSON syntax needs the member quoted. */
export function addIgnoredPath(
  body: DraftBlock,
  steps: (string | number)[],
  isJson: boolean,
  note?: string,
): DraftBlock {
  const existing = findIgnoreChangesArgument(body)
  const isCovering = (ignoredMember: IgnoreChangesMember): boolean =>
    ignoredMember.steps.every((step, index) => step === steps[index])
  if (existing && parseIgnoreChanges(existing.value).some(isCovering)) return body
  if (!existing) {
    const bodyWithLifecycle =
      findBlocksByName(body, 'lifecycle').length > 0 ? body : addDraftItem(body, createDraftBlock('lifecycle'))
    const firstLifecycle = findBlocksByName(bodyWithLifecycle, 'lifecycle')[0]!
    const list = createDraftArgument('ignore_changes', createTextExpression('[]'))
    body = mapItemsByName(bodyWithLifecycle, 'lifecycle', (item) =>
      item === firstLifecycle ? addDraftItem(firstLifecycle, list) : item,
    )
  }
  const effectiveArgument = findIgnoreChangesArgument(body)
  return updateIgnoreChanges(body, (argument) => {
    if (argument !== effectiveArgument) return argument
    const member = formatTraversal(steps, argument.origin ? argument.origin.file.syntax === 'json' : isJson)
    const notes = note ? removeDuplicates([...(argument.notes ?? []), note]) : argument.notes
    return withItemChanges(argument, { value: withMember(argument.value, member), notes })
  })
}

/** Redirects the `ignore_changes` members at or below `from` to `to`, or deletes them if `to` is undefined. */
export function redirectIgnoredPaths(
  body: DraftBlock,
  from: ArgumentPath,
  to: ArgumentPath | undefined,
  keepsSuffix = true,
): DraftBlock {
  return updateIgnoreChanges(body, (argument) => {
    let list = argument.value
    for (let index = parseIgnoreChanges(list).length - 1; index >= 0; index--) {
      const { path, steps, node } = parseIgnoreChanges(list)[index]!
      if (!hasArrayPrefix(path, from)) continue
      const suffixSteps = steps.slice(steps.indexOf(from.at(-1)!, from.length - 1) + 1)
      const isRename = to?.length === from.length && hasArrayPrefix(to, from.slice(0, -1))
      const prefixSteps = isRename
        ? [...steps.slice(0, steps.length - suffixSteps.length - 1), to.at(-1)!]
        : to && toTraversalSteps(to)
      const isDuplicate =
        to &&
        parseIgnoreChanges(list).some(
          (otherMember) => otherMember.node !== node && hasArrayPrefix(to, otherMember.path),
        )
      const edit =
        prefixSteps && !isDuplicate
          ? {
              start: node.start,
              end: node.end,
              text: formatTraversal([...prefixSteps, ...(keepsSuffix ? suffixSteps : [])], node.kind === 'literal'),
            }
          : createMemberDeletion(list.text, node)
      const text = applyTextEdits(list.text, [edit])
      if (text !== list.text) list = createTextExpression(text)
    }
    return list === argument.value ? argument : withItemChanges(argument, { value: list })
  })
}
