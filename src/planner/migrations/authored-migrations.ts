import { createResourceDrafts } from '../../assess/create-drafts.ts'
import { evaluateExpression, withBindings } from '../../hcl/evaluator/evaluate.ts'
import { listIterationEntries } from '../../hcl/evaluator/value-operations.ts'
import { type Scope, Unknown, type Value } from '../../hcl/evaluator/value.ts'
import { parseQuotedExpression } from '../../hcl/static-traversal.ts'
import type { Block } from '../../hcl/syntax.ts'
import { findBodyAttribute } from '../../hcl/walk.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import type { DeployedInstance } from '../../rewrite/draft/block-instances.ts'
import { findImportBlocks } from '../../rewrite/types/rename-type.ts'
import type { InstanceMigration } from '../../trial/model.ts'
import type { Gap } from '../../verdict/gap.ts'
import type { ReleaseOrdinal } from '../../versions/ordinal.ts'
import {
  type AddressStep,
  getBlockAddress,
  parseResourceAddress,
  printResourceAddress,
  printAddressWithoutKeys,
  withResourceType,
} from '../../workspace/instances/address.ts'
import { listModuleInstances, listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { createIsRemovedWithoutDestroy } from '../../workspace/state/retained-addresses.ts'
import { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import type { Project } from '../project.ts'
import { type BlockMigration, createBlockMigration, getSuccessorType, listMigrationRules } from './block-migration.ts'
import { createInstanceMigration } from './migrate-instances.ts'
import { rewriteTypes } from './rewrite-types.ts'

/** The changes of type that a pull request makes. */
export interface AuthoredMigrations {
  /** The root at the ref, with those blocks rewritten, so that both trees have the same types and arguments. */
  migratedRoot: Root
  migrateInstance: InstanceMigration
  /** One for each deployed instance that is forgotten and not imported again. */
  gaps: Gap[]
}

/** Returns the ids that the `import` block may give the instance at `steps`. An unknown key matches any instance. */
function listImportedIds({ body }: Block, steps: AddressStep[], rootScope: Scope): Value[] {
  const [to, id, forEach] = ['to', 'id', 'for_each'].map((name) => findBodyAttribute(body, name)?.value)
  const entries = forEach && listIterationEntries(evaluateExpression(forEach, rootScope))
  if (entries instanceof Unknown) return [entries]
  const scopes = entries?.map(([key, value]) => withBindings(rootScope, { each: { key, value } })) ?? [rootScope]
  const traversal = parseQuotedExpression(to!)
  const keyExpressions = traversal?.kind === 'traversal' ? traversal.steps.filter((step) => step.kind === 'index') : []
  const expectedKeys = steps.flatMap(({ key }) => key ?? [])
  const isTarget = (scope: Scope): boolean =>
    keyExpressions.length === expectedKeys.length &&
    keyExpressions.every(({ key }, index) => {
      const value = evaluateExpression(key, scope)
      return value instanceof Unknown || String(value) === String(expectedKeys[index])
    })
  return scopes.filter(isTarget).map((scope) => (id ? evaluateExpression(id, scope) : new Unknown([])))
}

function findImportGap(root: Root, newType: string, { instance, state }: DeployedInstance): Gap[] {
  const environment = root.environments.find(({ name }) => name === instance.environment.name)
  if (!environment || instance.exists === false || state === null) return []
  const steps = withResourceType(parseResourceAddress(instance.address), newType)
  const blocks = findImportBlocks(root, printAddressWithoutKeys(steps))
  const ids = blocks.flatMap(({ block }) =>
    listImportedIds(block, steps, listModuleInstances(environment, root.tree)[0]!),
  )
  const isDeployedId = (id: Value): boolean =>
    typeof id !== 'string' || typeof state?.id !== 'string' || id.toLowerCase() === state.id.toLowerCase()
  if (instance.exists === true ? ids.some(isDeployedId) : blocks.length > 0) return []
  const address = printResourceAddress(steps)
  const reason = `${instance.address} is forgotten, and no import block gives its id to ${address}.`
  return [
    {
      kind: 'unexpected-creation',
      scope: { kind: 'resource', name: address },
      reason,
      nextStep: 'Add or correct that import block.',
    },
  ]
}

/**
 * Finds the blocks of `baseRoot` that `root` forgets, and declares with the successor type under the same name.
 * `project` must have the workspace of `baseRoot`. Undefined if there is none.
 */
export function findAuthoredMigrations(
  project: Project,
  baseRoot: Root,
  root: Root,
  current: ReleaseOrdinal,
): AuthoredMigrations | undefined {
  const hasRemovedType = listUniqueModules(baseRoot.tree).some(({ resources }) =>
    resources.values().some(({ subject }) => subject && listMigrationRules(project.matrix, subject).length > 0),
  )
  if (!hasRemovedType) return undefined
  const isRetained = createIsRemovedWithoutDestroy(root)
  const isDeclared = (address: string): boolean =>
    listResourceInstances(root, root.environments[0]!).some((instance) => getBlockAddress(instance.address) === address)
  const isAuthored = ({ draft, rule }: BlockMigration): boolean =>
    draft.deployedInstances.every(
      ({ instance }) =>
        (instance.resource.mode === 'data' ? !isDeclared(getBlockAddress(instance.address)) : isRetained(instance)) &&
        isDeclared(
          printAddressWithoutKeys(withResourceType(parseResourceAddress(instance.address), getSuccessorType(rule))),
        ),
    )
  const migrations = createResourceDrafts([{ root: baseRoot, current }]).flatMap((draft) => {
    const rules = listMigrationRules(project.matrix, draft.subject)
    const migration = rules.length > 0 ? createBlockMigration(draft, rules) : undefined
    return migration && 'editedDraft' in migration && isAuthored(migration) ? [migration] : []
  })
  if (migrations.length === 0) return undefined
  const gaps = migrations
    .filter(({ draft }) => draft.resource.mode === 'managed')
    .flatMap(({ draft, rule }) =>
      draft.deployedInstances.flatMap((deployed) => findImportGap(root, getSuccessorType(rule), deployed)),
    )
  return {
    migratedRoot: rewriteTypes(new WorkspaceOverlay(project.workspace, [baseRoot]), migrations).getRoot(0),
    migrateInstance: createInstanceMigration(baseRoot, migrations),
    gaps: removeDuplicatesByKey(gaps, ({ reason }) => reason),
  }
}
