import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute, walkBody, walkExpression } from '../../hcl/walk.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { listTopLevelBlocks } from '../../workspace/modules/module-queries.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { createObjectItemList, findListItem } from './item-list.ts'

export interface SourceExpression {
  file: SourceFile
  expression: Expression
}

/** Returns the names that follow `local` in `expression`, up to the first step that is not a constant name. */
function getLocalPath(expression: Expression): string[] | undefined {
  if (expression.kind !== 'traversal' || expression.source.kind !== 'variable') return undefined
  if (expression.source.name !== 'local') return undefined
  const names = expression.steps.map(getStepAttributeName)
  return names.slice(0, names.includes(undefined) ? names.indexOf(undefined) : undefined) as string[]
}

/** Follows references to the local values of one module, and detects those that other expressions also read. */
export class LocalResolver {
  private readonly files: SourceFile[]
  private readonly followedReferences = new Set<Expression>()
  private readonly sharedReferences = new Set<Expression>()

  constructor(files: SourceFile[]) {
    this.files = files
  }

  /** Returns the expression that defines the value of `source`, if that is a reference to a local value. */
  followReference({ expression: reference }: SourceExpression): SourceExpression | undefined {
    const [name, ...attributeNames] = getLocalPath(reference) ?? []
    const isStatic = parseStaticTraversal(reference)?.length === attributeNames.length + 2
    if (name === undefined || !isStatic || this.sharedReferences.has(reference)) return undefined
    const definitions = listTopLevelBlocks({ files: this.files }, 'locals').flatMap(({ file, block }) => {
      const expression = findBodyAttribute(block.body, name)?.value
      return expression ? [{ file, expression }] : []
    })
    const { file, expression } = definitions.at(-1) ?? {}
    const part = attributeNames.reduce(
      (parent, attributeName) =>
        parent?.kind === 'object' ? findListItem(createObjectItemList(file!, parent), attributeName)?.value : undefined,
      expression,
    )
    if (!file || !part) return undefined
    this.followedReferences.add(reference)
    return { file, expression: part }
  }

  /** Stops following each reference whose value is also read by one that was not followed. True if there is one. */
  excludeSharedReferences(): boolean {
    const otherPaths: string[][] = []
    for (const { body } of this.files)
      walkBody(body, ({ value }) =>
        walkExpression(value, (expression) => {
          const path = this.followedReferences.has(expression) ? undefined : getLocalPath(expression)
          if (path) otherPaths.push(path)
        }),
      )
    const sharedCount = this.sharedReferences.size
    for (const reference of this.followedReferences) {
      const path = getLocalPath(reference)!
      if (otherPaths.some((other) => hasArrayPrefix(other, path) || hasArrayPrefix(path, other)))
        this.sharedReferences.add(reference)
    }
    this.followedReferences.clear()
    return this.sharedReferences.size > sharedCount
  }
}
