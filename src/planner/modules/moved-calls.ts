import { getRelativePath } from '../../workspace/files/paths.ts'
import type { Root } from '../../workspace/model.ts'
import {
  findModuleNode,
  getSelectedVersion,
  listOutermostRemoteNodes,
  locateModuleVersion,
} from '../../workspace/modules/remote-nodes.ts'
import { formatModuleName } from '../../workspace/modules/remote-source.ts'
import type { ReportedModuleMove } from '../result.ts'

/** Stands for the `ref` of a git source that has none. */
export const DEFAULT_BRANCH_LABEL = 'its default branch'

/** Lists the registry and git modules that have another source, version or `ref` in `after`, located in `locatedRoot`. */
export function listModuleMoves(before: Root, after: Root, locatedRoot: Root, directory: string): ReportedModuleMove[] {
  return listOutermostRemoteNodes(after.tree).flatMap((node) => {
    const { address } = node
    const oldNode = findModuleNode(before, address)
    if (oldNode?.module.installedFrom === undefined) return []
    const [from = DEFAULT_BRANCH_LABEL, to = DEFAULT_BRANCH_LABEL] = [
      getSelectedVersion(before, oldNode).selector,
      getSelectedVersion(after, node).selector,
    ]
    const source = formatModuleName(node.module.installedFrom!)
    if (from === to && source === formatModuleName(oldNode.module.installedFrom)) return []
    const { file, line } = locateModuleVersion(locatedRoot, findModuleNode(locatedRoot, address)!)
    return { address, source, from, to, file: getRelativePath(directory, file), line }
  })
}
