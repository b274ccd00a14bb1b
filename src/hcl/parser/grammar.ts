import { readFileSync } from 'node:fs'
import { Language, Parser, type Tree, type TreeCursor } from 'web-tree-sitter'
import { resolvePackagePath } from '../../package-files.ts'
import { MAX_SYNTAX_TREE_DEPTH } from '../limits.ts'
import { createChainLimitError, HclSyntaxError } from './syntax-error.ts'
import type { TokenOutline } from './token-outline.ts'

/** A tree-sitter node, copied out of WASM memory. `from` and `to` are offsets into `TokenOutline.text`. */
export interface GrammarNode {
  /** The grammar's node type, or the character itself for a one-character node. */
  type: string
  from: number
  to: number
  children: readonly GrammarNode[]
}

const NO_CHILDREN: readonly GrammarNode[] = []

/** Files that differ only in names and values, as the roots of one repository often do, share an outline text. */
const nodesByOutlineText = new Map<string, readonly GrammarNode[]>()
const MAX_CACHED_OUTLINES = 500
const MAX_CACHED_OUTLINE_LENGTH = 4000

let initialization: Promise<void> | undefined
let parser: Parser
let typeNames: string[]

export function loadHclParser(): Promise<void> {
  return (initialization ??= initializeParser())
}

async function initializeParser(): Promise<void> {
  await Parser.init({ wasmBinary: readFileSync(resolvePackagePath('dist/web-tree-sitter.wasm')) })
  const language = await Language.load(readFileSync(resolvePackagePath('dist/tree-sitter-hcl.wasm')))
  typeNames = language.types
  parser = new Parser().setLanguage(language)
}

/** Returns the nodes of the top-level attributes and blocks of `outline`. */
export function parseTokenOutline(outline: TokenOutline): readonly GrammarNode[] {
  let nodes = nodesByOutlineText.get(outline.text)
  if (nodes) return nodes
  nodes = runGrammar(outline)
  if (outline.text.length <= MAX_CACHED_OUTLINE_LENGTH && nodesByOutlineText.size < MAX_CACHED_OUTLINES)
    nodesByOutlineText.set(outline.text, nodes)
  return nodes
}

function runGrammar(outline: TokenOutline): readonly GrammarNode[] {
  const tree = parseUpToError(outline.text)
  if (!tree) throw createInvalidSyntaxError(outline, Math.max(0, findErrorOffset(outline.text) - 1))
  const cursor = tree.walk()
  try {
    return cursor.gotoFirstChild() ? copyChildren(cursor, outline, 0) : NO_CHILDREN
  } finally {
    cursor.delete()
    tree.delete()
  }
}

/** Returns undefined at the first syntax error, because error recovery can take quadratic time. */
function parseUpToError(text: string): Tree | undefined {
  const tree = parser.parse(text, null, { progressCallback: ({ hasError }) => hasError })
  if (tree && !tree.rootNode.hasError) return tree
  tree?.delete()
  parser.reset()
  return undefined
}

/** Reads the offset of the first error from the parser's log, because an error node may start many lines earlier. */
function findErrorOffset(text: string): number {
  let lastStepMessage = ''
  let hasDetectedError = false
  parser.setLogger((message) => {
    hasDetectedError ||= message.startsWith('detect_error')
    if (!hasDetectedError && message.startsWith('process ')) lastStepMessage = message
  })
  parseUpToError(text)
  parser.setLogger(null)
  // The outline is one line, and its columns count UTF-16 bytes.
  return Number(/col:(\d+)/.exec(lastStepMessage)?.[1] ?? 0) / 2
}

function copyChildren(cursor: TreeCursor, outline: TokenOutline, depth: number): readonly GrammarNode[] {
  if (depth > MAX_SYNTAX_TREE_DEPTH) throw createChainLimitError(outline.tokens[cursor.startIndex]!.start)
  if (!cursor.gotoFirstChild()) return NO_CHILDREN
  const children: GrammarNode[] = []
  do {
    const from = cursor.startIndex
    const to = cursor.endIndex
    const type = to - from === 1 ? outline.text[from]! : typeNames[cursor.nodeTypeId]!
    // WASM calls are slow, and the children of `a` and `a=a` add nothing to their tokens.
    const hasOnlyTokens = to - from === 1 || (to - from === 3 && (type === 'attribute' || type === 'object_elem'))
    children.push({ type, from, to, children: hasOnlyTokens ? NO_CHILDREN : copyChildren(cursor, outline, depth + 1) })
  } while (cursor.gotoNextSibling())
  cursor.gotoParent()
  return children
}

export function createInvalidSyntaxError({ tokens }: TokenOutline, offset: number): HclSyntaxError {
  return new HclSyntaxError(
    'This is not a valid argument, block or expression',
    (tokens[offset] ?? tokens.at(-1)!).start,
  )
}
