import { UserError } from '../../errors.ts'
import type { Block, Expression, SourceFile, Span } from '../../hcl/syntax.ts'
import { getLiteralString, walkBody, walkExpression } from '../../hcl/walk.ts'
import type { BlockDeclaration, Module, Resource, Root } from '../../workspace/model.ts'
import { listTopLevelBlocks } from '../../workspace/modules/module-queries.ts'
import { parseBlockResourceAddress } from '../../workspace/state/deployed-objects.ts'
import { createReplacementEdit, type FileEdit, getSpanText } from '../file-edit.ts'

/** These blocks name objects in state, which keep the old type until they are forgotten. */
const STATE_BLOCK_TYPES = new Set(['moved', 'removed'])

/** An occurrence of a resource's address. `span` starts at or before its type. */
interface AddressOccurrence {
  file: SourceFile
  span: Span
  /** The top-level block and the argument that contain the occurrence. */
  block: Block
  argumentName: string
}

const QUOTED_ADDRESS_PATTERN = /^(data\.)?[^.[]+\.[^.[]+/

const occurrencesByFile = new WeakMap<SourceFile, Map<string, AddressOccurrence[]>>()

/** Returns the start of `node`, in the value of `argumentName`, that may be the address of a resource or data source. */
function findLeadingAddress(node: Expression, argumentName: string): string | undefined {
  if (node.kind !== 'traversal') {
    // JSON syntax and Terraform 0.11 quote the references in these arguments.
    const takesQuotedReferences = argumentName === 'depends_on' || argumentName === 'replace_triggered_by'
    return takesQuotedReferences ? QUOTED_ADDRESS_PATTERN.exec(getLiteralString(node) ?? '')?.[0] : undefined
  }
  if (node.source.kind !== 'variable') return undefined
  const steps = node.steps.slice(0, node.source.name === 'data' ? 2 : 1)
  return steps.every((step) => step.kind === 'attribute')
    ? [node.source, ...steps].map(({ name }) => name).join('.')
    : undefined
}

function indexAddressOccurrences(file: SourceFile, blocks: Block[]): Map<string, AddressOccurrence[]> {
  const occurrences = new Map<string, AddressOccurrence[]>()
  for (const block of blocks)
    walkBody(block.body, ({ name: argumentName, value }) =>
      walkExpression(value, (node) => {
        const address = findLeadingAddress(node, argumentName)
        if (address) occurrences.getOrInsert(address, []).push({ file, span: node, block, argumentName })
      }),
    )
  return occurrences
}

/** Lists the expressions in `module`, and in the tests that run it, that start with the address of `resource`. */
export function findAddressOccurrences(root: Root, module: Module, { address }: Resource): AddressOccurrence[] {
  const moduleIndexes = module.files.map((file) =>
    occurrencesByFile.getOrInsertComputed(file, () =>
      indexAddressOccurrences(
        file,
        file.body.blocks.filter(({ type }) => !STATE_BLOCK_TYPES.has(type)),
      ),
    ),
  )
  const testIndexes = root.loadTestFiles(module).flatMap((testFile) => {
    if (testFile instanceof UserError) return []
    const overrides = testFile.file.body.blocks.filter(({ type }) => type.startsWith('override_'))
    return indexAddressOccurrences(testFile.file, [...testFile.runs, ...overrides])
  })
  return [...moduleIndexes, ...testIndexes].flatMap((index) => index.get(address) ?? [])
}

/** Returns the edits that give `resource` the type `newType`, in its declarations and in every reference. */
export function createTypeRenameEdits(root: Root, module: Module, resource: Resource, newType: string): FileEdit[] {
  const headers = resource.declarations.map(({ file, block }) => ({ file, span: block }))
  return [...headers, ...findAddressOccurrences(root, module, resource)].map(({ file, span }) => {
    const start = span.start + getSpanText(file, span).indexOf(resource.type)
    return createReplacementEdit(file, { start, end: start + resource.type.length }, newType)
  })
}

/** Lists the `import` blocks of `root` whose target is an instance of `address`, which has no instance keys. */
export function findImportBlocks({ tree }: Root, address: string): BlockDeclaration[] {
  return listTopLevelBlocks(tree.module, 'import').filter(
    ({ block }) => parseBlockResourceAddress(block, 'to') === address,
  )
}
