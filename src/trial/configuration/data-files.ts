import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { type Scope, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { walkBody, walkExpression } from '../../hcl/walk.ts'
import { readDataFile, resolveDataFilePath } from '../../workspace/files/data-file.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Environment, Module, Root } from '../../workspace/model.ts'
import { listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { listEditedTemplates } from './edited-templates.ts'
import { PATH_FUNCTION_PATTERN } from './expression.ts'

const FILE_FUNCTION_CALL = /\b(template)?file\w*\s*\(/

/** The files that a configuration reads with `file`, `templatefile` and related functions. */
export interface DataFiles {
  /** The absolute paths that could be evaluated. */
  paths: string[]
  /** Null for a missing file. */
  contents: (Buffer | null)[]
  /** False if a path cannot be evaluated, so that a change to that file would not be detected. */
  isComplete: boolean
}

function listFileCalls({ files }: Module): { name: string; path: Expression }[] {
  const fileCalls: { name: string; path: Expression }[] = []
  for (const { body } of files.filter(({ text }) => FILE_FUNCTION_CALL.test(text))) {
    walkBody(body, ({ value }) =>
      walkExpression(value, (expression) => {
        if (
          expression.kind === 'call' &&
          PATH_FUNCTION_PATTERN.test(expression.name) &&
          expression.name !== 'abspath' &&
          expression.args[0]
        ) {
          fileCalls.push({ name: expression.name, path: expression.args[0] })
        }
      }),
    )
  }
  return fileCalls
}

export function readDataFiles(root: Root, environment: Environment): DataFiles {
  const dataFiles: DataFiles = {
    paths: [],
    contents: listEditedTemplates(root).map(({ text }) => Buffer.from(text)),
    isComplete: true,
  }
  for (const node of listModuleNodes(root.tree)) {
    const fileCalls = listFileCalls(node.module)
    if (fileCalls.length === 0) continue
    const scopes: Scope[] = listResourceInstances(root, environment)
      .filter((instance) => instance.node === node)
      .map(({ scope }) => scope)
    if (scopes.length === 0) dataFiles.isComplete = false
    for (const { name, path } of fileCalls) {
      const values = new Set<Value>(scopes.map((scope) => evaluateExpression(path, scope)))
      for (const value of values) {
        // A path from an unset variable is a placeholder, and so is the file's content.
        if (value === null || (value instanceof Unknown && value.causes.every(({ kind }) => kind === 'variable')))
          continue
        const isPath = typeof value === 'string' && name !== 'fileset'
        if (isPath) dataFiles.paths.push(resolveDataFilePath(root.tree.module.directory, value))
        const content = isPath ? (value === '' ? null : readDataFile(root.tree.module.directory, value)) : undefined
        if (content === undefined || (name === 'templatefile' && FILE_FUNCTION_CALL.test(String(content))))
          dataFiles.isComplete = false
        else dataFiles.contents.push(content)
      }
    }
  }
  return dataFiles
}
