import type { Expression } from '../hcl/syntax.ts'
import { walkBody, walkExpression } from '../hcl/walk.ts'
import { printResourceAddress } from '../workspace/instances/address.ts'
import type { ModuleInstance } from '../workspace/instances/module-instance.ts'
import { listResourceInstances, type ResourceInstance } from '../workspace/instances/resource-instances.ts'
import type { MergedBlock } from '../workspace/model.ts'
import { getMergedAttribute } from '../workspace/modules/module-queries.ts'
import type { InstanceChange } from './instance-change.ts'
import type { RootSnapshot } from './match-instances.ts'

/** Lists the first two parts of each reference in `expression`, such as `azurerm_subnet.nodes` or `module.aks`. */
function listReferencedNames(expression: Expression | undefined): string[] {
  const names: string[] = []
  if (expression)
    walkExpression(expression, (part) => {
      if (part.kind === 'traversal' && part.source.kind === 'variable' && part.steps[0]?.kind === 'attribute')
        names.push(`${part.source.name}.${part.steps[0].name}`)
    })
  return names
}

function listExplicitDependencies(block: MergedBlock): string[] {
  return listReferencedNames(getMergedAttribute(block, 'depends_on')?.attribute.value)
}

/** The addresses of the managed resources and modules whose planned changes defer the data source `instance`. */
function listDependencyAddresses({ resource, moduleInstance }: ResourceInstance): string[] {
  const getAddresses = ({ steps }: ModuleInstance, names: string[]): string[] =>
    names.map((name) => printResourceAddress([...steps, { name, key: undefined }]))
  const names = listExplicitDependencies(resource)
  // Terraform treats a direct reference to a managed resource as `depends_on`.
  for (const { block } of resource.declarations)
    walkBody(block.body, ({ value }) =>
      names.push(...listReferencedNames(value).filter((name) => moduleInstance.node.module.resources.has(name))),
    )
  const addresses = getAddresses(moduleInstance, names)
  for (let module = moduleInstance; module.caller; module = module.caller.moduleInstance)
    addresses.push(...getAddresses(module.caller.moduleInstance, listExplicitDependencies(module.node.caller!.call)))
  return addresses
}

/** Lists the data sources of `after` that Terraform reads only during the apply, because of `changes`. */
export function listDeferredAddresses({ root, environment }: RootSnapshot, changes: InstanceChange[]): string[] {
  const changedAddresses = [...new Set(changes.map(({ address }) => address))]
  const hasChange = (dependency: string): boolean =>
    changedAddresses.some(
      (address) => address.startsWith(dependency) && /^($|[.[])/.test(address.slice(dependency.length)),
    )
  return listResourceInstances(root, environment)
    .filter(({ resource, exists }) => resource.mode === 'data' && exists !== false)
    .filter((instance) => listDependencyAddresses(instance).some(hasChange))
    .map(({ address }) => address)
}
