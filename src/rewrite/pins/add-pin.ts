import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { SourceFile } from '../../hcl/syntax.ts'
import type { CatalogProvider } from '../../providers.ts'
import { isOverrideFile } from '../../workspace/files/file-names.ts'
import type { AttributeAssignment, Module } from '../../workspace/model.ts'
import { listTopLevelBlocks } from '../../workspace/modules/module-queries.ts'
import { getRequiredProviders, getVersionExpression, isProviderLocalName } from '../../workspace/modules/pins.ts'
import { createInsertionEdit, createReplacementEdit, type FileEdit } from '../file-edit.ts'
import { appendToBlock, appendToObject, indentLines } from '../print/append.ts'
import { getLineIndent } from '../print/indent.ts'

/** Returns edits that add `constraint` to a `module` with none for its provider, creating only the missing blocks. */
export function createNewPinEdits(module: Module, constraint: string): FileEdit[] {
  const entries = getRequiredProviders(module)
  const entry = [...entries].find(([name]) => isProviderLocalName(module, name))?.[1]
  if (entry) return addVersion(entry, constraint)

  const { provider } = module
  const name = entries.has(provider.name) ? provider.address.replace('/', '-') : provider.name
  const files = module.files.filter((file) => !isOverrideFile(module.fileNames.get(file) ?? ''))
  const terraformBlocks = listTopLevelBlocks({ files }, 'terraform')
  for (const { file, block } of terraformBlocks) {
    const requiredProvidersBlock = block.body.blocks.find(({ type }) => type === 'required_providers')
    if (requiredProvidersBlock)
      return appendToBlock(file, requiredProvidersBlock, formatProviderEntry(file, name, provider, constraint))
  }
  const formatRequiredProviders = (file: SourceFile): string[] =>
    formatBlock(file, 'required_providers', formatProviderEntry(file, name, provider, constraint))
  if (terraformBlocks[0])
    return appendToBlock(
      terraformBlocks[0].file,
      terraformBlocks[0].block,
      formatRequiredProviders(terraformBlocks[0].file),
    )

  const file = listTopLevelBlocks({ files }, 'provider')[0]?.file ?? files[0] ?? module.files[0]
  if (!file) return []
  const lines = formatBlock(file, 'terraform', formatRequiredProviders(file))
  if (file.syntax === 'json') return appendToObject(file, file.body, lines)
  const start = findCodeStart(file)
  const indent = getLineIndent(file.text, file.body.blocks[0]?.start ?? start)
  return [createInsertionEdit(file, start, indentLines(file, lines, indent) + detectLineEnding(file.text).repeat(2))]
}

/** Returns edits that make the Terragrunt `unitFile` generate an override with `constraint` for its fetched source. */
export function createGeneratedPinEdits(
  unitFile: SourceFile,
  provider: CatalogProvider,
  constraint: string,
): FileEdit[] {
  if (unitFile.syntax === 'json') return []
  const requirement = formatBlock(
    unitFile,
    'required_providers',
    formatProviderEntry(unitFile, provider.name, provider, constraint),
  )
  const lines = [
    '',
    `generate "${provider.name}_version" {`,
    `  path      = "${provider.name}_version_override.tf"`,
    '  if_exists = "overwrite_terragrunt"',
    '  contents  = <<EOT',
    ...formatBlock(unitFile, 'terraform', requirement),
    'EOT',
    '}',
    '',
  ]
  const { text } = unitFile
  const separator = text.endsWith('\n') ? [] : ['']
  return [createInsertionEdit(unitFile, text.length, [...separator, ...lines].join(detectLineEnding(text)))]
}

function addVersion(entry: AttributeAssignment, constraint: string): FileEdit[] {
  const { file } = entry
  const { value } = entry.attribute
  const emptyConstraint = getVersionExpression(entry)
  if (emptyConstraint) return [createReplacementEdit(file, emptyConstraint, `"${constraint}"`)]
  const item = file.syntax === 'json' ? `"version": "${constraint}"` : `version = "${constraint}"`
  return appendToObject(file, { start: value.start + 1, end: value.end - 1 }, [item])
}

function formatProviderEntry(
  file: SourceFile,
  name: string,
  { address }: CatalogProvider,
  constraint: string,
): string[] {
  if (file.syntax === 'json') return formatBlock(file, name, [`"source": "${address}",`, `"version": "${constraint}"`])
  return formatBlock(file, `${name} =`, [`source  = "${address}"`, `version = "${constraint}"`])
}

function formatBlock(file: SourceFile, header: string, lines: string[]): string[] {
  return [file.syntax === 'json' ? `"${header}": {` : `${header} {`, ...lines.map((line) => `  ${line}`), '}']
}

/**
 * Returns the offset after any byte order mark, and after a header comment that a blank line separates from the first
 * block.
 */
function findCodeStart({ text, body, comments }: SourceFile): number {
  const contentStart = body.start + Number(text[body.start] === '\uFEFF')
  const firstBlockStart = body.blocks[0]?.start ?? contentStart
  const blankLineEnds = [...text.slice(contentStart, firstBlockStart).matchAll(/\n\r?\n/g)].map(
    (match) => contentStart + match.index + match[0].length,
  )
  return (
    blankLineEnds.find((offset) => !comments.some(({ start, end }) => start < offset && offset < end)) ?? contentStart
  )
}
