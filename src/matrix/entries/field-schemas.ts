import { z } from 'zod'
import { UserError } from '../../errors.ts'
import { COMPANION_PROVIDERS, findSubjectProvider } from '../../providers.ts'
import { parseConstraint } from '../../versions/constraint.ts'
import {
  CONVERSION_VOCABULARY,
  EMITTED_EXPRESSION_VOCABULARY,
  type FormulaVocabulary,
  listFormulaProblems,
} from './check-formula.ts'
import type { MatrixFormula, JsonLiteral, RuleEdit } from './model.ts'
import { parseFormula } from './parse-formula.ts'

const VERSION_ERROR = 'must be a release with three parts, such as 4.10.0'

export const nonEmptyTextSchema = z.string().trim().min(1, 'must not be empty')

export const versionSchema = z
  .string({ error: (issue) => (issue.input === undefined ? undefined : VERSION_ERROR) })
  .regex(/^\d{1,3}\.\d{1,3}\.\d{1,3}$/, VERSION_ERROR)

export const argumentPathSchema = z
  .string()
  .regex(/^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/, 'must be a dotted path without indexes')

export const subjectSchema = z
  .string()
  .refine(
    (subject) => /^((data|provider)\.)?\w+$/.test(subject) && findSubjectProvider(subject),
    `must be azurerm_TYPE, data.azurerm_TYPE or provider, or else a type or provider.NAME of ${COMPANION_PROVIDERS.map(({ name }) => name).join(', ')}`,
  )

export const versionConstraintSchema = z.string().transform((input, context) =>
  parseOrAddIssue(context, () => {
    parseConstraint(input)
    return input
  }),
)

/**
 * Returns a zod schema that parses a formula limited to `vocabulary`. Unquoted `true`, `0` and `null` arrive as YAML
 * scalars.
 */
export function createFormulaSchema(vocabulary: FormulaVocabulary): z.ZodType<MatrixFormula> {
  return z
    .union([z.string(), z.number(), z.boolean(), z.null()], {
      error: (issue) => (issue.input === undefined ? undefined : 'must be an expression; put it in quotes'),
    })
    .transform((input, context) =>
      parseOrAddIssue(context, () => {
        const parsed = parseFormula(String(input).trim().replaceAll(/\n\s*/g, ' '))
        for (const message of listFormulaProblems(parsed.expression, vocabulary)) context.addIssue(message)
        return parsed
      }),
    )
}

function parseOrAddIssue<Parsed>(context: z.RefinementCtx, parse: () => Parsed): Parsed {
  try {
    return parse()
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    context.addIssue(error.message)
    return z.NEVER
  }
}

const literalSchema: z.ZodType<JsonLiteral> = z.json()
const conversionSchema = createFormulaSchema(CONVERSION_VOCABULARY).optional()
const emittedExpressionSchema = createFormulaSchema(EMITTED_EXPRESSION_VOCABULARY)
const flagSchema = z.boolean().optional()

const editSchemasByKind = {
  move: z.strictObject({
    from: argumentPathSchema,
    to: argumentPathSchema,
    as: conversionSchema,
    asNullable: conversionSchema,
    reads: conversionSchema,
  }),
  map: z
    .strictObject({
      path: argumentPathSchema,
      values: z.record(z.string(), z.string()).optional(),
      spellings: z.array(nonEmptyTextSchema).optional(),
    })
    .refine((step) => step.values ?? step.spellings, 'needs values or spellings'),
  default: z.strictObject({
    path: argumentPathSchema,
    value: literalSchema,
    newDefault: literalSchema.optional(),
    createBlocks: flagSchema,
  }),
  fromState: z.strictObject({
    path: argumentPathSchema,
    unless: z.array(literalSchema).optional(),
    arguments: z.array(argumentPathSchema).optional(),
    overwrite: flagSchema,
    otherwise: z.enum(['review', 'ignore']).optional(),
    followUp: nonEmptyTextSchema.optional(),
    lookup: nonEmptyTextSchema.optional(),
  }),
  set: z.strictObject({ path: argumentPathSchema, to: emittedExpressionSchema, ifAbsent: flagSchema }),
  remove: z.strictObject({
    path: argumentPathSchema,
    reads: conversionSchema,
    inline: flagSchema,
    ifEmpty: flagSchema,
  }),
  keepIf: z.strictObject({ path: argumentPathSchema, condition: emittedExpressionSchema }),
  addBlock: z.strictObject({ path: argumentPathSchema }),
  toBlocks: z.strictObject({ from: argumentPathSchema, to: argumentPathSchema, argument: argumentPathSchema }),
  toDynamic: z.strictObject({ path: argumentPathSchema }),
  toArgument: z.strictObject({ path: argumentPathSchema, to: argumentPathSchema.optional() }),
  ignore: z.strictObject({
    path: argumentPathSchema,
    why: nonEmptyTextSchema,
    ifAbsent: z.boolean().optional(),
    followUp: nonEmptyTextSchema.optional(),
    lookup: nonEmptyTextSchema.optional(),
  }),
  reads: z.strictObject({
    path: argumentPathSchema,
    to: argumentPathSchema.optional(),
    as: conversionSchema,
    ifEdited: flagSchema,
    except: z.array(z.string().regex(/^\w+(\(\))?$/, 'must be an argument name, or a function name and ()')).optional(),
  }),
  nowObject: z.strictObject({ path: argumentPathSchema }),
  nowSet: z.strictObject({ path: argumentPathSchema }),
  nowSensitive: z.strictObject({ path: argumentPathSchema }),
} satisfies { [Step in RuleEdit as Step['kind']]: z.ZodType<Omit<Step, 'kind'>> }

/** Parses an edit step, written in YAML as `KIND: {…}`. */
export const editStepSchema = z
  .strictObject(editSchemasByKind)
  .partial()
  .transform((step, context) => {
    const [firstEntry, ...otherEntries] = Object.entries(step)
    if (firstEntry && otherEntries.length === 0) return { kind: firstEntry[0], ...firstEntry[1] } as RuleEdit
    context.addIssue(`must hold exactly one of ${Object.keys(editSchemasByKind).join(', ')}`)
    return z.NEVER
  })
