import { removeDuplicates } from '../../lists.ts'
import { findConstraintHistory } from '../../matrix/schema/constraints/history.ts'
import { getIdFormatEntry, listIdFormatChanges } from '../../matrix/schema/constraints/id-formats.ts'
import { findConstraintAtRelease } from '../../matrix/schema/constraints/model.ts'
import { matchesIdTemplate } from '../../matrix/schema/constraints/resource-ids.ts'
import { evaluateTerm } from '../../matrix/schema/constraints/term.ts'
import { getSchemaAttribute, getSchemaNode } from '../../matrix/schema/history.ts'
import {
  type BlockInstance,
  type DeployedInstance,
  findBlockAttributesInState,
  listChildInstances,
} from '../../rewrite/draft/block-instances.ts'
import { isPathIgnored } from '../../rewrite/draft/ignore-changes.ts'
import { getStateValueAtPath } from '../../rewrite/draft/state-values.ts'
import { isReleaseInRange, type ReleaseOrdinal, type ReleaseRange } from '../../versions/ordinal.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { EnvironmentResourceInstance } from '../../workspace/model.ts'
import type { ResourceDraft } from '../model.ts'
import { findIdSource } from './id-sources.ts'
import { type DraftProblem, getDraftItemLocation } from './problems.ts'

/** An argument that is named for one type of resource is normalized on refresh, together with that type's id. */
const ID_ARGUMENT = /^scope(_id)?$|resource_id$/
const UNRELATED_ID = '/subscriptions/example/resourceGroups/example/providers/Example.Service/things/example'

/**
 * Whether another id at `path` replaces the resource. The provider rewrites an argument that takes only one type of id
 * together with that id, so only an argument that takes any id counts.
 */
function isReplacedByRewrittenId(subject: string, path: string, release: ReleaseOrdinal): boolean {
  const validator = findConstraintAtRelease(findConstraintHistory(subject, path, 'accepts'), release) ?? true
  return (
    Boolean(getSchemaAttribute(subject, path, release)?.forceNew) &&
    !findConstraintAtRelease(findConstraintHistory(subject, path, 'suppressesDiff'), release) &&
    evaluateTerm(validator, { value: UNRELATED_ID }) !== false
  )
}

/** Returns the parts of `range` in which a rewritten id at `path` replaces the resource. */
function listReplacingRanges(subject: string, path: string, range: ReleaseRange): ReleaseRange[] {
  const periods = (['accepts', 'suppressesDiff'] as const).flatMap(
    (kind) => findConstraintHistory(subject, path, kind)?.periods ?? [],
  )
  const boundaries = [
    ...getSchemaNode(subject, path).steps.map(({ from }) => from),
    ...periods.flatMap((period) => [period.range.from, period.range.until]),
  ]
  const starts = removeDuplicates([range.from, ...boundaries])
    .filter((release) => isReleaseInRange(range, release))
    .sort((a, b) => a - b)
  return starts
    .map((from, index) => ({ from, until: starts[index + 1] ?? range.until }))
    .filter(({ from }) => isReplacedByRewrittenId(subject, path, from))
}

function findBlockProblems(
  draft: ResourceDraft,
  blockInstance: BlockInstance,
  current: ReleaseOrdinal,
): DraftProblem[] {
  const { block, deployedInstance, exists, scope } = blockInstance
  if (exists === false || deployedInstance.state === null) return []
  return block.items.flatMap((item) => {
    if (item.kind === 'block')
      return listChildInstances(blockInstance, item.name)
        .filter((child) => child.block === item)
        .flatMap((child) => findBlockProblems(draft, child, current))
    if (item.kind !== 'argument' || !ID_ARGUMENT.test(item.name)) return []
    const source = findIdSource(item.value.evaluateInScope(scope), item, deployedInstance)
    const names = [...blockInstance.path, item.name]
    if (!source || isPathIgnored(draft.body, names)) return []
    const [path, storedId] = [
      names.join('.'),
      getStateValueAtPath(findBlockAttributesInState(blockInstance), [item.name]),
    ]
    return listIdFormatChanges(source.type)
      .filter(({ isMigrated, range }) => isMigrated && current < range.from)
      .filter(({ after }) => typeof storedId !== 'string' || !matchesIdTemplate(storedId, after))
      .flatMap((change) =>
        listReplacingRanges(draft.subject, path, change.range).map((range) => ({
          entry: getIdFormatEntry(change),
          path,
          range,
          isCertain: false,
          causes: source.id.causes,
          location: getDraftItemLocation(item),
          manual: `Plan the upgrade against the real state. If it replaces {address}, add ${path} to its ignore_changes.`,
          blockInstances: [blockInstance],
        })),
      )
  })
}

const lastRewritesByInstances = new WeakMap<EnvironmentResourceInstance[], ReleaseOrdinal>()

/** Returns the last release that rewrites the id of a type in the environment of `deployedInstance`, or 0. */
function findLastIdRewrite({ root, instance }: DeployedInstance): ReleaseOrdinal {
  return lastRewritesByInstances.getOrInsertComputed(listResourceInstances(root, instance.environment), (instances) => {
    const changes = removeDuplicates(instances.map(({ resource }) => resource.type)).flatMap(listIdFormatChanges)
    return Math.max(0, ...changes.filter(({ isMigrated }) => isMigrated).map(({ range }) => range.from))
  })
}

/** Returns the arguments in `blockInstances` that take an id which a release after `current` rewrites. */
export function findRewrittenIdProblems(
  draft: ResourceDraft,
  blockInstances: BlockInstance[],
  current: ReleaseOrdinal,
): DraftProblem[] {
  return blockInstances
    .filter(
      ({ deployedInstance }) => draft.resource.mode === 'managed' && findLastIdRewrite(deployedInstance) > current,
    )
    .flatMap((blockInstance) => findBlockProblems(draft, blockInstance, current))
}
