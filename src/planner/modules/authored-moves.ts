import { isDeepStrictEqual } from 'node:util'
import { listInvalidInputNames } from '../../diff/errors/call-errors.ts'
import { formatTruncatedList } from '../../format-text.ts'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import { isValueObject, type Value } from '../../hcl/evaluator/value.ts'
import { printExpression } from '../../hcl/printer/print.ts'
import { getLiteralString, walkExpression } from '../../hcl/walk.ts'
import { removeDuplicates } from '../../lists.ts'
import { MODULE_INTERFACE_ID } from '../../verdict/finding-ids.ts'
import { ALL_RELEASES_RANGE } from '../../versions/ordinal.ts'
import type { MergedBlock, ModuleNode, Root } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import {
  findModuleNode,
  formatCallLabel,
  isAddressInModule,
  locateRemoteCall,
} from '../../workspace/modules/remote-nodes.ts'
import type { EnvironmentInstanceChange } from '../base/change-findings.ts'
import type { RootFinding } from '../findings/root-findings.ts'
import { listDeployedModuleInstances } from '../module-inputs/call-inputs.ts'
import { listBehaviourChangeFindings } from './change-findings.ts'

/** The values that the user gives the input `name` in each instance of `node`, before conversion to its type. */
function listGivenValues(root: Root, node: ModuleNode, name: string): Value[] {
  if (!node.caller)
    return root.environments.flatMap(({ variables }) => (variables.has(name) ? [variables.get(name)!.value] : []))
  const expression = getMergedAttribute(node.caller.call, name)?.attribute.value
  if (!expression) return []
  return root.environments
    .flatMap((environment) => listDeployedModuleInstances(root, environment, node))
    .map(({ caller }) => evaluateExpression(expression, caller!.scope))
}

/** What the user gives the input `name`: its values, or its expression if they are unknown. */
function describeGivenInput(root: Root, node: ModuleNode, name: string): unknown {
  const values = listGivenValues(root, node, name)
  const expression = node.caller && getMergedAttribute(node.caller.call, name)?.attribute.value
  return expression && !isWhollyKnown(values) ? printExpression(expression) : values
}

function listTypeAttributeNames(variable: MergedBlock | undefined): Set<string> {
  const names = new Set<string>()
  const type = variable && getMergedAttribute(variable, 'type')?.attribute.value
  if (type)
    walkExpression(type, (part) => {
      if (part.kind === 'object') for (const { key } of part.items) names.add(getLiteralString(key) ?? '')
    })
  return names
}

function listNestedKeys(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(listNestedKeys)
  return isValueObject(value) ? Object.entries(value).flatMap(([key, item]) => [key, ...listNestedKeys(item)]) : []
}

/** The object attributes that the user still gives the input `name`, and that Terraform now drops without an error. */
function listDroppedAttributes(after: Root, oldNode: ModuleNode, node: ModuleNode, name: string): string[] {
  const [oldNames, newNames] = [oldNode, node].map(({ module }) => listTypeAttributeNames(module.variables.get(name)))
  if (newNames!.size === 0) return []
  return [...oldNames!.difference(newNames!).intersection(new Set(listNestedKeys(listGivenValues(after, node, name))))]
}

/** The arguments of a module block that the new version rejects, and the required ones that the block lacks. */
function listInterfaceFindings(after: Root, node: ModuleNode): RootFinding[] {
  const { installedFrom: module } = node.module
  const { unknownNames, missingNames } = listInvalidInputNames(node)
  const createFindings = (inputs: string[], problem: string): RootFinding[] =>
    inputs.length === 0
      ? []
      : [
          {
            id: MODULE_INTERFACE_ID,
            title: `The new version of ${node.address} ${problem} ${formatTruncatedList(inputs)}`,
            manual: "Follow the module's upgrade notes, or run aks-upgrade patch --base REF.",
            ranges: [ALL_RELEASES_RANGE],
            effect: 'invalid',
            location: locateRemoteCall(after, node, inputs),
            addresses: [node.address],
            inputs,
            module,
          },
        ]
  return [...createFindings(unknownNames, 'has no input'), ...createFindings(missingNames, 'requires the input')]
}

/**
 * The findings of a pull request that moves the module at `address`. An update or a creation that a changed input
 * feeds is intended. Any other one comes from the module, as does any that an ignored input may have caused.
 * If a patch has edited `after` too, only a change to one of `authoredInputs` is intended.
 */
export function listAuthoredMoveFindings(
  { before, after }: { before: Root; after: Root },
  address: string,
  changes: EnvironmentInstanceChange[],
  authoredInputs?: string[],
): RootFinding[] {
  const [oldNode, node] = [findModuleNode(before, address)!, findModuleNode(after, address)!]
  const droppedAttributes = new Map(
    node.module.variables.keys().map((name) => [name, listDroppedAttributes(after, oldNode, node, name)]),
  )
  const isChangedInput = (name: string): boolean =>
    (authoredInputs?.includes(name) ?? true) &&
    !droppedAttributes.get(name)?.length &&
    !isDeepStrictEqual(describeGivenInput(before, oldNode, name), describeGivenInput(after, node, name))
  const unintendedChanges = changes.filter(
    (change) => isAddressInModule(change.address, address) && !change.inputs?.some(isChangedInput),
  )
  const findings = [...listInterfaceFindings(after, node), ...listBehaviourChangeFindings(unintendedChanges, after)]

  // Terragrunt passes inputs as environment variables, so Terraform ignores one that has no variable.
  const ignoredNames = [
    ...(node.caller ? [] : after.terragruntSource!.inputNames).filter(
      (name) => oldNode.module.variables.has(name) && !node.module.variables.has(name),
    ),
    ...[...droppedAttributes].flatMap(([name, attributes]) => attributes.map((attribute) => `${attribute} in ${name}`)),
  ]
  if (ignoredNames.length === 0 || !unintendedChanges.some(({ action }) => action !== 'create')) return findings
  const inputs = ignoredNames.map((name) => name.replace(/.* in /, ''))
  const ignoredFinding: RootFinding = {
    id: MODULE_INTERFACE_ID,
    title: `The new version of ${formatCallLabel(node)} silently ignores ${formatTruncatedList(ignoredNames, 10)}`,
    manual: 'Give these values under their new names.',
    ranges: [ALL_RELEASES_RANGE],
    location: locateRemoteCall(after, node, inputs),
    addresses: address ? [address] : [],
    inputs: removeDuplicates(inputs),
    module: node.module.installedFrom,
  }
  return [...findings, ignoredFinding]
}
