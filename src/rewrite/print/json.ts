import { parseTree } from 'jsonc-parser'
import { printAsJsonSyntax } from '../../hcl/printer/print.ts'
import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { SourceFile, Span } from '../../hcl/syntax.ts'
import { removeDuplicates } from '../../lists.ts'
import type { DraftArgument, DraftBlock, DraftItem } from '../draft/items.ts'
import { getLineIndent, reindentText } from './indent.ts'
import { type SourceBody, toPrintableBlock } from './printable-block.ts'

/** Prints a draft in JSON syntax. Unedited properties are copied from the source. */
export class JsonPrinter {
  private readonly file: SourceFile
  private readonly lineEnd: string
  private readonly indentUnit: string

  constructor(file: SourceFile) {
    this.file = file
    this.indentUnit = /\n([ \t]+)"/.exec(file.text)?.[1] ?? ''
    this.lineEnd = file.text.trim().includes('\n') ? detectLineEnding(file.text) : ''
  }

  /** Prints the text between the braces of an object whose first line has `indent`. */
  printBody(items: DraftItem[], source: SourceBody | undefined, indent: string): string {
    const innerIndent = indent + this.indentUnit
    const properties = source?.file === this.file ? this.copyComments(source.body, innerIndent) : []
    const blocks = items.filter((item) => item.kind === 'block')
    const getPropertyName = (block: DraftBlock): string => (block.dynamic ? 'dynamic' : block.name)
    for (const item of items) {
      if (item.kind === 'argument') properties.push(this.printArgument(item, innerIndent))
      if (item.kind !== 'block') continue
      const group = blocks.filter((block) => getPropertyName(block) === getPropertyName(item))
      if (group[0] === item) properties.push(this.printBlockProperty(getPropertyName(item), group, innerIndent))
    }
    return this.printMembers(properties, indent)
  }

  private printMembers(members: string[], indent: string): string {
    const lineBreak = this.lineEnd + indent
    return members.length === 0
      ? ''
      : members.map((member) => lineBreak + this.indentUnit + member).join(',') + lineBreak
  }

  private copySource({ start, end }: Span, indent: string): string {
    return reindentText(this.file.text.slice(start, end), getLineIndent(this.file.text, start), indent)
  }

  /** Copies the `//` properties, which are comments and are absent from the syntax tree. */
  private copyComments({ start, end }: Span, indent: string): string[] {
    const properties = parseTree(this.file.text.slice(start - 1, end + 1))?.children ?? []
    return properties
      .filter((property) => property.children?.[0]?.value === '//')
      .map(({ offset, length }) =>
        this.copySource({ start: start - 1 + offset, end: start - 1 + offset + length }, indent),
      )
  }

  private printArgument({ name, value, originalValue, origin, isEdited }: DraftArgument, indent: string): string {
    const node = origin?.file === this.file ? origin.node : undefined
    if (node && !isEdited) return this.copySource(node, indent)
    if (!node || value !== originalValue) return `"${name}": ${printAsJsonSyntax(value.text)}`
    return this.copySource(node, indent).replace(/^"[^"]*"/, `"${name}"`)
  }

  private printBlockProperty(name: string, group: DraftBlock[], indent: string): string {
    const { origin } = group[0]!
    const siblings = origin?.parent.blocks.filter((block) => block.type === name) ?? []
    const isUntouched =
      siblings.length === group.length &&
      group.every((block, index) => !block.isEdited && block.origin?.node === siblings[index])
    if (isUntouched && origin?.file === this.file && origin.node.property)
      return this.copySource(origin.node.property, indent)
    if (name !== 'dynamic') return `"${name}": ${this.printObjects(group, indent)}`
    const labels = removeDuplicates(group.map((block) => block.name)).map((label) => {
      const labelled = group.filter((block) => block.name === label)
      return `"${label}": ${this.printObjects(labelled, indent + this.indentUnit)}`
    })
    return `"dynamic": {${this.printMembers(labels, indent)}}`
  }

  private printObjects(group: DraftBlock[], indent: string): string {
    const printObject = (block: DraftBlock, objectIndent: string): string => {
      const { items, source } = toPrintableBlock(block)
      return `{${this.printBody(items, source, objectIndent)}}`
    }
    const start = group[0]!.origin?.node.start
    const wasList = start !== undefined && /\[\s*$/.test(this.file.text.slice(Math.max(0, start - 200), start))
    if (group.length === 1 && !wasList) return printObject(group[0]!, indent)
    return `[${this.printMembers(
      group.map((block) => printObject(block, indent + this.indentUnit)),
      indent,
    )}]`
  }
}
