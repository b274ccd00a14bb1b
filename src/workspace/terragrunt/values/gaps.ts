import { basename } from 'node:path'
import type { Span } from '../../../hcl/syntax.ts'
import type { Gap } from '../../../verdict/gap.ts'
import { convertErrorToGap, createSourceError } from '../../user-errors.ts'
import type { TerragruntConfig } from '../config.ts'

/**
 * Creates a gap for the unevaluated `span` of a Terragrunt file, which may set variables. `subject` starts the message.
 */
export function createUnevaluatedValuesGap(
  { file }: TerragruntConfig,
  span: Span,
  subject: string,
  nextStep: string,
): Gap {
  const message = `${subject} in ${basename(file.path)} cannot be evaluated without running Terragrunt.`
  return convertErrorToGap(createSourceError(file, span, message, nextStep), 'unevaluated-values')
}
