import { createResourceDrafts } from '../../assess/create-drafts.ts'
import type { RuleMatch, UpgradeOptions } from '../../assess/model.ts'
import { assessReleaseRange } from '../../assess/release-range.ts'
import type { InstanceChange } from '../../diff/instance-change.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { isSameOrDescendantPath } from '../../matrix/entries/rule-paths.ts'
import type { Root } from '../../workspace/model.ts'

function isDefaultMatch({ entry, rule }: RuleMatch): boolean {
  return entry.effect !== 'invalid' && !!rule?.edits.length && rule.edits.every(({ kind }) => kind === 'default')
}

function hasChangedArgument({ rule, draft }: RuleMatch, changes: InstanceChange[]): boolean {
  const addresses = new Set(draft.deployedInstances.map(({ instance }) => instance.address))
  const paths = rule!.edits.flatMap((edit) => (edit.kind === 'default' ? edit.path : []))
  return changes.some(
    ({ address, path }) =>
      addresses.has(address) &&
      paths.some((other) => isSameOrDescendantPath(path, other) || isSameOrDescendantPath(other, path)),
  )
}

/**
 * A rule for a changed provider default assumes that an unset argument was deployed with the old default. Returns the
 * ids of those `matches` for which that is false: the rule does not match `deployed`, and the static diff, which
 * `listChanges` runs, finds no change to the argument.
 */
export function listKeptDefaultIds(
  matrix: Matrix,
  matches: RuleMatch[],
  deployed: Root,
  upgrade: UpgradeOptions,
  listChanges: () => InstanceChange[],
): Set<string> {
  const listIds = (ruleMatches: RuleMatch[]): Set<string> => new Set(ruleMatches.map(({ entry }) => entry.id))
  const defaultMatches = matches.filter(isDefaultMatch)
  if (defaultMatches.length === 0) return new Set()
  const subjects = new Set(defaultMatches.map(({ draft }) => draft.subject))
  const deployedMatches = createResourceDrafts([{ root: deployed, current: upgrade.current }])
    .filter(({ subject }) => subjects.has(subject))
    .flatMap((draft) => assessReleaseRange(matrix, draft, { ...upgrade, isMigrated: false }).ruleMatches)
  const ids = listIds(defaultMatches).difference(listIds(deployedMatches))
  if (ids.size === 0) return ids
  const changes = listChanges()
  return ids.difference(
    listIds(matches.filter((match) => !isDefaultMatch(match) || hasChangedArgument(match, changes))),
  )
}
