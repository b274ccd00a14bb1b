// Opening a backend evaluates its settings, the encryption keys and module sources, which may all read variables.
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { parseStaticTraversal } from '../../hcl/static-traversal.ts'
import type { Expression } from '../../hcl/syntax.ts'
import { walkBody, walkExpression } from '../../hcl/walk.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { getMergedAttribute, listTopLevelBlocks } from '../../workspace/modules/module-queries.ts'

/** The root variables that `terraform` blocks, `TF_ENCRYPTION` and the sources of modules read, also through locals. */
function findStaticVariables({ tree }: Root): Set<string> {
  const { module } = tree
  const expressions = new Set<Expression>()
  const names = new Set<string>()
  const addReference = (root: unknown, name: unknown): void => {
    if (root === 'var') names.add(String(name))
    const local = root === 'local' && module.locals.get(String(name))
    if (local) expressions.add(local.attribute.value)
  }
  for (const { block } of listTopLevelBlocks(module, 'terraform'))
    walkBody(block.body, ({ value }) => expressions.add(value))
  for (const assignment of module.calls
    .values()
    .flatMap((call) => ['source', 'version'].map((name) => getMergedAttribute(call, name))))
    if (assignment) expressions.add(assignment.attribute.value)
  for (const [, root, name] of (process.env.TF_ENCRYPTION ?? '').matchAll(/\b(var|local)\.([\w-]+)/g))
    addReference(root, name)
  for (const expression of expressions) {
    walkExpression(expression, (subexpression) => {
      if (subexpression.kind !== 'traversal') return
      const [root, name] = parseStaticTraversal({ ...subexpression, steps: subexpression.steps.slice(0, 1) }) ?? []
      addReference(root, name)
    })
  }
  return names
}

/**
 * The environment variables that set the static variables of `root`, which keeps keys off the command line and the
 * disk. `terraform.tfvars` overrides `TF_VAR_*`, so `-var` options are added in `TF_CLI_ARGS` if `acceptsVarOption`.
 */
export function createStaticVariableEnv(
  root: Root,
  { variables }: Environment,
  acceptsVarOption: boolean,
): NodeJS.ProcessEnv {
  const entries = [...findStaticVariables(root)].flatMap((name) => {
    const value = variables.get(name)?.value ?? null
    if (value === null || !isWhollyKnown(value)) return []
    return { name, text: typeof value === 'string' ? value : printValue(value) }
  })
  const options = entries.map(({ name, text }) => `'-var=${name}=${text.replaceAll("'", `'"'"'`)}'`)
  return {
    ...Object.fromEntries(entries.map(({ name, text }) => [`TF_VAR_${name}`, text])),
    TF_CLI_ARGS: acceptsVarOption && options.length > 0 ? options.join(' ') : undefined,
  }
}
