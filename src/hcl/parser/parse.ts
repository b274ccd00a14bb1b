import { UserError } from '../../errors.ts'
import { getSpanLocation } from '../location.ts'
import type { Expression, JsonLabelCountResolver, SourceFile, Span } from '../syntax.ts'
import { parseJsonBody } from './json.ts'
import { parseBareTemplate, parseNativeBody, parseNativeExpression } from './native.ts'
import { HclSyntaxError, ParserLimitError } from './syntax-error.ts'

export function parseHclFile(path: string, text: string, jsonBlockLabels?: JsonLabelCountResolver): SourceFile {
  if (!path.endsWith('.json')) return parseEmbeddedHcl({ path, text }, { start: 0, end: text.length })
  const source = { text, hasTemplates: !path.endsWith('.tfvars.json'), blockLabels: jsonBlockLabels }
  return {
    path,
    text,
    syntax: 'json',
    body: translateSyntaxErrors({ path, text }, () => parseJsonBody(source)),
    comments: [],
  }
}

/** Parses the native syntax at `span` in `host`, such as a heredoc's content. Spans are offsets into `host.text`. */
export function parseEmbeddedHcl(host: Pick<SourceFile, 'path' | 'text'>, span: Span): SourceFile {
  const { path, text } = host
  return { path, text, syntax: 'native', ...translateSyntaxErrors(host, () => parseNativeBody(text, span)) }
}

/** Parses a file that `templatefile` reads. */
export function parseTemplateFile(path: string, text: string): SourceFile {
  const span = { start: 0, end: text.length }
  const value = translateSyntaxErrors({ path, text }, () => parseBareTemplate(text))
  const body = { ...span, attributes: [{ ...span, name: '', value }], blocks: [] }
  return { path, text, syntax: 'template', body, comments: [] }
}

export function parseExpression(text: string): Expression {
  return translateSyntaxErrors({ text }, () => parseNativeExpression(text))
}

function translateSyntaxErrors<Result>({ path, text }: { path?: string; text: string }, parse: () => Result): Result {
  try {
    return parse()
  } catch (error) {
    if (!(error instanceof HclSyntaxError)) throw error
    const isLimit = error instanceof ParserLimitError
    const { message: cause, offset } = error
    const message = isLimit ? `${cause}.` : `Syntax error: ${cause[0]!.toLowerCase()}${cause.slice(1)}.`
    if (path === undefined) throw new UserError(message, 'Write it as a Terraform expression.')
    const { file, line } = getSpanLocation({ path, text }, { start: offset, end: offset })
    const nextStep = isLimit
      ? 'Split it into smaller parts.'
      : 'Correct the file; `terraform validate` shows more detail.'
    throw new UserError(message, nextStep, { file, line })
  }
}
