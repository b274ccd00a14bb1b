import { z } from 'zod'

// Validates the parts of `PlanJsonDocument` whose shape the check relies on. Attribute values are not traversed.

const attributes = z.custom((value) => typeof value === 'object' && !Array.isArray(value)).optional()

const resourceChange = z.object({
  address: z.string(),
  mode: z.enum(['managed', 'data', 'ephemeral']),
  type: z.string(),
  change: z
    .object({
      actions: z.array(z.string()).min(1),
      before: attributes,
      after: attributes,
      replace_paths: z.array(z.array(z.unknown())).nullish(),
    })
    // Without both values, an update would seem to change nothing.
    .refine(({ actions, before, after }) => !actions.includes('update') || (before && after)),
})

const valuesModule: z.ZodType = z.object({
  resources: z.array(z.object({ address: z.string() })).nullish(),
  child_modules: z.array(z.lazy(() => valuesModule)).nullish(),
})
const values = z.object({ root_module: valuesModule.optional() }).nullish()

const configurationModule: z.ZodType = z.object({
  resources: z.array(z.object({ address: z.string() })).nullish(),
  module_calls: z.record(z.string(), z.object({ module: z.lazy(() => configurationModule).optional() })).nullish(),
})

const providerConfiguration = z.object({
  name: z.string(),
  full_name: z.string().optional(),
  version_constraint: z.string().optional(),
})

export const savedPlanSchema = z.object({
  errored: z.boolean().optional(),
  complete: z.boolean().optional(),
  variables: z.record(z.string(), z.object({})).nullish(),
  resource_changes: z.array(resourceChange).nullish(),
  resource_drift: z.array(resourceChange).nullish(),
  deferred_changes: z.array(z.object({ resource_change: z.object({ address: z.string() }) })).nullish(),
  action_invocations: z.array(z.object({ address: z.string() })).nullish(),
  checks: z.array(z.object({ address: z.object({ kind: z.string() }) })).nullish(),
  planned_values: values,
  prior_state: z.object({ values }).nullish(),
  configuration: z
    .object({
      provider_config: z.record(z.string(), providerConfiguration).nullish(),
      root_module: configurationModule.optional(),
    })
    .nullish(),
})
