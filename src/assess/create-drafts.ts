import type { ValueObject } from '../hcl/evaluator/value.ts'
import { createDraftBody } from '../rewrite/draft/items.ts'
import { createDraftReference } from '../rewrite/references/draft.ts'
import type { ReleaseOrdinal } from '../versions/ordinal.ts'
import { listResourceInstances } from '../workspace/instances/resource-instances.ts'
import type { EnvironmentResourceInstance, Module, Resource, Root } from '../workspace/model.ts'
import { findAttributeReferences } from '../workspace/references/find-references.ts'
import type { ResourceDraft } from './model.ts'

function listInstanceStates({ deployed, resource }: EnvironmentResourceInstance): (ValueObject | null | undefined)[] {
  if (resource.mode === 'provider') return [null]
  if (!deployed) return [undefined]
  return deployed.length > 0 ? deployed : [null]
}

/**
 * Identifies `resource` by source position: symlinks and Terragrunt put one block into several modules, which must
 * share one draft.
 */
function computeSourceKey(resource: Resource): string | Resource {
  return resource.declarations.map(({ file, block }) => `${block.start} ${file.path}`).join('\0') || resource
}

/** A block that a Terragrunt unit adds to its fetched source is the user's, so a patch may edit it. */
function getDeclaringModule(module: Module, { declarations }: Resource): Module {
  const { unitFiles } = module
  return unitFiles && declarations.every(({ file }) => unitFiles.has(file))
    ? { ...module, installedFrom: undefined }
    : module
}

/** Creates one draft for each azurerm block, with its deployed instances in all of `roots`. */
export function createResourceDrafts(roots: readonly { root: Root; current: ReleaseOrdinal }[]): ResourceDraft[] {
  const drafts = new Map<string | Resource, ResourceDraft>()
  const sourceKeys = new Map<Resource, string | Resource>()
  const getSourceKey = (resource: Resource): string | Resource =>
    sourceKeys.getOrInsertComputed(resource, () => computeSourceKey(resource))
  for (const { root, current } of roots) {
    for (const environment of root.environments) {
      for (const instance of listResourceInstances(root, environment)) {
        const { resource, node } = instance
        if (!resource.subject || resource.mode === 'ephemeral') continue
        const key = getSourceKey(resource)
        let draft = drafts.get(key)
        if (!draft) {
          draft = {
            resource,
            module: getDeclaringModule(node.module, resource),
            subject: resource.subject,
            body: createDraftBody(resource),
            deployedInstances: [],
            references: [],
            referenceChanges: [],
          }
          drafts.set(key, draft)
        }
        for (const state of listInstanceStates(instance))
          draft.deployedInstances.push({ root, instance, current, state })
      }
    }
    for (const reference of findAttributeReferences(root))
      drafts.get(getSourceKey(reference.resource))?.references.push(createDraftReference(reference))
  }
  return [...drafts.values()]
}
