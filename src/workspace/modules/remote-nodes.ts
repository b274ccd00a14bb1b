import type { FileLocation } from '../../errors.ts'
import { getBlockHeaderSpan, getSpanLocation } from '../../hcl/location.ts'
import { parseResourceAddress } from '../instances/address.ts'
import type { AttributeAssignment, ModuleNode, RemoteModuleCall, Root } from '../model.ts'
import { toRemoteModuleCall } from './installed-modules.ts'
import { getMergedAttribute, listModuleNodes } from './module-queries.ts'
import { parseGitSource, parseVersionTag } from './remote-source.ts'

/** Lists the registry and git modules that the user's files call. A Terragrunt unit's source is `tree` itself. */
export function listOutermostRemoteNodes(tree: ModuleNode): ModuleNode[] {
  if (tree.module.installedFrom !== undefined) return [tree]
  return [...tree.children.values()].flatMap(listOutermostRemoteNodes)
}

/** Returns the module that the user's files call and that contains `node`, which is in a registry or git module. */
export function findOutermostRemoteNode(node: ModuleNode): ModuleNode {
  const parent = node.caller?.node
  return parent?.module.installedFrom === undefined ? node : findOutermostRemoteNode(parent)
}

export function findModuleNode({ tree }: Pick<Root, 'tree'>, address: string): ModuleNode | undefined {
  return listModuleNodes(tree).find((node) => node.address === address)
}

/** Whether the resource instance or module at `address` is in an instance of the module at `moduleAddress`. */
export function isAddressInModule(address: string, moduleAddress: string): boolean {
  const steps = parseResourceAddress(address)
  return parseResourceAddress(moduleAddress).every(({ name }, index) => steps[index]?.name === name)
}

/** The source and version with which `root` calls its outermost remote `node`. Undefined if they are not literals. */
export function getRemoteCall(root: Root, { caller }: ModuleNode): RemoteModuleCall | undefined {
  return caller ? toRemoteModuleCall(caller.call) : root.terragruntSource?.call
}

/** The registry version or the git `ref` of the outermost remote `node`, and its release version if it has one. */
export function getSelectedVersion(root: Root, node: ModuleNode): { selector?: string; version?: string } {
  const call = getRemoteCall(root, node)
  const selector = node.version || (parseGitSource(call?.source ?? '')?.ref ?? call?.version)
  return { selector, version: selector && parseVersionTag(selector)?.version }
}

/** Such as `module.aks`; for a Terragrunt unit's source, `the source module`. */
export function formatCallLabel({ address }: Pick<ModuleNode, 'address'>): string {
  return address || 'the source module'
}

/** The assignment of the input `name` in the call of `node`, or in the Terragrunt unit whose source `node` is. */
export function findCallAssignment(root: Root, { caller }: ModuleNode, name: string): AttributeAssignment | undefined {
  return caller ? getMergedAttribute(caller.call, name) : root.environments[0]?.variables.get(name)?.assignment
}

/** The location of the first of `argumentNames` that the call of the outermost remote `node` sets, or of the call. */
export function locateRemoteCall(root: Root, node: ModuleNode, argumentNames: string[]): FileLocation {
  const { caller } = node
  const assignment =
    argumentNames.map((name) => findCallAssignment(root, node, name)).find(Boolean) ??
    (caller ? undefined : root.terragruntSource)
  if (assignment) return getSpanLocation(assignment.file, assignment.attribute)
  const { file, block } = caller!.call.declarations[0]!
  return getSpanLocation(file, getBlockHeaderSpan(block))
}

/** The location of the text that selects the version of the outermost remote `node`. */
export function locateModuleVersion(root: Root, node: ModuleNode): FileLocation {
  return locateRemoteCall(root, node, ['version', 'source'])
}
