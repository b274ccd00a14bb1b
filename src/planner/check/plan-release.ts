import { UserError } from '../../errors.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import type { Matrix } from '../../matrix/entries/model.ts'
import { getNodeAttribute, getSchemaHistory } from '../../matrix/schema/history.ts'
import { type CatalogProvider, findSubjectProvider, isSourceOfProvider } from '../../providers.ts'
import type { PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { parseConstraint, satisfiesProviderConstraint } from '../../versions/constraint.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { RootReport } from '../result.ts'
import { getProviderReleaseCatalog } from '../search/release-index.ts'
import type { PlannedInstance } from './model.ts'
import { type PlanRoot, readLockedVersion } from './plan-root.ts'

/** The release of a provider that made a plan, which the plan's JSON does not record. */
export interface PlanRelease {
  /** Oldest first, and never empty. */
  possible: ReleaseOrdinal[]
  source: RootReport['current']['source']
}

function listProviderConstraints({ configuration }: PlanJsonDocument, provider: CatalogProvider): string[] {
  return Object.values(configuration?.provider_config ?? {}).flatMap(({ name, full_name, version_constraint }) =>
    isSourceOfProvider(provider, full_name ?? name) && version_constraint ? version_constraint : [],
  )
}

/** A plan lists every top-level attribute that the schema of its release has, and no other. */
function fitsSchema({ change: { type, action, before, after } }: PlannedInstance, release: ReleaseOrdinal): boolean {
  const attributes = action === 'create' ? after : before
  return getSchemaHistory(type)
    .children.entries()
    .every(
      ([name, node]) =>
        name === 'id' ||
        name === 'timeouts' ||
        node.steps.some(({ earliest, from }) => earliest <= release && release < from) ||
        Object.hasOwn(attributes, name) === (getNodeAttribute(node, release) !== undefined),
    )
}

export function filterInstancesByProvider(instances: PlannedInstance[], provider: CatalogProvider): PlannedInstance[] {
  return instances.filter(({ change }) => findSubjectProvider(change.type) === provider)
}

/** Takes the release of `matrix.provider` from `to`, or from a lock file that agrees with `plan`, or infers it from `plan` alone. */
export function determinePlanRelease(
  plan: PlanJsonDocument,
  instances: PlannedInstance[],
  { root, matrix, to }: { root: PlanRoot; matrix: Matrix; to?: string },
): PlanRelease {
  const { provider } = matrix
  const catalog = getProviderReleaseCatalog(matrix)
  const constraints = listProviderConstraints(plan, provider)
  const isAllowed = (release: ReleaseOrdinal): boolean =>
    constraints.every((text) => satisfiesProviderConstraint(catalog.getVersion(release), parseConstraint(text)))
  if (to !== undefined) {
    const release = catalog.parseRelease(to, '--to')
    if (isAllowed(release)) return { possible: [release], source: 'flag' }
    throw new UserError(
      `--to ${to} does not meet the plan's ${provider.name} constraint, ${constraints.join(', ')}.`,
      'Give the release that `terraform version` shows in the root.',
    )
  }
  const samples = removeDuplicatesByKey(filterInstancesByProvider(instances, provider), ({ change }) => change.type)
  const allowed = catalog.listMatching(constraints)
  const fitting = allowed.filter((release) => samples.every((sample) => fitsSchema(sample, release)))
  // No listed release fits a plan from a newer one.
  const possible = [fitting, allowed].find(({ length }) => length > 0) ?? [catalog.newest + 1]
  const lockedVersion = readLockedVersion(root, provider)
  const locked = lockedVersion && parseOrdinal(lockedVersion)
  return locked && (catalog.isListed(locked) ? possible.includes(locked) : isAllowed(locked))
    ? { possible: [locked], source: 'lock' }
    : { possible, source: 'inferred' }
}
