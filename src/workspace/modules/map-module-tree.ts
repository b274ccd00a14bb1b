import type { Module, ModuleNode } from '../model.ts'
import { formatCallAddress } from './module-queries.ts'

/** Copies the subtree at `tree` as a tree of its own, with each module replaced by the result of `mapModule`. */
export function mapModuleTree(tree: ModuleNode, mapModule: (module: Module) => Module): ModuleNode {
  const mappedModules = new Map<Module, Module>()
  const copyNode = (node: ModuleNode, address: string, caller?: ModuleNode['caller']): ModuleNode => {
    const module = mappedModules.getOrInsertComputed(node.module, mapModule)
    const copy: ModuleNode = { ...node, module, address, caller, children: new Map() }
    for (const [name, child] of node.children) {
      const childAddress = formatCallAddress(address, name)
      copy.children.set(name, copyNode(child, childAddress, { node: copy, call: module.calls.get(name)! }))
    }
    return copy
  }
  return copyNode(tree, '')
}
