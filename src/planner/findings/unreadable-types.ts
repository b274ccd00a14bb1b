import { findSchemaFaultReleaseRanges } from '../../matrix/schema/faults.ts'
import { getSchemaHistory } from '../../matrix/schema/history.ts'
import { findSubjectProvider } from '../../providers.ts'
import { UNREADABLE_TYPE_ID } from '../../verdict/finding-ids.ts'
import { parseResourceAddress } from '../../workspace/instances/address.ts'
import { listResourceInstances } from '../../workspace/instances/resource-instances.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import type { RootFinding } from './root-findings.ts'

function listDeclaredTypes({ tree }: Root): string[] {
  return listUniqueModules(tree).flatMap(({ resources }) =>
    [...resources.values()].flatMap(({ subject }) => subject ?? []),
  )
}

/** The instances in the state of `environment`, or else those that `deployed` configures. */
function listDeployedAddresses({ state, name }: Environment, deployed: Root | undefined): string[] {
  if (state) return [...state.instances.keys()]
  const environment = deployed?.environments.find((other) => other.name === name)
  const instances = environment ? listResourceInstances(deployed!, environment) : []
  return instances.filter(({ exists }) => exists !== false).map(({ address }) => address)
}

/**
 * Terraform needs the schema of each type in state, even to forget its instances. So a release that lacks a type cannot
 * plan until its removal from the configuration has been applied. `deployed` is the configuration at `--base`.
 */
export function listUnreadableTypeFindings(root: Root, deployed?: Root): RootFinding[] {
  const stateTypes = root.environments.flatMap(({ state }) =>
    ((state?.document.resources ?? []) as { type: string }[]).map(({ type }) => type),
  )
  const deployedTypes = new Set([...stateTypes, ...(deployed ? listDeclaredTypes(deployed) : [])])
  if (deployedTypes.size === 0) return []
  return [...deployedTypes.difference(new Set(listDeclaredTypes(root)))].flatMap((type): RootFinding[] => {
    const ranges =
      findSubjectProvider(type) === root.tree.module.provider
        ? findSchemaFaultReleaseRanges(getSchemaHistory(type), 'removed').map(({ range }) => range)
        : []
    if (ranges.length === 0) return []
    const typeInstances = root.environments.flatMap((environment) =>
      listDeployedAddresses(environment, deployed)
        .filter((address) => parseResourceAddress(address).at(-1)?.name.startsWith(`${type}.`))
        .map((address) => ({ address, environment: environment.name })),
    )
    if (typeInstances.length === 0) return []
    return [
      {
        id: UNREADABLE_TYPE_ID,
        title: `The state still holds ${type}, which this release cannot read`,
        manual:
          'Apply the change that removes or migrates it on a release that has the type, in every environment. Move the pin in a later change.',
        ranges,
        effect: 'plan-fails',
        addresses: [...new Set(typeInstances.map(({ address }) => address))],
        environments: [...new Set(typeInstances.map(({ environment }) => environment))],
      },
    ]
  })
}
