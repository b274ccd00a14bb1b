import { basename, dirname, resolve } from 'node:path'
import { printValue } from '../../../hcl/printer/print.ts'
import { findBodyAttribute } from '../../../hcl/walk.ts'
import { createReplacementEdit, type FileEdit, getSpanText } from '../../../rewrite/file-edit.ts'
import { appendToBlock, appendToFile, appendToObject } from '../../../rewrite/print/append.ts'
import { getRelativePath, resolveRealPath } from '../../../workspace/files/paths.ts'
import type { ModuleNode, Root } from '../../../workspace/model.ts'
import { findUnitFile, getMergedAttribute, listModuleNodes } from '../../../workspace/modules/module-queries.ts'
import { findEnclosingCopy, mapPathToCopy, type ModuleCopy } from './copy-names.ts'

/** Lists the nodes of `root` whose modules are in the working tree, callers first. */
export function listLocalNodes({ tree }: Root): ModuleNode[] {
  return listModuleNodes(tree).filter(({ module }) => module.installedFrom === undefined)
}

function formatLocalSource(from: string, to: string): string {
  const path = getRelativePath(from, to)
  return /^\.\.?(\/|$)/.test(path) ? path : `./${path}`
}

/** Replaces the segment of `source` that names the original. Undefined if a symbolic link names it instead. */
function replaceDirectoryName(
  source: string,
  baseDirectory: string,
  { original, copy }: ModuleCopy,
): string | undefined {
  const segments = source.split(/([/\\])/)
  const resolveParent = (index: number): string | undefined =>
    resolveRealPath(resolve(baseDirectory, segments.slice(0, index).join('').replaceAll('\\', '/')))
  const nameIndex = segments.findLastIndex(
    (name, index) => name === basename(original) && resolveParent(index) === dirname(original),
  )
  return nameIndex < 0 ? undefined : segments.with(nameIndex, basename(copy)).join('')
}

function createCallEdits({ module, caller }: ModuleNode, copies: readonly ModuleCopy[]): FileEdit[] {
  const copy = findEnclosingCopy(copies, module.directory)
  if (!copy || !caller) return []
  const { source } = caller.call
  const callerDirectory = caller.node.module.directory
  const [from, to] = [mapPathToCopy(copies, callerDirectory), mapPathToCopy(copies, module.directory)]
  if (resolve(from, source.replaceAll('\\', '/')) === to) return []
  const { file, attribute } = getMergedAttribute(caller.call, 'source')!
  const newSource = replaceDirectoryName(source, callerDirectory, copy) ?? formatLocalSource(from, to)
  return [createReplacementEdit(file, attribute.value, printValue(newSource))]
}

/** A source that an included file sets is overridden in the unit's own file, since other units include that file. */
function createTerragruntEdits(root: Root, copies: readonly ModuleCopy[]): FileEdit[] {
  const moduleDirectory = root.tree.module.directory
  const copy = findEnclosingCopy(copies, moduleDirectory)
  if (!copy || !root.terragruntLocalSource) return []
  const { file, attribute, source } = root.terragruntLocalSource
  const unitFile = findUnitFile(root)!
  const [head, tail, ...rest] = getSpanText(file, attribute.value).split(
    new RegExp(`(?<=/)${RegExp.escape(basename(copy.original))}(?=[/"])`),
  )
  if (
    file === unitFile &&
    tail !== undefined &&
    rest.length === 0 &&
    replaceDirectoryName(source, root.directory, copy)
  )
    return [createReplacementEdit(file, attribute.value, head + basename(copy.copy) + tail)]

  // Terragrunt copies the directory before `//`, so that the module can reach its siblings.
  const packagePath = source.replace(/^file:\/\/|\?.*/g, '').split('//')[0]!
  const packageDirectory = mapPathToCopy(
    copies,
    resolveRealPath(resolve(root.directory, packagePath)) ?? moduleDirectory,
  )
  const subdirectory = getRelativePath(packageDirectory, mapPathToCopy(copies, moduleDirectory))
  const value = printValue(
    formatLocalSource(root.directory, packageDirectory) + (subdirectory === '.' ? '' : `//${subdirectory}`),
  )
  const block = unitFile.body.blocks.find(({ type }) => type === 'terraform')
  const ownAttribute = block && findBodyAttribute(block.body, 'source')
  if (ownAttribute) return [createReplacementEdit(unitFile, ownAttribute.value, value)]
  const isJson = unitFile.syntax === 'json'
  if (block) return appendToBlock(unitFile, block, [isJson ? `"source": ${value}` : `source = ${value}`])
  return isJson
    ? appendToObject(unitFile, unitFile.body, ['"terraform": {', `  "source": ${value}`, '}'])
    : [appendToFile(unitFile, ['terraform {', `  source = ${value}`, '}'])]
}

/** Returns the edits that make `roots` call `copies` instead of their originals. No call changes its name. */
export function createRetargetEdits(roots: Root[], copies: readonly ModuleCopy[]): FileEdit[] {
  return roots.flatMap((root) => [
    ...createTerragruntEdits(root, copies),
    ...listLocalNodes(root).flatMap((node) => createCallEdits(node, copies)),
  ])
}
