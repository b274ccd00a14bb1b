import { DEPENDENT_REPLACEMENT_ENTRY } from '../matrix/entries/dependent-replacement.ts'
import { getSchemaNode } from '../matrix/schema/history.ts'
import {
  type BlockInstance,
  createTopLevelInstance,
  type DeployedInstance,
  evaluateConfigPath,
  listChildInstances,
} from '../rewrite/draft/block-instances.ts'
import { isPathIgnored } from '../rewrite/draft/ignore-changes.ts'
import { type ArgumentPath, findArgumentByName } from '../rewrite/draft/tree.ts'
import { removeDuplicates } from '../lists.ts'
import type { Value } from '../hcl/evaluator/value.ts'
import { getUnfixedImpact, isBlockingFinding } from '../verdict/impact.ts'
import { intersectRanges, type ReleaseRange, subtractRanges, UNBOUNDED_ORDINAL } from '../versions/ordinal.ts'
import type { EnvironmentResourceInstance } from '../workspace/model.ts'
import { derivesFromAttribute, removeStateFromInstance } from './instance-references.ts'
import type { ResourceDraft, RuleMatch } from './model.ts'

/** An argument of one deployed block instance that forces a replacement on the releases in `ranges`. */
interface ForceNewArgument {
  draft: ResourceDraft
  blockInstance: BlockInstance
  path: ArgumentPath
  value: Value
  ranges: ReleaseRange[]
}

/** Releases older than the first record of `forceNew` take the value of that record. */
function listForceNewRanges(subject: string, path: ArgumentPath): ReleaseRange[] {
  return getSchemaNode(subject, path).steps.flatMap(({ from, attribute }, index, steps) =>
    attribute?.forceNew ? { from, until: steps[index + 1]?.from ?? UNBOUNDED_ORDINAL } : [],
  )
}

function listForceNewArguments(draft: ResourceDraft, blockInstance: BlockInstance): ForceNewArgument[] {
  if (blockInstance.exists === false || blockInstance.deployedInstance.state === null) return []
  return removeDuplicates(blockInstance.block.items.flatMap(({ name }) => name || [])).flatMap((name) => {
    const argument = findArgumentByName(blockInstance.block, name)
    if (!argument)
      return listChildInstances(blockInstance, name).flatMap((child) => listForceNewArguments(draft, child))
    const path = [...blockInstance.path, name]
    const ranges = listForceNewRanges(draft.subject, path)
    if (ranges.length === 0 || isPathIgnored(draft.body, path) || argument.value.constant !== undefined) return []
    return [{ draft, blockInstance, path, ranges, value: evaluateConfigPath(blockInstance, path).value }]
  })
}

/** State resolves an id that is interpolated into a longer string, so each argument is also evaluated without state. */
function listInstanceForceNewArguments(draft: ResourceDraft, deployedInstance: DeployedInstance): ForceNewArgument[] {
  const blockInstance = createTopLevelInstance(draft.body, deployedInstance)
  const { scope } = removeStateFromInstance(deployedInstance).instance
  return removeDuplicates([blockInstance.scope, scope]).flatMap((scope) =>
    listForceNewArguments(draft, { ...blockInstance, scope }),
  )
}

/** A replacement that is only possible already asks for review, so its dependents would add no information. */
function isUnfixedReplacement(ruleMatch: RuleMatch, skipsEdits: boolean): boolean {
  const { entry, impact, draft } = ruleMatch
  if (entry.effect !== 'replace' || !ruleMatch.isCertain || !draft.references.some(({ path }) => path[0] === 'id'))
    return false
  return isBlockingFinding(ruleMatch) || (impact === 'edit' && (skipsEdits || draft.module.installedFrom !== undefined))
}

/**
 * Returns a match for each resource that takes, in a `ForceNew` argument, the id of a resource that `ruleMatches`
 * replace, directly or through other such resources.
 */
export function findDependentReplacements(
  drafts: ResourceDraft[],
  ruleMatches: RuleMatch[],
  skipsEdits: boolean,
): RuleMatch[] {
  const queue = ruleMatches.filter((ruleMatch) => isUnfixedReplacement(ruleMatch, skipsEdits))
  if (queue.length === 0) return []
  const sourceCount = queue.length
  const argumentsByEnvironment = Map.groupBy(
    drafts
      .filter(({ resource }) => resource.mode === 'managed')
      .flatMap((draft) =>
        draft.deployedInstances.flatMap((deployedInstance) => listInstanceForceNewArguments(draft, deployedInstance)),
      ),
    ({ blockInstance }) => blockInstance.deployedInstance.instance.environment,
  )
  const reportedRanges = new Map<EnvironmentResourceInstance, ReleaseRange[]>()
  // The iteration also visits the matches that it appends.
  for (const source of queue) {
    if (!isUnfixedReplacement(source, skipsEdits)) continue
    const isInferred = source.impact === 'needs-review' || source.entry.isInferred
    const replacedInstances = new Set(source.blockInstances.map(({ deployedInstance }) => deployedInstance.instance))
    for (const [environment, instances] of Map.groupBy(replacedInstances, (instance) => instance.environment)) {
      for (const { draft, blockInstance, path, value, ranges } of argumentsByEnvironment.get(environment) ?? []) {
        const replaced = instances.find((instance) => derivesFromAttribute(value, instance, 'id'))
        if (!replaced) continue
        const reported = reportedRanges.getOrInsert(blockInstance.deployedInstance.instance, [])
        const newRanges = ranges
          .flatMap((range) => intersectRanges(range, source.range) ?? [])
          .flatMap((range) => subtractRanges(range, reported))
        reported.push(...newRanges)
        for (const range of newRanges)
          queue.push({
            entry: DEPENDENT_REPLACEMENT_ENTRY,
            draft,
            range,
            impact: getUnfixedImpact(true, isInferred),
            isCertain: true,
            causes: [],
            blockInstances: [blockInstance],
            paths: [path.join('.')],
            manual: `Prevent the replacement of ${replaced.address}, whose id ${path.join('.')} takes.`,
          })
      }
    }
  }
  return mergeBlockInstances(queue.slice(sourceCount))
}

/** Merges the matches that differ only in their instance, since a finding lists the instances of its first match. */
function mergeBlockInstances(ruleMatches: RuleMatch[]): RuleMatch[] {
  return [...Map.groupBy(ruleMatches, ({ draft }) => draft).values()].flatMap((draftMatches) =>
    [...Map.groupBy(draftMatches, ({ range, impact }) => `${range.from} ${range.until} ${impact}`).values()].map(
      (group) => ({ ...group[0]!, blockInstances: group.flatMap(({ blockInstances }) => blockInstances) }),
    ),
  )
}
