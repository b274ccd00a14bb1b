import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { walkBody, walkExpression } from '../../hcl/walk.ts'
import type { AttributeAssignment, ModuleNode, Root } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { getRemoteCall, getSelectedVersion } from '../../workspace/modules/remote-nodes.ts'
import { parseRegistrySource } from '../../workspace/modules/remote-source.ts'
import { createInsertionEdit, createReplacementEdit, type FileEdit, getSpanText } from '../file-edit.ts'
import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import { appendToBlock } from '../print/append.ts'
import { getLineIndent } from '../print/indent.ts'

/** Replaces the first match of `pattern` in the source text of `expression`. */
function replaceMatch(file: SourceFile, expression: Expression, pattern: RegExp, text: string): FileEdit[] {
  const match = pattern.exec(getSpanText(file, expression))
  if (!match) return []
  const start = expression.start + match.index
  const replacement = match[0].includes('%') ? encodeURIComponent(text) : text
  return [createReplacementEdit(file, { start, end: start + match[0].length }, replacement)]
}

function createQueryPattern(selector: string): RegExp {
  const alternatives = [selector, encodeURIComponent(selector)].map(RegExp.escape).join('|')
  return new RegExp(`(?<=[?&](?:ref|version)=)(?:${alternatives})(?=[&"])`)
}

/** A source may take its version from a local of any file that the unit reads. That local must be the only match. */
function createTerragruntEdits(root: Root, oldSelector: string, newSelector: string): FileEdit[] {
  const source = root.terragruntSource!
  const queryPattern = createQueryPattern(oldSelector)
  const inlineEdits = replaceMatch(source.file, source.attribute.value, queryPattern, newSelector)
  if (inlineEdits.length > 0) return inlineEdits
  // The source may add the prefix of a tag itself, as in `?ref=v${local.version}`.
  const [oldNumbers, newNumbers] = [oldSelector, newSelector].map((text) => /[\d.]+$/.exec(text)?.[0] ?? text)
  const createLiteralPattern = (text: string): RegExp => new RegExp(`(?<=^")${RegExp.escape(text)}(?="$)`)
  const replacements = [
    [queryPattern, newSelector],
    [createLiteralPattern(oldSelector), newSelector],
    [createLiteralPattern(oldNumbers!), newNumbers!],
  ] as const
  const edits: FileEdit[] = []
  for (const file of new Set(root.terragruntConfigFiles))
    for (const { body } of file.body.blocks.filter(({ type }) => type === 'locals'))
      walkBody(body, ({ value }) =>
        walkExpression(value, (part) => {
          if (part.kind !== 'literal' && part.kind !== 'template') return true
          edits.push(...replacements.flatMap(([pattern, text]) => replaceMatch(file, part, pattern, text)).slice(0, 1))
          return false
        }),
      )
  return edits.length === 1 ? edits : []
}

function addVersionArgument(
  { file, attribute }: AttributeAssignment,
  { caller }: ModuleNode,
  version: string,
): FileEdit[] {
  const lineEnd = /[^\r\n]*(?=\r?\n)/y
  lineEnd.lastIndex = attribute.end
  const restOfLine = lineEnd.exec(file.text)?.[0]
  if (file.syntax === 'json' || restOfLine === undefined || !/^\s*(#|\/\/|$)/.test(restOfLine)) {
    const { block } = caller!.call.declarations.find((declaration) => declaration.file === file)!
    return appendToBlock(file, block, [file.syntax === 'json' ? `"version": "${version}"` : `version = "${version}"`])
  }
  const prefix = detectLineEnding(file.text) + getLineIndent(file.text, attribute.start)
  return [createInsertionEdit(file, attribute.end + restOfLine.length, `${prefix}version = "${version}"`)]
}

/**
 * Returns the edits that make the call of the outermost remote `node` select exactly `selector`, a registry version or
 * a git tag. Modules have no lock file, so a range would let `init` install a version that was not assessed. Empty if
 * the text that selects the version cannot be found.
 */
export function createModuleVersionEdits(root: Root, node: ModuleNode, selector: string): FileEdit[] {
  const oldSelector = getSelectedVersion(root, node).selector ?? ''
  if (!node.caller) return createTerragruntEdits(root, oldSelector, selector)
  const source = getMergedAttribute(node.caller.call, 'source')!
  if (!parseRegistrySource(getRemoteCall(root, node)?.source ?? ''))
    return replaceMatch(source.file, source.attribute.value, createQueryPattern(oldSelector), selector)
  const version = getMergedAttribute(node.caller.call, 'version')
  if (!version) return addVersionArgument(source, node, selector)
  return [createReplacementEdit(version.file, version.attribute.value, `"${selector}"`)]
}
