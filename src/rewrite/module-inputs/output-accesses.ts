import type { MergedBlock, ModuleNode } from '../../workspace/model.ts'
import { listModuleNodes, listTopLevelBlocks } from '../../workspace/modules/module-queries.ts'
import { removeDuplicatesByKey } from '../../lists.ts'
import { ValueFlowTracer } from './flow-tracer.ts'
import { listFlowOrigins, type OutputAccess } from './value-flow.ts'

function createCallPredicate(callNode: ModuleNode): (node: ModuleNode) => boolean {
  return ({ caller }) => caller?.call === callNode.caller!.call
}

/** Lists the outputs of the root module `tree` whose values derive from one of the outputs `names` of `callNode`. */
export function listDependentOutputs(tree: ModuleNode, callNode: ModuleNode, names: Set<string>): MergedBlock[] {
  const tracer = new ValueFlowTracer({ isOriginCall: createCallPredicate(callNode) })
  return [...tree.module.outputs.values()].filter((output) =>
    listFlowOrigins(tracer.traceOutput(tree, output.name)).some(
      ({ kind, path: [name], dependency }) =>
        kind === 'call' && (name === undefined ? dependency !== 'control' && names.size > 0 : names.has(name)),
    ),
  )
}

/** Lists the expressions in `tree` that read an output of `callNode`, also through locals, loops and other modules. */
export function listOutputAccesses(tree: ModuleNode, callNode: ModuleNode): OutputAccess[] {
  const accesses: OutputAccess[] = []
  const isOriginCall = createCallPredicate(callNode)
  const tracer = new ValueFlowTracer({ isOriginCall, recordOutputAccess: (access) => accesses.push(access) })
  const calledNodes = new Set(listModuleNodes(tree).filter(isOriginCall).flatMap(listModuleNodes))
  const nodes = listModuleNodes(tree).filter((node) => !calledNodes.has(node))
  for (const node of nodes) {
    const { module } = node
    const declarations = ['locals', 'check', 'import'].flatMap((type) => listTopLevelBlocks(module, type))
    const blocks = [...module.resources.values(), ...module.calls.values(), ...module.outputs.values()]
    for (const block of [...blocks, { name: '', declarations }]) tracer.visitBlock(node, block, () => {})
  }
  const installedFiles = new Set(
    nodes.flatMap(({ module }) => (module.installedFrom === undefined ? [] : module.files)),
  )
  return removeDuplicatesByKey(accesses, ({ file, expression, name }) => [
    file.path,
    expression.start,
    expression.end,
    name,
  ]).map((access) => (installedFiles.has(access.file) ? { ...access, steps: [] } : access))
}
