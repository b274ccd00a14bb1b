// Selects the parts of a block that Terraform evaluates as expressions.
import type { AttributeAssignment, BlockDeclaration, MergedBlock } from '../../workspace/model.ts'
import { getGeneratedBlockType, getMergedNestedBlocks } from '../../workspace/modules/module-queries.ts'

/** The top-level arguments that name a provider. `//` is a comment in JSON syntax. */
const STATIC_ARGUMENTS = new Set(['provider', 'providers', '//'])

/** Lists the arguments of `mergedBlock` after overrides, without providers and the type constraint of an output. */
export function listEvaluatedArguments({ declarations }: MergedBlock): AttributeAssignment[] {
  const assignments = new Map<string, AttributeAssignment>()
  for (const { file, block } of declarations)
    for (const attribute of block.body.attributes)
      if (!STATIC_ARGUMENTS.has(attribute.name) && !(block.type === 'output' && attribute.name === 'type'))
        assignments.set(attribute.name, { file, attribute })
  return [...assignments.values()]
}

/** Lists the nested blocks of `mergedBlock` after overrides. */
export function listNestedBlocks(mergedBlock: MergedBlock): BlockDeclaration[] {
  const types = new Set(mergedBlock.declarations.flatMap(({ block }) => block.body.blocks.map(getGeneratedBlockType)))
  return [...types].flatMap((type) => getMergedNestedBlocks(mergedBlock, type))
}

export function toMergedBlock(declaration: BlockDeclaration): MergedBlock {
  return { name: declaration.block.type, declarations: [declaration] }
}
