import { parseExpression } from '../../hcl/parser/parse.ts'
import type { MatrixFormula } from './model.ts'

/** Parses `text` as an HCL expression. `loadHclParser()` must have resolved. */
export function parseFormula(text: string): MatrixFormula {
  return { text, expression: parseExpression(text) }
}
