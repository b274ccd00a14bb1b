import { detectLineEnding } from '../../hcl/printer/text-edits.ts'
import type { SourceFile } from '../../hcl/syntax.ts'
import { selectUniqueName } from '../../unique-name.ts'
import { type AddressStep, printAddressExpression } from '../../workspace/instances/address.ts'
import type { BlockDeclaration } from '../../workspace/model.ts'
import { createInsertionEdit, type FileEdit } from '../file-edit.ts'
import { appendToFile, insertAfterBlock } from '../print/append.ts'

export interface ResourceMove {
  from: AddressStep[]
  to: AddressStep[]
}

/** Prints the lines of a `moved` block for each of `moves`. */
export function printMovedBlocks(moves: ResourceMove[]): string[] {
  return moves
    .flatMap(({ from, to }) => [
      '',
      'moved {',
      `  from = ${printAddressExpression(from)}`,
      `  to   = ${printAddressExpression(to)}`,
      '}',
    ])
    .slice(1)
}

/** Inserts the `moved` blocks after the block of a module call. */
export function createMovedBlockEdit({ file, block }: BlockDeclaration, moves: ResourceMove[]): FileEdit {
  const lineEnd = detectLineEnding(file.text)
  if (file.syntax === 'json') {
    const blocks = moves.map(({ from, to }) => ({ from: printAddressExpression(from), to: printAddressExpression(to) }))
    return createInsertionEdit(file, block.property!.end, `,${lineEnd}  "moved": ${JSON.stringify(blocks)}`)
  }
  return insertAfterBlock(file, block, printMovedBlocks(moves))
}

/** Appends a `generate` block that writes the `moved` blocks into the working directory of a Terragrunt unit. */
export function createGeneratedMovesEdit(file: SourceFile, moves: ResourceMove[]): FileEdit {
  const labels = new Set(file.body.blocks.flatMap((block) => block.labels))
  const label = selectUniqueName('module_upgrade_moves', '_', (name) => labels.has(name))
  return appendToFile(file, [
    `generate "${label}" {`,
    `  path      = "${label}.tf"`,
    '  if_exists = "overwrite_terragrunt"',
    '  contents  = <<EOT',
    ...printMovedBlocks(moves),
    'EOT',
    '}',
  ])
}
