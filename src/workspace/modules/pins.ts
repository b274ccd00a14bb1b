import { UserError } from '../../errors.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import type { Expression, SourceFile } from '../../hcl/syntax.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { isSourceOfProvider } from '../../providers.ts'
import { parseConstraint } from '../../versions/constraint.ts'
import { isOverrideFile } from '../files/file-names.ts'
import type { AttributeAssignment, Module, VersionPin } from '../model.ts'
import { catchUserError, createSourceError } from '../user-errors.ts'
import { getMergedAttribute, listTopLevelBlocks } from './module-queries.ts'

interface ConstraintExpression {
  file: SourceFile
  expression: Expression
}

/** Resolves a constraint that is not a string literal to the expression that defines its text. */
export type ConstraintFinder = (constraintExpression: ConstraintExpression) => ConstraintExpression | undefined

/** Whether `localName` stands for `module.provider`. */
export function isProviderLocalName(module: Pick<Module, 'provider' | 'providerSources'>, localName: string): boolean {
  return isSourceOfProvider(module.provider, module.providerSources.get(localName) ?? localName)
}

/** Returns the entries of `required_providers` by local name. An override replaces an entire entry. */
export function getRequiredProviders(module: Pick<Module, 'files'>): Map<string, AttributeAssignment> {
  const entries = new Map<string, AttributeAssignment>()
  for (const { file, block } of listTopLevelBlocks(module, 'terraform')) {
    for (const { type, body } of block.body.blocks) {
      if (type !== 'required_providers') continue
      for (const attribute of body.attributes) entries.set(attribute.name, { file, attribute })
    }
  }
  return entries
}

export function getObjectField(object: Expression, name: string): Expression | undefined {
  return object.kind === 'object'
    ? object.items.findLast(({ key }) => getLiteralString(key) === name)?.value
    : undefined
}

export function getProviderSource({ attribute }: AttributeAssignment): string {
  const source = getObjectField(attribute.value, 'source')
  return (source && getLiteralString(source)) ?? `hashicorp/${attribute.name}`
}

/** The constraint of an entry of `required_providers`, which is an object or the constraint alone. */
export function getVersionExpression({ attribute: { value } }: AttributeAssignment): Expression | undefined {
  return value.kind === 'object' ? getObjectField(value, 'version') : value
}

function createPin({ file, expression }: ConstraintExpression): VersionPin {
  if (expression.kind !== 'literal' || expression.value === null) {
    throw createSourceError(
      file,
      expression,
      'The version constraint is not a plain string.',
      'Write it out, as in "~> 4.0".',
    )
  }
  const quoteLength = Number(file.text[expression.start] === '"')
  const span = { start: expression.start + quoteLength, end: expression.end - quoteLength }
  return { constraint: String(expression.value).trim(), file, span, location: getSpanLocation(file, span) }
}

function validatePin(pin: VersionPin): VersionPin {
  const result = catchUserError(() => parseConstraint(pin.constraint))
  if (result instanceof UserError) throw new UserError(result.message, result.nextStep, pin.location)
  return pin
}

export function listProviderPins(module: Module, findConstraint?: ConstraintFinder): VersionPin[] {
  const inRequiredProviders = [...getRequiredProviders(module)]
    .filter(([name]) => isProviderLocalName(module, name))
    .map(([, entry]) => ({ file: entry.file, expression: getVersionExpression(entry) }))
  const inProviderBlocks = [...module.resources.values()]
    .filter(({ subject }) => subject === module.provider.blockSubject)
    .map((provider) => getMergedAttribute(provider, 'version'))
    .map((assignment) => ({ file: assignment?.file, expression: assignment?.attribute.value }))
  return [...inRequiredProviders, ...inProviderBlocks]
    .filter(
      (constraintExpression): constraintExpression is ConstraintExpression =>
        constraintExpression.expression !== undefined,
    )
    .map((constraintExpression) => createPin(findConstraint?.(constraintExpression) ?? constraintExpression))
    .filter(({ constraint }) => constraint !== '')
    .map(validatePin)
}

/** Lists the `required_version` constraints. All apply, except that those in an override file replace earlier ones. */
export function listRequiredVersions({ fileNames }: Module): VersionPin[] {
  let pins: VersionPin[] = []
  for (const [file, name] of fileNames) {
    const filePins = listTopLevelBlocks({ files: [file] }, 'terraform')
      .flatMap(({ block }) => block.body.attributes)
      .filter((attribute) => attribute.name === 'required_version' && attribute.value.kind === 'literal')
      .map(({ value }) => createPin({ file, expression: value }))
    pins = isOverrideFile(name) && filePins.length > 0 ? filePins : [...pins, ...filePins]
  }
  return pins
}
