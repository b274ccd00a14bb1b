import type { Resource } from '../workspace/model.ts'
import { getMergedNestedBlocks } from '../workspace/modules/module-queries.ts'

/** These resources exist only in state. A change to one matters only through what reads it or what it triggers. */
export const STATE_ONLY_TYPE_PATTERN = /^(null_resource$|terraform_data$|time_|random_|tls_|modtm_)/

/** These resources only report a module's use to its authors, so no change to one is a difference. */
export const TELEMETRY_TYPE_PATTERN = /^modtm_/

/** Whether the deletion of `resource` runs nothing and loses no generated secret. */
export function isInertResource(resource: Resource): boolean {
  return (
    /^(null_resource$|terraform_data$|time_)/.test(resource.type) &&
    getMergedNestedBlocks(resource, 'provisioner').length === 0
  )
}
