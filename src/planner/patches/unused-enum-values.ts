import type { ResourceDraft, RuleMatch, UpgradeOptions } from '../../assess/model.ts'
import { selectActiveRules } from '../../assess/rules/active-rules.ts'
import type { Matrix, MatrixRule } from '../../matrix/entries/model.ts'
import { findItemsAtPath, parseArgumentPath } from '../../rewrite/draft/tree.ts'
import type { EnumMapping } from '../../rewrite/steps/context.ts'
import { mapEnumValue } from '../../rewrite/steps/map.ts'
import { intersectRanges } from '../../versions/ordinal.ts'
import { listBlockInstances } from '../../rewrite/draft/block-instances.ts'

function listEnumMappings({ edits }: MatrixRule, { body }: ResourceDraft): EnumMapping[] {
  return edits.flatMap((edit) =>
    edit.kind === 'map'
      ? findItemsAtPath(body, parseArgumentPath(edit.path))
          .filter((item) => item.kind === 'argument')
          .filter(({ value }) => value.constant === undefined)
          .map((argument) => ({ argument, mapValue: (text: string) => mapEnumValue(edit, text) }))
      : [],
  )
}

/**
 * Matches arguments where an obsolete enum value may be in a branch, lookup table or validation rule that the current
 * inputs do not select. These matches affect no verdict, but the patch fixes them.
 */
export function findUnusedEnumValues(
  matrix: Matrix,
  draft: ResourceDraft,
  upgrade: UpgradeOptions,
  existingMatches: RuleMatch[],
): RuleMatch[] {
  return selectActiveRules(matrix, draft.subject, upgrade).withEdits.flatMap(
    ({ rule, dependencies, applicability }) => {
      const { entry } = rule
      const range = intersectRanges(rule.range, upgrade.range)
      if (!range || applicability !== 'new' || rule.when || entry.effect !== 'invalid') return []
      const enumMappings = listEnumMappings(rule, draft)
      const isSameMatch = (ruleMatch: RuleMatch): boolean =>
        ruleMatch.rule === rule && ruleMatch.draft.resource === draft.resource
      if (enumMappings.length === 0 || upgrade.leaveOut?.includes(entry.id) || existingMatches.some(isSameMatch))
        return []
      const blockInstances = listBlockInstances(draft.body, draft.deployedInstances, [])
      const { paths } = dependencies
      return {
        entry,
        rule,
        draft,
        range,
        impact: 'edit',
        isCertain: true,
        causes: [],
        blockInstances: blockInstances,
        paths,
        enumMappings: enumMappings,
      }
    },
  )
}
