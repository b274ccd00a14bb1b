import { EMPTY_SCOPE, evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { toBoolean } from '../../hcl/evaluator/value-operations.ts'
import type { Block, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import type { AttributeAssignment, BlockDeclaration, MergedBlock, Module, ModuleNode, Root } from '../model.ts'

/** The arguments of a module block that are not inputs. `//` is a comment in JSON syntax. */
export const CALL_META_ARGUMENTS = new Set([
  'source',
  'version',
  'count',
  'for_each',
  'providers',
  'depends_on',
  'ignore_nested_deprecations',
  '//',
])

/** Lists the nodes of `tree` in pre-order: callers before the modules they call. */
export function listModuleNodes(tree: ModuleNode): ModuleNode[] {
  return [tree, ...[...tree.children.values()].flatMap(listModuleNodes)]
}

/** Lists each module in `tree` once, however often it is called. */
export function listUniqueModules(tree: ModuleNode): Module[] {
  return removeDuplicates(listModuleNodes(tree).map(({ module }) => module))
}

/** Returns the argument `name` after override files are applied. */
export function getMergedAttribute({ declarations }: MergedBlock, name: string): AttributeAssignment | undefined {
  for (let index = declarations.length - 1; index >= 0; index--) {
    const { file, block } = declarations[index]!
    const attribute = findBodyAttribute(block.body, name)
    if (attribute) return { file, attribute }
  }
  return undefined
}

/** Evaluates the constant boolean argument `name`, such as `sensitive` or `nullable`; undefined if it is not set. */
export function getMergedBoolean(mergedBlock: MergedBlock, name: string): boolean | undefined {
  const assignment = getMergedAttribute(mergedBlock, name)
  return assignment && toBoolean(evaluateExpression(assignment.attribute.value, EMPTY_SCOPE)) === true
}

/** Returns the type of a static block, or of the blocks that a `dynamic` block generates. */
export function getGeneratedBlockType({ type, labels }: Block): string {
  return type === 'dynamic' ? (labels[0] ?? type) : type
}

/** Returns the nested blocks of `type`, `dynamic` blocks included. An override replaces all of them together. */
export function getMergedNestedBlocks({ declarations }: MergedBlock, type: string): BlockDeclaration[] {
  const blocksByDeclaration = declarations.map(({ file, block: parent }) =>
    parent.body.blocks.filter((block) => getGeneratedBlockType(block) === type).map((block) => ({ file, block })),
  )
  return blocksByDeclaration.findLast((blocks) => blocks.length > 0) ?? []
}

/** Lists the top-level blocks of `type`, in merge order. */
export function listTopLevelBlocks({ files }: Pick<Module, 'files'>, type: string): BlockDeclaration[] {
  return files.flatMap((file) =>
    file.body.blocks.filter((block) => block.type === type).map((block) => ({ file, block })),
  )
}

/** Returns the effective `backend` or `cloud` block of `module`. */
export function findBackendBlock(module: Module): Block | undefined {
  return listTopLevelBlocks(module, 'terraform')
    .flatMap(({ block }) => block.body.blocks)
    .findLast(({ type }) => type === 'backend' || type === 'cloud')
}

/** Lists the files that a patch for this root may edit and that other roots may also use. */
function listSharablePaths({ tree, pins }: Pick<Root, 'tree' | 'pins'>): string[] {
  const files = listUniqueModules(tree).flatMap((module) =>
    module.installedFrom ? [...(module.unitFiles ?? [])] : module.files,
  )
  return [...files, ...pins.map(({ file }) => file)].map(({ path }) => path)
}

/**
 * Groups `roots` that are linked, directly or transitively, by a local module, a linked file or a Terragrunt `generate`
 * block, or by a path from `listOtherPaths` (union-find).
 * Groups and their members keep the order of `roots`.
 */
export function groupRootsBySharedModules<Member extends Pick<Root, 'tree' | 'pins'>>(
  roots: Member[],
  listOtherPaths: (root: Member) => string[] = () => [],
): Member[][] {
  const parentIndexes = roots.map((_, index) => index)
  const findRepresentative = (startIndex: number): number => {
    let index = startIndex
    while (parentIndexes[index] !== index) {
      parentIndexes[index] = parentIndexes[parentIndexes[index]!]!
      index = parentIndexes[index]!
    }
    return index
  }
  const firstRootIndexByPath = new Map<string, number>()
  for (const [index, root] of roots.entries()) {
    for (const path of [...listSharablePaths(root), ...listOtherPaths(root)]) {
      const firstRootIndex = firstRootIndexByPath.get(path)
      if (firstRootIndex === undefined) firstRootIndexByPath.set(path, index)
      else parentIndexes[findRepresentative(index)] = findRepresentative(firstRootIndex)
    }
  }
  const groups = new Map<number, Member[]>()
  for (const [index, root] of roots.entries()) groups.getOrInsert(findRepresentative(index), []).push(root)
  return [...groups.values()]
}

/** The unit's own Terragrunt file, as opposed to those that it includes. */
export function findUnitFile({
  terragruntFile,
  terragruntConfigFiles,
}: Pick<Root, 'terragruntFile' | 'terragruntConfigFiles'>): SourceFile | undefined {
  return terragruntConfigFiles?.find(({ path }) => path === terragruntFile)
}

/** Whether `mergedBlock` has `count` or `for_each`. */
export function isRepeatedBlock(mergedBlock: MergedBlock): boolean {
  return !!(getMergedAttribute(mergedBlock, 'count') ?? getMergedAttribute(mergedBlock, 'for_each'))
}

/** The source text of all declarations of a block, overrides included. */
export function getMergedBlockText({ declarations }: MergedBlock): string {
  return declarations.map(({ file, block }) => file.text.slice(block.start, block.end)).join('\n')
}

/** The address of the call `callName` in the module at `callerAddress`, which is empty for the root module. */
export function formatCallAddress(callerAddress: string, callName: string): string {
  return `${callerAddress && `${callerAddress}.`}module.${callName}`
}
