import { basename, dirname, join, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { parseHclFile } from '../../hcl/parser/parse.ts'
import type { JsonLabelCountResolver, SourceFile } from '../../hcl/syntax.ts'
import { findBodyAttribute, getLiteralString, walkBody, walkExpression } from '../../hcl/walk.ts'
import { getFileReferenceIndex } from '../../workspace/discovery/file-reference-index.ts'
import { readTextFile } from '../../workspace/files/text-file.ts'
import type { Workspace } from '../../workspace/model.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { TERRAGRUNT_UNIT_FILES } from '../../workspace/terragrunt/files.ts'
import { catchUserError } from '../../workspace/user-errors.ts'
import { getSpanText } from '../file-edit.ts'
import type { OutputAccess } from './value-flow.ts'

const countDependencyLabels: JsonLabelCountResolver = (parents, name) =>
  parents.length === 0 && name === 'dependency' ? 1 : undefined

/** Whether the `dependency` block `label` of `file` may name the unit in `directory`. */
function mayNameUnit(file: SourceFile, label: string | undefined, directory: string): boolean {
  const block = file.body.blocks.find(({ type, labels }) => type === 'dependency' && labels[0] === label)
  const expression = block && findBodyAttribute(block.body, 'config_path')?.value
  if (!expression) return true
  // A path in an included file is relative to each unit that includes it.
  const path = TERRAGRUNT_UNIT_FILES.includes(basename(file.path)) ? getLiteralString(expression) : undefined
  if (path !== undefined) return resolve(dirname(file.path), path) === directory
  const lastSegment = /\/([\w.-]+)\/?"$/.exec(getSpanText(file, expression))?.[1]
  return lastSegment === undefined || lastSegment === '..' || lastSegment === basename(directory)
}

function listFileAccesses(file: SourceFile, directory: string, outputNames: string[]): OutputAccess[] {
  const accesses: OutputAccess[] = []
  walkBody(file.body, ({ value }) =>
    walkExpression(value, (expression) => {
      if (expression.kind !== 'traversal' || expression.source.kind !== 'variable') return
      const [label, field, name = ''] = expression.steps.map(getStepAttributeName)
      const isOutput = expression.source.name === 'dependency' && field === 'outputs' && outputNames.includes(name)
      if (isOutput && mayNameUnit(file, label, directory))
        accesses.push({ name, file, steps: expression.steps.slice(2), expression })
    }),
  )
  return accesses
}

/** Lists the expressions in the repository's Terragrunt files that may read `outputNames` of the unit in `directory`. */
export function listDependencyOutputAccesses(
  workspace: Workspace,
  directory: string,
  outputNames: string[],
): OutputAccess[] {
  if (outputNames.length === 0) return []
  const { unitTexts, includablePaths } = getFileReferenceIndex(workspace)
  const paths = [
    ...unitTexts
      .keys()
      .filter((unit) => unit !== directory)
      .flatMap((unit) => TERRAGRUNT_UNIT_FILES.map((name) => join(unit, name))),
    ...includablePaths,
  ]
  return paths
    .filter((path) => /\.hcl(\.json)?$/.test(path))
    .flatMap((path) => {
      const file = catchUserError(() => {
        const text = readTextFile(path)
        return outputNames.some((name) => text.includes(name))
          ? parseHclFile(path, text, countDependencyLabels)
          : undefined
      })
      return !file || file instanceof UserError ? [] : listFileAccesses(file, directory, outputNames)
    })
}
