import { LineCounter, parseDocument, type YAMLError } from 'yaml'
import type { z } from 'zod'
import { UserError } from '../../errors.ts'
import { readDataTextFile } from '../../workspace/files/text-file.ts'
import { LIMITS } from '../../workspace/limits.ts'
import { findYamlKeyOffset } from '../../yaml-offset.ts'

export interface MatrixProblem {
  file: string
  line?: number
  message: string
}

export type YamlKeyPath = readonly PropertyKey[]

export interface ParsedYamlFile<Content> {
  /** Absent when there are problems. */
  content?: Content
  problems: MatrixProblem[]
  createProblem(keys: YamlKeyPath, message: string): MatrixProblem
}

export function readYamlFile<Content>(file: string, schema: z.ZodType<Content>): ParsedYamlFile<Content> {
  const lineCounter = new LineCounter()
  const text = readDataTextFile(file, LIMITS.matrixBytes).replace(/^\uFEFF/, '')
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false })
  const createProblemAtOffset = (offset: number, message: string): MatrixProblem => ({
    file,
    line: lineCounter.linePos(offset).line,
    message,
  })
  const createProblem = (keys: YamlKeyPath, message: string): MatrixProblem =>
    createProblemAtOffset(findYamlKeyOffset(document.contents, keys), message)

  // Later syntax errors mostly follow from the first.
  const syntaxError = document.errors[0] ?? document.warnings[0]
  if (syntaxError)
    return {
      problems: [createProblemAtOffset(syntaxError.pos[0], describeSyntaxError(syntaxError))],
      createProblem,
    }

  let data: unknown
  try {
    data = document.toJS()
    // An alias inside its own anchor makes a cycle, on which `JSON.stringify` throws.
    JSON.stringify(data)
  } catch (error) {
    return {
      problems: [createProblemAtOffset(0, `bad YAML alias: ${(error as Error).message.split('\n')[0]}`)],
      createProblem,
    }
  }
  const result = schema.safeParse(data ?? {}, { reportInput: true })
  const problems = (result.error?.issues ?? []).flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => createProblem([...issue.path, key], `unknown key "${key}"`))
      : [createProblem(issue.path, describeIssue(issue))],
  )
  return {
    content: result.data,
    problems: problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    createProblem,
  }
}

export function throwOnMatrixProblems(problems: MatrixProblem[]): void {
  const [firstProblem] = problems
  if (!firstProblem) return
  const nextStep =
    problems.length > 1
      ? `Correct it, and list the other problems (${problems.length - 1}) with "aks-upgrade matrix check".`
      : 'Correct it. docs/matrix-format.md describes the format.'
  throw new UserError(`Malformed matrix: ${firstProblem.message}`, nextStep, {
    file: firstProblem.file,
    line: firstProblem.line,
  })
}

function describeSyntaxError(error: YAMLError): string {
  return error.code === 'TAG_RESOLVE_FAILED'
    ? 'YAML reads a leading "!" as a tag; put the expression in quotes'
    : `not valid YAML: ${error.message}`
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const key = issue.path.findLast((step) => typeof step === 'string')
  if (key === undefined) return 'the file must be a mapping of keys to values'
  if (issue.code !== 'custom' && issue.input === undefined) return `"${key}" is missing`
  return `"${key}": ${issue.message.replace(/^Invalid (input|option): /, '')}`
}
