import { dirname, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { parseEmbeddedHcl } from '../../hcl/parser/parse.ts'
import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import type { CatalogProvider } from '../../providers.ts'
import type { Gap } from '../../verdict/gap.ts'
import { isConfigurationFile } from '../files/file-names.ts'
import { resolveRealPath } from '../files/paths.ts'
import type { SourceLoader } from '../files/source-loader.ts'
import type { ConstraintFinder } from '../modules/pins.ts'
import { catchUserError, convertErrorToGap, createSourceError } from '../user-errors.ts'
import type { TerragruntConfig } from './config.ts'
import type { TerragruntBlock } from './merge-blocks.ts'

const UNREADABLE_CONTENTS_HINT =
  'Write its contents as a heredoc with interpolations only inside strings, or as file("…").'

/** Terragrunt turns `$${` into an interpolation, where the embedded file would show plain text. */
function hasEscapedCode({ text, body }: SourceFile): boolean {
  return body.blocks.some(
    ({ type, start, end }) => type !== 'provider' && type !== 'terraform' && text.slice(start, end).includes('$${'),
  )
}

/**
 * Parses the heredoc or `file()` target of `contents`, with spans in the user's source text so that it can be edited.
 */
function parseGeneratedContents(
  config: TerragruntConfig,
  contents: Expression,
  sources: SourceLoader,
): SourceFile | undefined {
  const { file } = config
  if (contents.kind === 'call' && contents.name === 'file' && contents.args[0]) {
    const pathArgument = evaluateExpression(contents.args[0], config)
    const path =
      typeof pathArgument === 'string' &&
      resolveRealPath(sources.mounts.resolveOriginalPath(resolve(dirname(config.path), pathArgument)))
    return path ? sources.loadFile(path) : undefined
  }
  const text = file.text.slice(contents.start, contents.end).trimEnd()
  if (!text.startsWith('<<')) return undefined
  const span = { start: contents.start + text.indexOf('\n') + 1, end: contents.start + text.lastIndexOf('\n') + 1 }
  const embedded = catchUserError(() => parseEmbeddedHcl(file, span))
  return embedded instanceof UserError || hasEscapedCode(embedded) ? undefined : embedded
}

/** Returns whether `contents` cannot affect `provider`, as in a template for a backend or another provider. */
function isIrrelevant(config: TerragruntConfig, contents: Expression, provider: CatalogProvider): boolean {
  const value = evaluateExpression(contents, config)
  const sourceText = config.file.text.slice(contents.start, contents.end)
  const text = typeof value === 'string' ? value : /^(<<|")/.test(sourceText) ? sourceText : undefined
  const relevantText = new RegExp(String.raw`(?<!backend\s+")${provider.name}|\b(module|locals|variable)\b`)
  return text !== undefined && !relevantText.test(text)
}

/** The enabled `generate` blocks of `configs`, parents first. A block replaces an earlier one with the same label. */
export function listGenerateBlocks(configs: TerragruntConfig[]): TerragruntBlock[] {
  const blocks = new Map<string | undefined, TerragruntBlock>()
  for (const config of configs)
    for (const block of config.listBlocks('generate')) blocks.set(block.labels[0], { config, block })
  return [...blocks.values()].filter(({ config, block }) => config.evaluateArgument(block.body, 'disable') !== true)
}

/**
 * Adds the files of the `generate` blocks in `configs` (parents first) to `files`. Returns a gap for each unreadable
 * one.
 */
export function addGeneratedFiles(
  configs: TerragruntConfig[],
  files: Map<string, SourceFile>,
  sources: SourceLoader,
): Gap[] {
  const gaps: Gap[] = []
  for (const config of configs) {
    const attribute = findBodyAttribute(config.body, 'generate')
    if (attribute) {
      const message = 'Files that a generate attribute writes cannot be read.'
      gaps.push(convertErrorToGap(createSourceError(config.file, attribute, message, 'Write them as generate blocks.')))
    }
  }
  for (const { config, block } of listGenerateBlocks(configs)) {
    const name = config.evaluateArgument(block.body, 'path')
    const contents = findBodyAttribute(block.body, 'contents')?.value
    const addGap = (nextStep: string): number =>
      gaps.push(
        convertErrorToGap(
          createSourceError(config.file, block, 'The file that this generate block writes cannot be read.', nextStep),
        ),
      )
    if (!contents) continue
    if (typeof name !== 'string') addGap('Write its path out.')
    else if (
      isConfigurationFile(name) &&
      !(files.has(name) && config.evaluateArgument(block.body, 'if_exists') === 'skip')
    ) {
      const file = name.endsWith('.json') ? undefined : parseGeneratedContents(config, contents, sources)
      if (file) files.set(name, file)
      else if (!isIrrelevant(config, contents, sources.provider)) addGap(UNREADABLE_CONTENTS_HINT)
    }
  }
  return gaps
}

/**
 * Resolves `version = "${local.azurerm}"` in generated text to the only local in `configs` that has that string value.
 */
export function createConstraintFinder(configs: Map<string, TerragruntConfig>): ConstraintFinder {
  return ({ file, expression }) => {
    const containingConfig = [...configs.values()].find((config) => config.file.path === file.path)
    if (!containingConfig || expression.kind === 'literal') return undefined
    const text = evaluateExpression(expression, containingConfig)
    const matches = [...configs.values()].flatMap((config) =>
      config
        .listBlocks('locals')
        .flatMap(({ body }) => body.attributes)
        .filter(({ value }) => getLiteralString(value) === text)
        .map(({ value }) => ({ file: config.file, expression: value })),
    )
    return new Set(matches.map((match) => match.expression)).size === 1 ? matches[0] : undefined
  }
}
