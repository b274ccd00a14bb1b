import { ANY_TYPE } from '../../hcl/evaluator/types/value-type.ts'
import type { PrimitiveValue, Value, ValueType } from '../../hcl/evaluator/value.ts'
import { META_ARGUMENTS } from '../../workspace/instances/resource-value.ts'
import type { ModuleNode } from '../../workspace/model.ts'
import { getMergedAttribute, listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { getDeclaredType, resolveVariableValue } from '../../workspace/variables/variable-value.ts'
import { getResourceAddress, ValueFlowTracer } from './flow-tracer.ts'
import { ANY_ELEMENT, type InputPath } from './operations.ts'
import { type DependencyKind, listFlowOrigins, type ValueFlow } from './value-flow.ts'

/** A resource argument that an input feeds. */
export interface InputSink {
  /** The resource's address within the module, without instance keys. */
  address: string
  type: string
  /** The dotted path of an argument or a block. Empty for the resource's `count` or `for_each`. */
  path: string
  dependency: DependencyKind
}

/** A module's input, or a part of one, from its declared type and from how the module reads it. */
export interface InputShape {
  path: InputPath
  type: ValueType
  parent?: InputShape
  children: Map<string, InputShape>
  /** Undefined if the input or attribute is required, or is not declared. */
  defaultValue?: Value
  isRequired: boolean
  sinks: InputSink[]
  /** The constants with which the module compares the value. */
  comparedValues: Set<PrimitiveValue>
}

function createShape(path: InputPath, type: ValueType, parent?: InputShape): InputShape {
  const shape: InputShape = {
    path,
    type,
    parent,
    isRequired: false,
    children: new Map(),
    sinks: [],
    comparedValues: new Set(),
  }
  parent?.children.set(path.at(-1)!, shape)
  if ('element' in type && isStructuredType(type.element)) createShape([...path, ANY_ELEMENT], type.element, shape)
  if (type.kind === 'object')
    for (const [name, attribute] of type.attributes) addDeclaredShape(shape, name, attribute.type, attribute.fallback)
  return shape
}

function addDeclaredShape(parent: InputShape, name: string, type: ValueType, defaultValue: Value | undefined): void {
  const shape = createShape([...parent.path, name], type, parent)
  Object.assign(shape, { defaultValue, isRequired: defaultValue === undefined })
}

function isStructuredType(type: ValueType): boolean {
  return 'element' in type || type.kind === 'object'
}

/** Returns the shape at `path`, and adds those that the type leaves open. Undefined if the type has no such part. */
function resolveShape(shape: InputShape, [name, ...rest]: InputPath): InputShape | undefined {
  if (name === undefined) return shape
  const { type, children } = shape
  if ('element' in type && isStructuredType(type.element)) return resolveShape(children.get(ANY_ELEMENT)!, rest)
  if (type.kind === 'object' && name === ANY_ELEMENT) return shape
  const childType = type.kind === 'any' || type.kind === 'tuple' ? ANY_TYPE : 'element' in type && type.element
  const child = children.get(name) ?? (childType ? createShape([...shape.path, name], childType, shape) : undefined)
  return child && resolveShape(child, rest)
}

/** Returns a shape whose children are the inputs of `tree`, each with the resource arguments that it feeds. */
export function traceInputShapes(tree: ModuleNode): InputShape {
  const root = createShape([], { kind: 'object', attributes: new Map() })
  for (const variable of tree.module.variables.values()) {
    const defaultValue = getMergedAttribute(variable, 'default') && resolveVariableValue(variable, undefined)
    addDeclaredShape(root, variable.name, getDeclaredType(variable) ?? ANY_TYPE, defaultValue)
  }
  const tracer = new ValueFlowTracer({
    recordComparison({ kind, path }, value) {
      if (kind === 'input') resolveShape(root, path)?.comparedValues.add(value)
    },
  })
  for (const node of listModuleNodes(tree))
    for (const resource of node.module.resources.values()) {
      if (resource.mode !== 'managed' && resource.mode !== 'provider') continue
      const recordSinks = (argumentPath: string[], flow: ValueFlow): void => {
        if (META_ARGUMENTS.has(argumentPath[0] ?? '')) return
        const sink = { address: getResourceAddress(node, resource), type: resource.type, path: argumentPath.join('.') }
        for (const { kind, path, dependency } of listFlowOrigins(flow))
          if (kind === 'input') resolveShape(root, path)?.sinks.push({ ...sink, dependency })
      }
      recordSinks([], tracer.traceRepetition(node, resource))
      tracer.visitBlock(node, resource, recordSinks)
    }
  return root
}

export function findInputShape(root: InputShape, path: InputPath): InputShape | undefined {
  return path.reduce<InputShape | undefined>((shape, name) => shape?.children.get(name), root)
}

/** Lists the shapes below `shape`, parents first. */
export function listDescendantShapes({ children }: InputShape): InputShape[] {
  return [...children.values()].flatMap((child) => [child, ...listDescendantShapes(child)])
}

/** Lists the sinks of `shape`, of its parts, and of the ancestors that the module passes on whole. */
export function listReachedSinks(shape: InputShape): InputSink[] {
  const sinks = [shape, ...listDescendantShapes(shape)].flatMap((part) => part.sinks)
  for (let ancestor = shape.parent; ancestor; ancestor = ancestor.parent)
    sinks.push(...ancestor.sinks.filter(({ dependency }) => dependency !== 'control'))
  return sinks
}

/** `any` if neither the type nor the module's expressions show a structure. */
export function getShapeKind({ type, children }: InputShape): 'primitive' | 'object' | 'list' | 'map' | 'any' {
  if (type.kind === 'list' || type.kind === 'set' || type.kind === 'tuple') return 'list'
  if (type.kind === 'map' || type.kind === 'object') return type.kind
  if (type.kind !== 'any') return 'primitive'
  return children.size === 0 || children.has(ANY_ELEMENT) ? 'any' : 'object'
}

/** Whether a value for `source` has the structure that `target` takes, apart from that of its parts. */
export function hasCompatibleKind(source: InputShape, target: InputShape): boolean {
  const kinds = new Set([source, target].map(getShapeKind))
  return kinds.size === 1 || kinds.has('any') || (kinds.has('map') && kinds.has('object'))
}
