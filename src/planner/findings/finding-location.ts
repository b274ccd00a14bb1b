import type { RuleMatch, SourceRange } from '../../assess/model.ts'
import { getDraftItemLocation } from '../../assess/schema/problems.ts'
import { getBlockHeaderSpan } from '../../hcl/location.ts'
import { parseEmbeddedHcl } from '../../hcl/parser/parse.ts'
import { hasArrayPrefix } from '../../lists.ts'
import { type ArgumentPath, findItemsAtPath, parseArgumentPath } from '../../rewrite/draft/tree.ts'
import type { Root } from '../../workspace/model.ts'

/** The fallback range for a finding: the root's first pin, or else the start of its first file. */
export function getRootSourceRange({ tree, pins, terragruntFile }: Root): SourceRange {
  // A Terragrunt unit whose source was not read has no configuration file.
  return (
    pins[0] ?? {
      file: tree.module.files[0] ?? parseEmbeddedHcl({ path: terragruntFile!, text: '' }, { start: 0, end: 0 }),
      span: { start: 0, end: 0 },
    }
  )
}

/** The range of the item at `path`. If the rule has `each`, only the matched nested block is searched. */
function findItemSourceRange({ blockInstances, draft }: RuleMatch, path: ArgumentPath): SourceRange | undefined {
  const blockInstance = blockInstances[0]?.parent && blockInstances[0]
  if (blockInstance && !hasArrayPrefix(path, blockInstance.path)) return undefined
  const item = findItemsAtPath(blockInstance?.block ?? draft.body, path, blockInstance?.path.length).findLast(
    ({ origin }) => origin,
  )
  return item && getDraftItemLocation(item)
}

/** The range of the reference or argument that `ruleMatch` concerns, or else of the nearest enclosing block. */
export function getMatchSourceRange(ruleMatch: RuleMatch, root: Root): SourceRange {
  const { location, paths, draft, rule } = ruleMatch
  if (location) return location
  if (rule?.when?.text.includes('read.')) {
    const reference = draft.references.find((other) =>
      paths.some((path) => hasArrayPrefix(other.path, parseArgumentPath(path))),
    )
    if (reference) return reference.reference
  }
  for (let path = parseArgumentPath(paths[0] ?? ''); path.length > 0; path = path.slice(0, -1)) {
    const itemRange = findItemSourceRange(ruleMatch, path)
    if (itemRange) return itemRange
  }
  const declaration = draft.resource.declarations[0]
  if (!declaration) return getRootSourceRange(root)
  return { file: declaration.file, span: getBlockHeaderSpan(declaration.block) }
}
