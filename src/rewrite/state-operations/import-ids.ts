import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { type Scope, Unknown, type UnknownCause, type Value } from '../../hcl/evaluator/value.ts'
import type { MatrixFormula } from '../../matrix/entries/model.ts'
import { STRICT_SECRET_NAME_PATTERN } from '../../secret-names.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import { createUnsetVariableUnknown } from '../../workspace/instances/unknowns.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { createTopLevelInstance, type DeployedInstance, evaluateConfigPath } from '../draft/block-instances.ts'
import type { DraftBlock } from '../draft/items.ts'
import { parseSubscriptionId } from '../types/subscription.ts'

/** Stands for the provider's subscription in an id that was built without state. No real id contains it. */
export const SUBSCRIPTION_PLACEHOLDER = '<subscription_id>'

/** The unedited body of a resource block, and the formula for the id under which its successor imports it. */
export interface ImportSource {
  body: DraftBlock
  deployedInstances: DeployedInstance[]
  /** Undefined if only state has the id. */
  idFormula?: MatrixFormula
}

/** Evaluates `idFormula` on the arguments of `deployedInstance`. */
export function buildImportId({ body, idFormula }: ImportSource, deployedInstance: DeployedInstance): Value {
  if (!idFormula) return new Unknown([{ kind: 'state', name: 'state' }])
  const blockInstance = createTopLevelInstance(body, deployedInstance)
  const subscriptionId = parseSubscriptionId(deployedInstance.state?.id) ?? SUBSCRIPTION_PLACEHOLDER
  const scope: Scope = {
    resolve: (root, path) =>
      root === 'config' ? evaluateConfigPath(blockInstance, path) : { value: subscriptionId, used: 0 },
  }
  return evaluateExpression(idFormula.expression, scope)
}

/** Gives the fixed segments of `stateId` the case that they have in `idFormula`, since importers are case-sensitive. */
export function normalizeIdCase(stateId: string, idFormula: MatrixFormula | undefined): string {
  const fixedSegments = idFormula?.text.match(/(?<=\/)[\w.]+(?=[/"])/g) ?? []
  // Segments alternate between a key and a name, except that the name after `providers` is fixed too.
  return stateId
    .split('/')
    .map((segment, index, segments) => {
      const isFixed = index % 2 === 1 || segments[index - 1] === 'providers'
      return (isFixed && fixedSegments.find((fixed) => fixed.toLowerCase() === segment.toLowerCase())) || segment
    })
    .join('/')
}

/**
 * Returns the id that imports `deployedInstance`, or undefined if it is unknown. The id from state is given the case of
 * the arguments, because the successor reads its names from the id and a different name forces a replacement.
 */
export function resolveImportId(source: ImportSource, deployedInstance: DeployedInstance): string | undefined {
  const [builtId, stateId] = [buildImportId(source, deployedInstance), deployedInstance.state?.id]
  if (typeof stateId !== 'string') return typeof builtId === 'string' ? builtId : undefined
  const isSameObject = typeof builtId === 'string' && builtId.toLowerCase() === stateId.toLowerCase()
  return isSameObject ? builtId : normalizeIdCase(stateId, source.idFormula)
}

const inputlessEnvironments = new WeakMap<Root, Environment>()

function getInputlessEnvironment(root: Root): Environment {
  return inputlessEnvironments.getOrInsertComputed(root, () => {
    const names = root.tree.module.variables.keys()
    const variables = new Map(names.map((name) => [name, { value: createUnsetVariableUnknown(name) }]))
    return { name: '', variables, hidesSensitive: true }
  })
}

/** Returns the root inputs that the ids or the instance keys depend on, and whether a sensitive variable is involved. */
export function traceImportInputs(source: ImportSource): { inputNames: string[]; isSensitive: boolean } {
  const deployedByNode = new Map(source.deployedInstances.map((deployed) => [deployed.instance.node, deployed]))
  const causes = [...deployedByNode].flatMap(([node, deployed]) =>
    listResourceInstances(deployed.root, getInputlessEnvironment(deployed.root))
      .filter((instance) => instance.node === node && instance.resource === deployed.instance.resource)
      .flatMap((instance) => [buildImportId(source, { ...deployed, instance, state: undefined }), instance.exists])
      .flatMap((value): readonly UnknownCause[] => (value instanceof Unknown ? value.causes : [])),
  )
  const inputCauses = causes.filter(({ kind, name }) => kind === 'variable' || name.endsWith('.workspace'))
  return {
    inputNames: [...new Set(inputCauses.map(({ name }) => name))],
    isSensitive: causes.some(
      ({ kind, name }) => name.startsWith('var.') && (kind === 'unsupported' || STRICT_SECRET_NAME_PATTERN.test(name)),
    ),
  }
}
