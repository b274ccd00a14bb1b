import { createResourceDrafts } from '../../assess/create-drafts.ts'
import { createDeletionEdit } from '../../rewrite/print/delete.ts'
import { createBlockInsertionEdit } from '../../rewrite/print/insert-block.ts'
import { createResourceEdits } from '../../rewrite/print/resource.ts'
import { createReferenceEdits } from '../../rewrite/references/rewrite-references.ts'
import { printStateOperation } from '../../rewrite/state-operations/state-operation.ts'
import { createTypeRenameEdits, findImportBlocks } from '../../rewrite/types/rename-type.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import type { WorkspaceOverlay } from '../patches/workspace-overlay.ts'
import type { ImportInsertions } from './block-imports.ts'
import { type BlockMigration, getDraftKey, getSuccessorType } from './block-migration.ts'
import { createInstanceMigration, withMigratedInstances } from './migrate-instances.ts'

/** The `removed` block goes in the module of the resource, so that it protects every caller of that module. */
function listInsertions(migrations: BlockMigration[], imports: ImportInsertions): ImportInsertions {
  const removals = migrations
    .map(({ draft }) => draft.resource)
    .filter(({ mode }) => mode === 'managed')
    .map(({ declarations, address }) => ({
      anchor: declarations[0]!,
      text: printStateOperation({ kind: 'removed', from: address }),
    }))
  const dataSources = migrations.flatMap(({ subscription }) => subscription?.declaration ?? [])
  const insertions: ImportInsertions = [...dataSources, ...removals, ...imports]
  return insertions.filter(({ key }, index) => !key || insertions.findIndex((other) => other.key === key) === index)
}

/**
 * Returns a copy of `base` in which the blocks of `migrations` and their references have the successor types, and state
 * is as it will be after the import. The drafts of `migrations` must come from the roots of `base`.
 */
export function rewriteTypes(
  base: WorkspaceOverlay,
  migrations: BlockMigration[],
  imports: ImportInsertions = [],
): WorkspaceOverlay {
  const overlay = base.clone()
  const obsoleteImports = migrations.flatMap(({ draft }) =>
    draft.deployedInstances.flatMap(({ root, instance }) => findImportBlocks(root, getBlockAddress(instance.address))),
  )
  overlay.apply([
    ...migrations.flatMap(({ editedDraft: { module, resource, body } }) => createResourceEdits(module, resource, body)),
    ...listInsertions(migrations, imports).map(createBlockInsertionEdit),
    ...obsoleteImports.map(({ file, block }) => createDeletionEdit(file, block)),
  ])

  const migrationsByKey = new Map(migrations.map((migration) => [getDraftKey(migration.draft), migration]))
  overlay.apply(
    overlay.roots.flatMap((root) =>
      createReferenceEdits(
        root,
        (reference) => migrationsByKey.get(getDraftKey(reference))?.editedDraft.referenceChanges ?? [],
      ),
    ),
  )
  // A block that several roots link to has references in the files of each.
  overlay.apply(
    overlay.roots.flatMap((root) =>
      createResourceDrafts([{ root, current: 0 }]).flatMap((draft) => {
        const rule = migrationsByKey.get(getDraftKey(draft))?.rule
        return rule ? createTypeRenameEdits(root, draft.module, draft.resource, getSuccessorType(rule)) : []
      }),
    ),
  )
  return overlay.fork((root, index) =>
    withMigratedInstances(root, createInstanceMigration(base.getRoot(index), migrations)),
  )
}
