import { getBlockHeaderSpan } from '../../hcl/location.ts'
import type { ModuleNode } from '../../workspace/model.ts'
import { CALL_META_ARGUMENTS, getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import type { ConfigurationError } from './configuration-error.ts'
import { listEvaluatedArguments } from './evaluated-arguments.ts'

/** The arguments of the call of `node` that its module does not declare, and the required inputs that the call lacks. */
export function listInvalidInputNames({ caller, module }: ModuleNode): {
  unknownNames: string[]
  missingNames: string[]
} {
  if (!caller) return { unknownNames: [], missingNames: [] }
  const names = listEvaluatedArguments(caller.call).map(({ attribute }) => attribute.name)
  return {
    unknownNames: names.filter((name) => !CALL_META_ARGUMENTS.has(name) && !module.variables.has(name)),
    missingNames: [...module.variables.values()]
      .filter((variable) => !names.includes(variable.name) && !getMergedAttribute(variable, 'default'))
      .map(({ name }) => name),
  }
}

/** Lists the invalid arguments of the module calls in the module of `node`. */
export function listCallErrors(node: ModuleNode): ConfigurationError[] {
  return [...node.children.values()].flatMap((calledNode) => {
    const { call } = calledNode.caller!
    const { unknownNames, missingNames } = listInvalidInputNames(calledNode)
    const { file, block } = call.declarations[0]!
    return [
      ...unknownNames.map((name) => {
        const { file, attribute } = getMergedAttribute(call, name)!
        return { message: `module.${call.name} has no input ${name}`, file, span: attribute, node, calledNode }
      }),
      ...missingNames.map((name) => {
        const span = getBlockHeaderSpan(block)
        return { message: `module.${call.name} requires the input ${name}`, file, span, node, calledNode }
      }),
    ]
  })
}
