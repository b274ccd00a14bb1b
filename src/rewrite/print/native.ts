import { isSpanWithin } from '../../hcl/location.ts'
import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { SourceFile, Span } from '../../hcl/syntax.ts'
import type {
  DeletedItem,
  DraftArgument,
  DraftBlock,
  DraftItem,
  ItemOrigin,
  UndeletedDraftItem,
} from '../draft/items.ts'
import { getBodyLayout, type ItemLayout } from './body-layout.ts'
import { detectIndentUnit, findLineStart, getLineIndent, reindentText } from './indent.ts'
import { type SourceBody, toPrintableBlock } from './printable-block.ts'

const LEADING_BLANK_LINE = /^[ \t\r]*\n/

function getItemLayout({ file, parent, node }: ItemOrigin): ItemLayout {
  return getBodyLayout(file, parent).itemLayouts.get(node)!
}

export function getSpanWithComments(origin: ItemOrigin): Span {
  const { attached, trailing } = getItemLayout(origin)
  return { start: attached.start, end: trailing.end }
}

function listLiveOrigins(items: DraftItem[]): ItemOrigin[] {
  return items.flatMap((item) =>
    item.kind === 'gone'
      ? []
      : [...(item.origin ? [item.origin] : []), ...(item.kind === 'block' ? listLiveOrigins(item.items) : [])],
  )
}

/** Prints a draft in native syntax. Unedited items are copied from the source, and every comment is kept. */
export class NativePrinter {
  private readonly file: SourceFile
  private readonly lineEnd: string
  private readonly indentUnit: string
  private readonly liveOrigins: ItemOrigin[]
  private readonly printedComments = new Set<Span>()

  constructor(file: SourceFile, items: DraftItem[]) {
    this.file = file
    this.lineEnd = detectLineEnding(file.text)
    this.indentUnit = detectIndentUnit(file)
    this.liveOrigins = listLiveOrigins(items).filter((origin) => origin.file === file)
  }

  /** Prints the text between the braces of a block whose first line has `indent`. */
  printBody(items: DraftItem[], source: SourceBody | undefined, indent: string): string {
    const layout = source?.file === this.file ? getBodyLayout(this.file, source.body) : undefined
    const keepsLines = layout && !layout.isOneLine
    const oldIndent = keepsLines ? getLineIndent(this.file.text, source!.body.start) : indent
    const copyLines = (span: Span): string => this.reindentLines(span, oldIndent, indent)
    const [firstNode] = keepsLines ? layout.itemLayouts.keys() : []
    const innerIndent = firstNode
      ? indent + getLineIndent(this.file.text, firstNode.start).slice(oldIndent.length)
      : indent + this.indentUnit

    let text = ''
    let needsBlankLine = false
    let previous: DraftItem | undefined
    const appendText = (fragment: string): void => {
      if (!fragment) return
      const endsBlank = /\n[ \t\r]*\n$/.test(text)
      if (previous?.kind === 'gone' && (!text || endsBlank)) fragment = fragment.replace(LEADING_BLANK_LINE, '')
      else if (needsBlankLine && text && !endsBlank && !LEADING_BLANK_LINE.test(fragment)) text += this.lineEnd
      text += fragment
      needsBlankLine = false
    }
    for (const item of items) {
      const itemLayout = keepsLines && item.origin?.parent === source!.body ? getItemLayout(item.origin) : undefined
      const detached = itemLayout ? copyLines(itemLayout.detached) : ''
      if (item.kind === 'gone') {
        if (detached.trim()) appendText(detached)
        else if (detached) needsBlankLine = true
        appendText(this.printOrphanedComments(item, innerIndent))
      } else if (itemLayout) {
        const itemIndent = indent + getLineIndent(this.file.text, item.origin!.node.start).slice(oldIndent.length)
        appendText(detached + this.printItem(item, itemIndent))
      } else {
        const precedingItem = items.slice(0, items.indexOf(item)).findLast((candidate) => candidate.kind !== 'gone')
        const followsComment = previous?.kind === 'gone' && /(^|\n)\s*(#|\/\/).*\r?\n$/.test(text)
        if (precedingItem && !followsComment) needsBlankLine ||= !this.canAdjoin(item, precedingItem)
        appendText(this.printItem(item, innerIndent))
        needsBlankLine = item.kind === 'block' || items[items.indexOf(item) + 1]?.kind === 'block'
      }
      previous = item
    }
    const opening = layout ? this.sliceSource(layout.opening) : ''
    if (keepsLines)
      return (
        opening +
        text +
        copyLines(layout.tail) +
        indent +
        this.sliceSource({ start: layout.tail.end, end: source!.body.end }).slice(oldIndent.length)
      )
    return text ? opening.trimEnd() + this.lineEnd + text + indent : opening.trimEnd()
  }

  /**
   * Whether `item` can follow `previous` without a blank line, which requires that aligning `=` changes no unedited
   * line.
   */
  private canAdjoin(item: UndeletedDraftItem, previous: UndeletedDraftItem): boolean {
    if (item.kind === 'block' || previous.kind === 'block' || item.notes) return false
    const width = previous.origin && this.sliceSource(previous.origin.node).indexOf('=') - 1
    return previous.isEdited || item.name.length <= width!
  }

  private sliceSource({ start, end }: Span): string {
    return this.file.text.slice(start, end)
  }

  private reindentLines(span: Span, from: string, to: string): string {
    return reindentText(`\n${this.sliceSource(span)}`, from, to).slice(1)
  }

  private printItem(item: UndeletedDraftItem, indent: string): string {
    const notes =
      item.kind === 'argument' ? (item.notes ?? []).map((note) => `${indent}# ${note}${this.lineEnd}`).join('') : ''
    const localOrigin = item.origin?.file === this.file ? item.origin : undefined
    const oldIndent = localOrigin ? getLineIndent(this.file.text, localOrigin.node.start) : ''
    const text =
      localOrigin && !item.isEdited
        ? reindentText(this.sliceSource(localOrigin.node), oldIndent, indent)
        : item.kind === 'block'
          ? this.block(item, indent)
          : this.printArgument(item, indent)
    if (!localOrigin) return notes + indent + text + this.lineEnd
    const { attached, trailing } = getItemLayout(localOrigin)
    const lineStart = Math.max(attached.start, findLineStart(this.file.text, attached.end))
    const comments = this.reindentLines({ start: attached.start, end: lineStart }, oldIndent, indent)
    const before = this.sliceSource({ start: lineStart, end: attached.end }).trimStart()
    const after = this.sliceSource(trailing)
    return comments + notes + indent + before + text + (after.endsWith('\n') ? after : after.trimEnd() + this.lineEnd)
  }

  private printArgument({ name, value, origin }: DraftArgument, indent: string): string {
    const node = origin?.file === this.file ? origin.node : undefined
    const equals = node ? this.sliceSource({ start: node.start + node.name.length, end: node.value.start }) : ' = '
    return name + equals + reindentText(value.text, '', indent).replaceAll('\n', this.lineEnd)
  }

  block(block: DraftBlock, indent: string): string {
    const { type, label, items, source } = toPrintableBlock(block)
    const node = block.origin?.file === this.file ? block.origin.node : undefined
    const header =
      node?.type === type && node.labels[0] === label
        ? this.sliceSource({ start: node.start, end: node.body.start })
        : `${type} ${label ? `"${label}" ` : ''}{`
    return `${header}${this.printBody(items, source, indent)}}`
  }

  /** Prints the comments of a deleted item, except those that moved with its children. */
  private printOrphanedComments({ origin, movedSpan }: DeletedItem, indent: string): string {
    if (origin?.file !== this.file) return ''
    const deletedSpan = getSpanWithComments(origin)
    const keptSpans = this.liveOrigins.map(getSpanWithComments).filter((span) => isSpanWithin(span, deletedSpan))
    if (movedSpan) keptSpans.push(movedSpan)
    const orphans = this.file.comments.filter(
      (comment) =>
        isSpanWithin(comment, deletedSpan) &&
        !this.printedComments.has(comment) &&
        !keptSpans.some((span) => isSpanWithin(comment, span)),
    )
    for (const comment of orphans) this.printedComments.add(comment)
    return orphans.map((comment) => indent + this.sliceSource(comment) + this.lineEnd).join('')
  }
}
