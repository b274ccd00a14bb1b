import { hash } from 'node:crypto'
import { DatabaseSync } from 'node:sqlite'
import { fileURLToPath } from 'node:url'
import { Language, Parser, type TreeCursor } from 'web-tree-sitter'

/** A node of tree-sitter-go's syntax tree, without comments and punctuation. */
export interface GoNode {
  kind: string
  /** The role of the node in its parent. */
  field?: string
  /** Set on leaves and string literals. */
  text?: string
  children?: GoNode[]
  /** Cached by `listFieldNames`. */
  names?: string[]
}

/** Returns the syntax tree of one top-level declaration, or undefined if it has a syntax error. */
export type GoParser = (text: string) => GoNode | undefined

export function findField(node: GoNode, field: string): GoNode | undefined {
  return node.children?.find((child) => child.field === field)
}

export function getField(node: GoNode, field: string): GoNode {
  return findField(node, field)!
}

export function listChildren(node: GoNode | undefined): GoNode[] {
  return node?.children ?? []
}

export function listFieldNames(node: GoNode): string[] {
  return (node.names ??= listChildren(node).flatMap(({ field, text }) => (field === 'name' ? [text!] : [])))
}

function lowerNode(cursor: TreeCursor, kinds: string[], text: string, kind: string, field?: string): GoNode {
  if (kind.endsWith('string_literal') || !cursor.gotoFirstChild())
    return { kind, field, text: text.slice(cursor.startIndex, cursor.endIndex) }
  const children: GoNode[] = []
  do {
    const childKind = kinds[cursor.nodeTypeId]
    if (childKind) children.push(lowerNode(cursor, kinds, text, childKind, cursor.currentFieldName ?? undefined))
    else if (OPERATOR_PARENT.test(kind) && cursor.currentFieldName === 'operator')
      children.push({ kind: 'operator', field: 'operator', text: cursor.nodeType })
  } while (cursor.gotoNextSibling())
  cursor.gotoParent()
  return { kind, field, children }
}

const OPERATOR_PARENT = /^(unary_expression|binary_expression|assignment_statement)$/

/** Creates a parser that keeps each tree in the SQLite file `cacheFile`, by the hash of its text. */
export async function createGoParser(cacheFile = ':memory:'): Promise<GoParser> {
  await Parser.init()
  const language = await Language.load(fileURLToPath(import.meta.resolve('tree-sitter-go/tree-sitter-go.wasm')))
  const parser = new Parser().setLanguage(language)
  const kinds = Array.from({ length: language.nodeTypeCount }, (_, id) =>
    language.nodeTypeIsNamed(id) && language.nodeTypeForId(id) !== 'comment' ? language.nodeTypeForId(id)! : '',
  )
  const cache = new DatabaseSync(cacheFile, { timeout: 60_000 })
  cache.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF')
  cache.exec('CREATE TABLE IF NOT EXISTS trees (hash TEXT PRIMARY KEY, tree TEXT)')
  const selectTree = cache.prepare('SELECT tree FROM trees WHERE hash = ?')
  const insertTree = cache.prepare('INSERT OR IGNORE INTO trees VALUES (?, ?)')

  return (text) => {
    const key = hash('sha1', text, 'base64')
    const row = selectTree.get(key)
    if (row) return JSON.parse(row.tree as string) ?? undefined
    const tree = parser.parse(text)!
    const cursor = tree.walk()
    const node = tree.rootNode.hasError ? undefined : lowerNode(cursor, kinds, text, 'source_file').children?.[0]
    cursor.delete()
    tree.delete()
    insertTree.run(key, JSON.stringify(node ?? null))
    return node
  }
}
