import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { parseExpression } from '../../hcl/parser/parse.ts'
import { printValue } from '../../hcl/printer/print.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import type { TextEdit } from '../../hcl/syntax.ts'
import { walkExpression } from '../../hcl/walk.ts'
import { groupByKey, removeDuplicates } from '../../lists.ts'
import type { MatrixFormula } from '../../matrix/entries/model.ts'
import { parseResourceAddress, printAddressExpression, withResourceType } from '../../workspace/instances/address.ts'
import { findEnabledArgument } from '../../workspace/instances/expansion.ts'
import { listModuleInstances } from '../../workspace/instances/resource-instances.ts'
import { listSecretInstanceKeys } from '../../workspace/instances/secret-keys.ts'
import type { BlockDeclaration, EnvironmentResourceInstance } from '../../workspace/model.ts'
import type { DeployedInstance } from '../draft/block-instances.ts'
import { getExpressionAtPath } from '../draft/dynamic.ts'
import { createTextExpression } from '../draft/expression.ts'
import { substitutePlaceholders } from '../draft/placeholders.ts'
import { findArgumentByName } from '../draft/tree.ts'
import { type ImportSource, resolveImportId, SUBSCRIPTION_PLACEHOLDER, traceImportInputs } from './import-ids.ts'
import type { StateOperation } from './state-operation.ts'

/** The instances of one resource block whose `import` blocks belong in one root module. */
export interface ImportRequest extends ImportSource {
  newType: string
  /** An expression for the subscription id that is valid in the root module; undefined if there is none. */
  subscriptionExpression?: string
}

/** The import ids of one environment of one root, as native-syntax text by new address. */
interface EnvironmentIds {
  deployedInstance: DeployedInstance
  ids: Map<string, string>
}

/** Returns the block of the root module that declares `instance`: its resource block, or the outermost module call. */
export function getRootDeclaration({ resource, node }: EnvironmentResourceInstance): BlockDeclaration {
  let { declarations } = resource
  for (let { caller } = node; caller; { caller } = caller.node) ({ declarations } = caller.call)
  return declarations[0]!
}

function replaceCountIndex(text: string): string {
  const edits: TextEdit[] = []
  walkExpression(parseExpression(text), (node) => {
    if (node.kind === 'traversal' && node.source.kind === 'variable' && node.source.name === 'count')
      edits.push({ start: node.start, end: node.steps[0]!.end, text: 'each.value' })
  })
  return applyTextEdits(text, edits)
}

function listFormulaPaths({ text }: MatrixFormula): string[][] {
  return [...text.matchAll(/\bconfig\.([\w.]+)/g)].map(([, path]) => path!.split('.'))
}

/** One block that repeats the resource's own expressions, and so is right for any input. Needs a root resource. */
function createExpressionImport(request: ImportRequest): StateOperation[] | undefined {
  const { body, idFormula, newType, subscriptionExpression, deployedInstances } = request
  const { node, resource } = deployedInstances[0]!.instance
  if (!idFormula || !subscriptionExpression || node.caller || findEnabledArgument(resource)) return undefined
  if (listFormulaPaths(idFormula).some((path) => !getExpressionAtPath(body, path))) return undefined
  const id = substitutePlaceholders(idFormula, (root, path) =>
    root === 'config' ? getExpressionAtPath(body, path) : createTextExpression(subscriptionExpression),
  ).text
  const to = `${newType}.${resource.name}`
  const [count, forEach] = ['count', 'for_each'].map((name) => findArgumentByName(body, name)?.value.text)
  if (count === undefined) return [{ kind: 'import', to: forEach ? `${to}[each.key]` : to, id, forEach }]
  const indexes = `{ for index in range(${count}) : index => index }`
  return [{ kind: 'import', to: `${to}[each.value]`, id: replaceCountIndex(id), forEach: indexes }]
}

function listEnvironmentIds(request: ImportRequest): EnvironmentIds[] | undefined {
  const { newType, subscriptionExpression } = request
  const environments: EnvironmentIds[] = []
  for (const deployedInstances of groupByKey(request.deployedInstances, ({ instance }) => instance.environment)) {
    if (listSecretInstanceKeys(deployedInstances[0].root, deployedInstances[0].instance.environment).length > 0)
      return undefined
    const ids = new Map<string, string>()
    for (const deployedInstance of deployedInstances) {
      const { instance, state } = deployedInstance
      if (instance.exists === false || state === null) continue
      const id = instance.exists === true ? resolveImportId(request, deployedInstance) : undefined
      if (id === undefined || (id.includes(SUBSCRIPTION_PLACEHOLDER) && !subscriptionExpression)) return undefined
      const address = printAddressExpression(withResourceType(parseResourceAddress(instance.address), newType))
      ids.set(
        address,
        printValue(id).replace(SUBSCRIPTION_PLACEHOLDER, () => `\${${subscriptionExpression}}`),
      )
    }
    environments.push({ deployedInstance: deployedInstances[0], ids })
  }
  return environments
}

const serializeIds = ({ ids }: EnvironmentIds): string => JSON.stringify([...ids])

/** Maps each value of `input` to its ids. Undefined if a value is unknown or sensitive, or has two sets of ids. */
function indexByInput(environments: EnvironmentIds[], input: string): Map<string, EnvironmentIds> | undefined {
  const byValue = new Map<string, EnvironmentIds>()
  for (const environmentIds of environments) {
    const { root, instance } = environmentIds.deployedInstance
    const [scope] = listModuleInstances({ ...instance.environment, hidesSensitive: true }, root.tree)
    const value = evaluateExpression(parseExpression(input), scope!)
    if (typeof value === 'object') return undefined
    // Any other string may be a secret that is not marked as one.
    const publicText = [instance.environment.name, instance.environment.workspace, serializeIds(environmentIds)].join()
    if (typeof value === 'string' && !publicText.toLowerCase().includes(value.toLowerCase())) return undefined
    if (serializeIds(byValue.getOrInsert(String(value), environmentIds)) !== serializeIds(environmentIds))
      return undefined
  }
  return byValue
}

/**
 * One block for each instance address. If the ids depend on the environment, each is selected by an input, so that no
 * environment imports the object of another.
 */
function createLiteralImports(request: ImportRequest, inputNames: string[]): StateOperation[] | undefined {
  const environments = listEnvironmentIds(request)
  if (!environments) return undefined
  const isUniform = new Set(environments.map(serializeIds)).size === 1
  const variableNames = [...request.deployedInstances[0]!.root.tree.module.variables.keys()]
  const otherInputs = isUniform ? [] : [...variableNames.map((name) => `var.${name}`), 'terraform.workspace']
  for (const input of [...inputNames, ...otherInputs]) {
    const byValue = indexByInput(environments, input)
    if (!byValue) continue
    return removeDuplicates(environments.flatMap(({ ids }) => [...ids.keys()])).map((to) => {
      const rows = [...byValue].filter(([, { ids }]) => ids.has(to))
      const keyWidth = Math.max(...rows.map(([value]) => printValue(value).length))
      const table = rows
        .map(([value, { ids }]) => `  ${printValue(value).padEnd(keyWidth)} = ${ids.get(to)}\n`)
        .join('')
      const forEach = `{ for key, id in {\n${table}} : key => id if key == tostring(${input}) }`
      return { kind: 'import', to, id: 'each.value', forEach }
    })
  }
  return isUniform ? [...environments[0]!.ids].map(([to, id]) => ({ kind: 'import', to, id })) : undefined
}

/** Returns the blocks that import every deployed instance of `request`, or undefined if an id cannot be determined. */
export function generateImportOperations(request: ImportRequest): StateOperation[] | undefined {
  const { inputNames, isSensitive } = traceImportInputs(request)
  if (isSensitive) return undefined
  const states = request.deployedInstances.filter(({ instance }) => instance.exists !== false).map(({ state }) => state)
  // An import of an object that does not exist yet fails the plan.
  const expressionImport = states.includes(null) ? undefined : createExpressionImport(request)
  const prefersExpression = states.includes(undefined) || inputNames.length > 0
  return (
    (prefersExpression ? expressionImport : undefined) ?? createLiteralImports(request, inputNames) ?? expressionImport
  )
}
