// Fingerprints what a function reads from the file system, since a change there leaves the expression as it is.
import { hash } from 'node:crypto'
import { globSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { evaluateExpression } from '../hcl/evaluator/evaluate.ts'
import type { Value } from '../hcl/evaluator/value.ts'
import { removeDuplicates } from '../lists.ts'
import { FILE_FUNCTION_PATTERN, readDataFile } from '../workspace/files/data-file.ts'
import type { Resource } from '../workspace/model.ts'
import { getMergedAttribute } from '../workspace/modules/module-queries.ts'
import { relativizeRepositoryPaths } from '../workspace/terragrunt/definitions.ts'
import type { StringSegment } from './concatenation.ts'
import type { ExpressionContext } from './expression-parts.ts'
import { hashParts } from './hash-parts.ts'

const FILE_ARGUMENTS_BY_DATA_TYPE = new Map(
  Object.entries({ local_file: 'filename', local_sensitive_file: 'filename', external: 'program' }),
)

export function readsFileSystem(functionName: string): boolean {
  return ['fileset', 'abspath', 'sops_decrypt_file'].includes(functionName) || FILE_FUNCTION_PATTERN.test(functionName)
}

function convertToGlob(segments: StringSegment[]): string {
  return segments
    .map((segment) => (typeof segment === 'string' ? segment : '\0'))
    .join('')
    .replace(/\0+/g, '*')
}

/** Lists the path and content hash of each file that `glob` matches. */
function hashMatchingFiles(directory: string, glob: string): string[][] {
  return globSync(glob, { cwd: directory })
    .sort()
    .flatMap((path) => {
      const content = readDataFile(directory, path)
      return content ? [[path, hash('sha256', content)]] : []
    })
}

/** Lists the path and content hash of each file that the text of `template` may read with a function. */
function hashTemplateInputs(rootDirectory: string, template: string): string[][] {
  return [...template.matchAll(/\b(\w+)\(\s*"([^"\n]*)"/g)]
    .filter(([, functionName]) => FILE_FUNCTION_PATTERN.test(functionName!))
    .map(([, , path]) => path!.replace(/^\$\{[^}]*\}\//, '**/').replace(/\$\{[^}]*\}/g, '*'))
    .flatMap((glob) => (/\w/.test(glob) ? hashMatchingFiles(rootDirectory, glob) : []))
}

/** The fingerprint of `path`, the first argument of `functionName`. `pattern` is the second argument of `fileset`. */
export function fingerprintPath(
  functionName: string,
  rootDirectory: string,
  path: StringSegment[],
  pattern: StringSegment[],
): string {
  const glob = convertToGlob(path)
  const isKnown = path.every((segment) => typeof segment === 'string')
  // The rest of the path differs between the working tree and the checkout of the ref.
  if (functionName === 'abspath') return hashParts(path, isKnown && basename(resolve(rootDirectory, glob)))
  if (functionName === 'fileset') {
    const matches = isKnown
      ? hashMatchingFiles(resolve(rootDirectory, glob), convertToGlob(pattern))
      : hashMatchingFiles(rootDirectory, `${glob}/${convertToGlob(pattern)}`)
    return hashParts(isKnown || path, matches)
  }
  // A wholly unknown path, such as that of an SSH key, is no evidence that a file of the root is read.
  if (!isKnown) return hashParts(path, /\w/.test(glob) && hashMatchingFiles(rootDirectory, glob))
  const content = readDataFile(rootDirectory, glob)
  if (!content) return hashParts(path)
  const nestedFiles = functionName === 'templatefile' ? hashTemplateInputs(rootDirectory, String(content)) : []
  return hashParts(hash('sha256', content), nestedFiles)
}

/** Terragrunt's functions return absolute paths, which differ between the working tree and the checkout of a ref. */
export function relativizeText(text: string, { terragruntConfig }: ExpressionContext): string {
  return terragruntConfig ? relativizeRepositoryPaths(text, terragruntConfig.context.directory) : text
}

/** The fingerprint of a wholly known `value`. */
export function fingerprintValue(value: Value, context: ExpressionContext): string {
  if (!context.terragruntConfig) return hashParts(value)
  const text = JSON.stringify(value, (_key, part) => (typeof part === 'string' ? relativizeText(part, context) : part))
  return hashParts(JSON.parse(text))
}

/** The directories that a relative path may start from. In Terragrunt that depends on the function. */
export function listBaseDirectories({ terragruntConfig, moduleInstance }: ExpressionContext): string[] {
  if (!terragruntConfig) return [moduleInstance.expansionContext.rootDirectory]
  return removeDuplicates([terragruntConfig.context.directory, dirname(terragruntConfig.path)])
}

/** The content hash of each file that the data source `resource` reads or runs. */
export function hashDataSourceFiles(resource: Resource, { scope, moduleInstance }: ExpressionContext): string[] {
  const argumentName = FILE_ARGUMENTS_BY_DATA_TYPE.get(resource.type)
  const expression = argumentName && getMergedAttribute(resource, argumentName)?.attribute.value
  return (expression ? [evaluateExpression(expression, scope)].flat() : []).flatMap((path) => {
    const content = typeof path === 'string' && readDataFile(moduleInstance.expansionContext.rootDirectory, path)
    return content ? hash('sha256', content) : []
  })
}
