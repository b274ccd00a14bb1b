import type { Block, Body, HclAttribute, SourceFile, Span } from '../../hcl/syntax.ts'
import { findLineStart } from './indent.ts'

/** The source spans around one argument or block. */
export interface ItemLayout {
  /** Blank lines, and comments separated from the item by a blank line. These do not move with the item. */
  detached: Span
  /** From the comments directly above the item to the item's start. */
  attached: Span
  /** From the item's end through its trailing comment and line ending. */
  trailing: Span
}

export interface BodyLayout {
  isOneLine: boolean
  /** The rest of the line with the opening brace. */
  opening: Span
  itemLayouts: Map<HclAttribute | Block, ItemLayout>
  /** The complete lines after the last item. */
  tail: Span
}

function findRestOfLine({ text, comments }: SourceFile, start: number): Span {
  let end = start
  for (;;) {
    while (text[end] === ' ' || text[end] === '\t' || text[end] === '\r') end++
    const comment = '#/'.includes(text[end] ?? ' ') && comments.find((candidate) => candidate.start === end)
    if (!comment) return { start, end: text[end] === '\n' ? end + 1 : end }
    end = comment.end
  }
}

function findLastBlankLineEnd({ text, comments }: SourceFile, { start, end }: Span): number {
  const blanks = [...text.slice(start, end).matchAll(/(?<=^|\n)[ \t\r]*\n/g)]
  const ends = blanks.map((blank) => start + blank.index + blank[0].length)
  return ends.findLast((offset) => !comments.some((comment) => comment.start < offset && offset < comment.end)) ?? start
}

const layoutCache = new WeakMap<Body, BodyLayout>()

export function getBodyLayout(file: SourceFile, body: Body): BodyLayout {
  let result = layoutCache.get(body)
  if (result) return result
  const opening = findRestOfLine(file, body.start)
  const itemLayouts = new Map<HclAttribute | Block, ItemLayout>()
  let cursor = opening.end
  for (const node of [...body.attributes, ...body.blocks].sort((a, b) => a.start - b.start)) {
    const splitOffset = findLastBlankLineEnd(file, { start: cursor, end: node.start })
    const trailing = findRestOfLine(file, node.end)
    itemLayouts.set(node, {
      detached: { start: cursor, end: splitOffset },
      attached: { start: splitOffset, end: node.start },
      trailing,
    })
    cursor = trailing.end
  }
  const tail = { start: cursor, end: Math.max(cursor, findLineStart(file.text, body.end)) }
  result = { isOneLine: file.text[opening.end - 1] !== '\n', opening, itemLayouts, tail }
  layoutCache.set(body, result)
  return result
}
