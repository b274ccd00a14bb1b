import type { MatrixEntry } from './model.ts'

/** The entry for a replacement that propagates. It applies to every type, so it has no YAML rule. */
export const DEPENDENT_REPLACEMENT_ENTRY: MatrixEntry = {
  id: 'dependent-replacement',
  aliases: [],
  title: 'A resource is replaced because it takes the id of a replaced resource',
  detail:
    'The id of a resource that is being replaced is unknown until apply, so each argument that takes it and cannot be ' +
    'updated in place forces another replacement.',
  workaround: 'Prevent the first replacement.',
  kind: 'change',
  class: 'blocks',
  effect: 'replace',
  isInferred: false,
  isOffered: false,
  errors: [],
  sources: ['https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors#forcenew'],
  affects: [],
}
