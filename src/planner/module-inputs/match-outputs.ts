import { computeExpressionFingerprint, createModuleContext } from '../../diff/fingerprint.ts'
import { matchInstances } from '../../diff/match-instances.ts'
import { evaluateExpression } from '../../hcl/evaluator/evaluate.ts'
import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import type { Value } from '../../hcl/evaluator/value.ts'
import { parseExpression } from '../../hcl/parser/parse.ts'
import { printExpression } from '../../hcl/printer/print.ts'
import type { Expression, TraversalStep } from '../../hcl/syntax.ts'
import { removeDuplicates } from '../../lists.ts'
import { ValueFlowTracer } from '../../rewrite/module-inputs/flow-tracer.ts'
import { printAttributeAccess } from '../../rewrite/module-inputs/literal-editor.ts'
import { ANY_ELEMENT, resolveMovedPath } from '../../rewrite/module-inputs/operations.ts'
import {
  isValueOrigin,
  type OutputAccess,
  selectFlowPart,
  type ValueFlow,
} from '../../rewrite/module-inputs/value-flow.ts'
import { getBlockAddress } from '../../workspace/instances/address.ts'
import type { ModuleInstance } from '../../workspace/instances/module-instance.ts'
import type { ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute } from '../../workspace/modules/module-queries.ts'
import { getStepAttributeName } from '../../workspace/references/traversal.ts'
import { getTopModuleInstance } from './call-inputs.ts'
import type { ComparisonOutcome, ComparisonSetup } from './version-comparison.ts'

/** The traversal that replaces the first `stepCount` steps of an access. */
export interface OutputSuccessor {
  name: string
  text: string
  stepCount: number
}

/** An output, or the part of one that further steps select. */
interface OutputPart {
  name: string
  /** The further steps, such as `[0].id`. */
  stepsText: string
  flow: ValueFlow
}

/** Pairs the outputs of the two versions by the values that they pass on. */
export class OutputMatcher {
  private readonly setup: ComparisonSetup
  private readonly outcome: ComparisonOutcome
  private readonly tracer = new ValueFlowTracer()
  /** The old and the new module in each scenario, evaluated so that a resource has the same id in both. */
  private readonly instancePairs: [ModuleInstance, ModuleInstance][]
  /** The new address of each resource block that moves. */
  private readonly newAddresses = new Map<string, string>()

  constructor(setup: ComparisonSetup, outcome: ComparisonOutcome) {
    this.setup = setup
    this.outcome = outcome
    const { oldRoot } = setup
    this.instancePairs = outcome.snapshots.flatMap((snapshot, index): [ModuleInstance, ModuleInstance][] => {
      const pairs = matchInstances({ root: oldRoot, environment: oldRoot.environments[index]! }, snapshot, new Set())
      for (const { before, after } of pairs)
        if (before && after) this.newAddresses.set(getBlockAddress(before.address), getBlockAddress(after.address))
      const [before, after] = [pairs.find((pair) => pair.before)?.before, pairs.find((pair) => pair.after)?.after]
      return before && after
        ? [[getTopModuleInstance(before.moduleInstance), getTopModuleInstance(after.moduleInstance)]]
        : []
    })
  }

  /** Returns `unchanged` if `access` keeps its value, and undefined if no output of the new version has that value. */
  findSuccessor({ name, steps }: Pick<OutputAccess, 'name' | 'steps'>): OutputSuccessor | 'unchanged' | undefined {
    const [oldTree, newTree] = [this.setup.oldRoot.tree, this.setup.newRoot.tree]
    if (!oldTree.module.outputs.has(name)) return 'unchanged'
    const oldParts = this.listSelectedParts(oldTree, name, steps.slice(1))
    if (newTree.module.outputs.has(name)) {
      const newPart = this.listSelectedParts(newTree, name, steps.slice(1)).at(-1)!
      const [oldOrigins, newOrigins] = [
        this.describeFlow(oldParts.at(-1)!.flow, true),
        this.describeFlow(newPart.flow, false),
      ]
      const isSameSource = oldOrigins.length === 0 || oldOrigins.some((origin) => newOrigins.includes(origin))
      if (isSameSource || this.compareParts(oldParts.at(-1)!, newPart) === 'equal') return 'unchanged'
    }
    const newParts = [0, 1].flatMap((depth) =>
      [...newTree.module.outputs.keys()].flatMap((newName) => this.listParts(newTree, newName, depth)),
    )
    for (const [index, oldPart] of oldParts.entries()) {
      const match = newParts.find((newPart) => this.isSameValue(oldPart, newPart))
      if (match)
        return {
          name: match.name,
          text: printAttributeAccess('', [match.name]) + match.stepsText,
          stepCount: index + 1,
        }
    }
    return undefined
  }

  /** Lists the output `name`, then the part that each further constant step selects. */
  private listSelectedParts(tree: ModuleNode, name: string, steps: TraversalStep[]): OutputPart[] {
    const parts: OutputPart[] = [{ name, stepsText: '', flow: this.tracer.traceOutput(tree, name) }]
    for (const step of steps) {
      if (step.kind === 'splat' || (step.kind === 'index' && step.key.kind !== 'literal')) break
      const { stepsText, flow } = parts.at(-1)!
      const stepText = step.kind === 'index' ? `[${printExpression(step.key)}]` : `.${step.name}`
      parts.push({
        name,
        stepsText: stepsText + stepText,
        flow: selectFlowPart(flow, getStepAttributeName(step) ?? ANY_ELEMENT),
      })
    }
    return parts
  }

  /** Depth 1 gives the attributes of an object literal, the first element of a list, and the `id` and `name` of a resource. */
  private listParts(tree: ModuleNode, name: string, depth: number): OutputPart[] {
    const flow = this.tracer.traceOutput(tree, name)
    if (depth === 0) return [{ name, stepsText: '', flow }]
    const oldOutputFlows = [...this.setup.oldRoot.tree.module.outputs.keys()].flatMap((oldName) =>
      this.tracer.traceOutput(this.setup.oldRoot.tree, oldName),
    )
    const attributeNames = flow.flatMap((variant) => {
      if (variant.kind === 'record') return variant.names
      return variant.kind === 'resource'
        ? oldOutputFlows.flatMap((origin) =>
            origin.kind === 'resource' ? (origin.path[variant.path.length] ?? []) : [],
          )
        : []
    })
    return removeDuplicates([...attributeNames, ANY_ELEMENT]).map((key) => ({
      name,
      stepsText: key === ANY_ELEMENT ? '[0]' : printAttributeAccess('', [key]),
      flow: selectFlowPart(flow, key),
    }))
  }

  /** Describes where each part of the value comes from, in the addresses and inputs of the new version. */
  private describeFlow(flow: ValueFlow, isOld: boolean, prefix = ''): string[] {
    const descriptions = flow.flatMap((variant) => {
      if (variant.kind === 'collection') return this.describeFlow(variant.members, isOld, `${prefix}[]`)
      if (variant.kind === 'record')
        return variant.names.flatMap((name) => this.describeFlow(variant.getField(name), isOld, `${prefix}.${name}`))
      if (!isValueOrigin(variant) || variant.dependency === 'control') return []
      let { path } = variant
      if (isOld)
        path =
          variant.kind === 'input'
            ? resolveMovedPath(path, this.outcome.operations)
            : path.with(0, this.newAddresses.get(path[0]!) ?? path[0]!)
      return `${variant.dependency} ${prefix} ${path.join('.')}`
    })
    return removeDuplicates(descriptions).sort()
  }

  private compareParts(oldPart: OutputPart, newPart: OutputPart): 'equal' | 'null' | 'different' | 'unknown' {
    const results = this.instancePairs.map(([oldInstance, newInstance]) => {
      const [first, second] = [evaluatePart(oldInstance, oldPart), evaluatePart(newInstance, newPart)]
      if (first.fingerprint === second.fingerprint) return first.value === null || first.value === '' ? 'null' : 'equal'
      return isWhollyKnown([first.value, second.value]) && typeof first.value !== 'object' ? 'different' : 'unknown'
    })
    return (['different', 'unknown', 'equal'] as const).find((result) => results.includes(result)) ?? 'null'
  }

  /** Equal values may be a coincidence of this caller's inputs, so the two must also have an origin in common. */
  private isSameValue(oldPart: OutputPart, newPart: OutputPart): boolean {
    const [oldOrigins, newOrigins] = [this.describeFlow(oldPart.flow, true), this.describeFlow(newPart.flow, false)]
    if (!oldOrigins.some((origin) => newOrigins.includes(origin))) return false
    const result = this.compareParts(oldPart, newPart)
    const isPassedOn =
      String(oldOrigins) === String(newOrigins) && oldOrigins.every((origin) => origin.startsWith('value'))
    return result === 'equal' || (isPassedOn && result !== 'different')
  }
}

function evaluatePart(
  instance: ModuleInstance,
  { name, stepsText }: OutputPart,
): { value: Value; fingerprint: string } {
  const output = getMergedAttribute(instance.node.module.outputs.get(name)!, 'value')?.attribute.value
  const access = parseExpression(`output${stepsText}`)
  const source: Expression = output ? { ...access, kind: 'parentheses', inner: output } : access
  const expression = access.kind === 'traversal' ? { ...access, source } : source
  return {
    value: evaluateExpression(expression, instance),
    fingerprint: computeExpressionFingerprint({ expression, context: createModuleContext(instance) }),
  }
}
