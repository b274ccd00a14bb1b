import { z } from 'zod'
import { parseOrdinal } from '../../versions/ordinal.ts'
import { CONDITION_VOCABULARY, EMITTED_EXPRESSION_VOCABULARY } from './check-formula.ts'
import {
  argumentPathSchema,
  createFormulaSchema,
  editStepSchema,
  nonEmptyTextSchema,
  subjectSchema,
  versionConstraintSchema,
  versionSchema,
} from './field-schemas.ts'
import { ENTRY_CLASSES, ENTRY_EFFECTS } from './model.ts'

// The zod schemas of the YAML files that docs/matrix-format.md describes.

const idSchema = z.string().regex(/^\w\S*$/, 'must start with a letter or digit and hold no spaces')
const conditionSchema = createFormulaSchema(CONDITION_VOCABULARY)

/** The fields that a variant can override. In a variant, null unsets the entry's value. */
const ruleFields = {
  resource: z.preprocess((input) => (Array.isArray(input) ? input : [input]), z.array(subjectSchema).min(1)).optional(),
  introduced: versionSchema.optional(),
  fixed: versionSchema.nullish(),
  from: versionConstraintSchema.nullish(),
  each: argumentPathSchema.nullish(),
  when: conditionSchema.nullish(),
  // YAML cannot concatenate lists, so variants share steps through an alias of a nested list.
  edit: z.preprocess((input) => (Array.isArray(input) ? input.flat() : input), z.array(editStepSchema)).nullish(),
  editIf: conditionSchema.nullish(),
  manual: nonEmptyTextSchema.nullish(),
  successor: z
    .strictObject({
      to: subjectSchema,
      since: versionSchema.transform(parseOrdinal),
      id: createFormulaSchema(EMITTED_EXPRESSION_VOCABULARY).optional(),
      updatesOnImport: z.boolean().optional(),
    })
    .optional(),
}

const exampleSchema = z.strictObject({
  config: z.string().default(''),
  rest: z.string().optional(),
  state: z.record(z.string(), z.json()).optional(),
  resource: subjectSchema.optional(),
  from: versionSchema.optional(),
  to: versionSchema.optional(),
  becomes: nonEmptyTextSchema.optional(),
})

const entrySchema = z.strictObject({
  id: idSchema,
  aliases: z.array(idSchema).default([]),
  title: nonEmptyTextSchema,
  detail: nonEmptyTextSchema.optional(),
  workaround: nonEmptyTextSchema.optional(),
  followUp: nonEmptyTextSchema.optional(),
  kind: z.enum(['fault', 'change']),
  class: z.enum(ENTRY_CLASSES),
  effect: z.enum(ENTRY_EFFECTS),
  offered: z.boolean().default(false),
  inferred: z.boolean().default(false),
  errors: z.array(nonEmptyTextSchema).default([]),
  sources: z.array(z.url({ protocol: /^https?$/, error: 'must be a link' })).min(1, 'needs at least one link'),
  ...ruleFields,
  variants: z.array(z.strictObject(ruleFields)).min(1, 'must not be empty').optional(),
  examples: z.strictObject({ fires: exampleSchema, quiet: exampleSchema }).optional(),
})

export const matrixFileSchema = z.strictObject({
  formatVersion: z.literal(1, 'must be 1, the only format that this version of aks-upgrade reads'),
  entries: z.array(entrySchema).default([]),
  waivers: z
    .array(
      z.strictObject({
        id: idSchema,
        reason: nonEmptyTextSchema,
        root: nonEmptyTextSchema.optional(),
        address: nonEmptyTextSchema.optional(),
      }),
    )
    .default([]),
})

export const releasesFileSchema = z.strictObject({
  date: z.iso.date(),
  releases: z.record(versionSchema, z.iso.date()),
})

export type MatrixEntryAsWrittenInYaml = z.output<typeof entrySchema>
export type EntryExampleAsWrittenInYaml = z.output<typeof exampleSchema>
