import type { GoInterpreter } from './interpreter.ts'
import { applyBinaryOperator, decodeStringLiteral } from './operators.ts'
import type { GoPackages } from './packages.ts'
import { assignValue, callFunction, deferEvaluation } from './statements.ts'
import { findField, getField, type GoNode, listChildren } from './syntax.ts'
import { findStructMember, listStructFieldNames, NUMERIC_TYPE, resolveType } from './types.ts'
import {
  applyOperator,
  catchUnsupported,
  type GoFunction,
  type GoScope,
  GoStruct,
  GoTuple,
  GoType,
  type GoValue,
  isPrimitive,
  OPAQUE,
  SymbolicValue,
  unpackResults,
  UnsupportedCode,
} from './values.ts'

const BUILT_IN_FUNCTIONS: Record<string, GoFunction> = {
  len: (value) => {
    if (value instanceof Map) return value.size
    return Array.isArray(value) || value === null ? (value?.length ?? 0) : applyOperator('length', value)
  },
  append: (list, ...members) => (Array.isArray(list) || list === null ? [...(list ?? []), ...members] : OPAQUE),
  delete: (map, key) => map instanceof Map && map.delete(key),
  make: (type, length) => {
    const kind = type instanceof GoType && type.node.kind
    if (kind === 'map_type') return new Map()
    return kind === 'slice_type' && typeof length === 'number' ? Array<GoValue>(length).fill(OPAQUE) : OPAQUE
  },
  panic: () => {
    throw new UnsupportedCode('panic')
  },
}

/** Evaluates Go expressions. Calls that cannot be followed give `OPAQUE`. */
export class ExpressionEvaluator {
  private readonly interpreter: GoInterpreter
  private readonly packages: GoPackages

  constructor(interpreter: GoInterpreter, packages: GoPackages) {
    this.interpreter = interpreter
    this.packages = packages
  }

  evaluate(node: GoNode, scope: GoScope): GoValue {
    const evaluateField = (field: string): GoValue => this.evaluate(getField(node, field), scope)
    switch (node.kind) {
      case 'interpreted_string_literal':
        return decodeStringLiteral(node.text!)
      case 'raw_string_literal':
        return node.text!.slice(1, -1)
      case 'int_literal':
      case 'float_literal':
        return Number(node.text!.replaceAll('_', ''))
      case 'true':
      case 'false':
        return node.kind === 'true'
      case 'nil':
        return null
      case 'identifier':
      case 'type_identifier':
        return this.evaluateName(node.text!, scope)
      case 'qualified_type':
      case 'selector_expression':
        return this.evaluateSelector(node.children![0]!, node.children![1]!.text!, scope)
      case 'parenthesized_expression':
      case 'literal_element':
        return this.evaluate(node.children![0]!, scope)
      case 'type_assertion_expression':
        return evaluateField('operand')
      case 'type_conversion_expression':
        // A conversion to `[]rune` changes what `len` counts.
        return getField(node, 'type').children?.[0]?.text === 'rune' ? OPAQUE : evaluateField('operand')
      case 'composite_literal':
        return this.evaluateComposite(
          getField(node, 'body'),
          resolveType(this.interpreter, getField(node, 'type'), scope),
          scope,
        )
      case 'func_literal':
        return (...args) => callFunction(this.interpreter, node, scope, args)
      case 'call_expression':
        return this.evaluateCall(node, scope)
      case 'unary_expression':
        return applyUnaryOperator(getField(node, 'operator').text!, evaluateField('operand'))
      case 'binary_expression': {
        const [operator, left] = [getField(node, 'operator').text!, evaluateField('left')]
        if (operator !== '&&' && operator !== '||') return applyBinaryOperator(operator, left, evaluateField('right'))
        return this.interpreter.decide(left, node) === (operator === '||') ? operator === '||' : evaluateField('right')
      }
      case 'index_expression':
        return this.evaluateIndex(node, scope)[0]
      case 'slice_expression': {
        const list = evaluateField('operand')
        const bounds = ['start', 'end'].map((field) => findField(node, field) && evaluateField(field))
        const isKnown = Array.isArray(list) && bounds.every((bound) => typeof (bound ?? 0) === 'number')
        return isKnown ? list.slice(...(bounds as number[])) : OPAQUE
      }
      case 'map_type':
      case 'slice_type':
        return new GoType(node, scope)
      default:
        return OPAQUE
    }
  }

  evaluateMany(node: GoNode, scope: GoScope, count: number): GoValue[] {
    if (node.kind === 'index_expression') return this.evaluateIndex(node, scope)
    const value = this.evaluate(node, scope)
    // The plugin SDK passes a validator the type that the schema declares.
    if (node.kind === 'type_assertion_expression')
      return [value, value instanceof SymbolicValue && value !== OPAQUE ? true : OPAQUE]
    return unpackResults(value, count)
  }

  private evaluateName(name: string, scope: GoScope): GoValue {
    const owner = scope.findOwner(name)
    if (owner) return owner.get(name)!
    if (name === 'string' || name === 'bool' || NUMERIC_TYPE.test(name)) return (value) => value
    if (Object.hasOwn(BUILT_IN_FUNCTIONS, name)) return BUILT_IN_FUNCTIONS[name]!
    return getValueOrOpaque(this.interpreter.findGlobal(scope.file.directory, name))
  }

  private evaluateSelector(operand: GoNode, name: string, scope: GoScope): GoValue {
    const directory =
      operand.text && !scope.findOwner(operand.text) && this.packages.resolveImport(scope.file, operand.text)
    if (directory) return getValueOrOpaque(this.interpreter.findGlobal(directory, name))
    const value = this.evaluate(operand, scope)
    // The conversion methods of a nil `net.IP` return nil.
    if (value === null && /^To(4|16)$/.test(name)) return () => null
    return value instanceof GoStruct ? getValueOrOpaque(findStructMember(this.interpreter, value, name)) : OPAQUE
  }

  private evaluateIndex(node: GoNode, scope: GoScope): [value: GoValue, isPresent: GoValue] {
    const container = this.evaluate(getField(node, 'operand'), scope)
    if (typeof container === 'function') return [container, true]
    const key = this.evaluate(getField(node, 'index'), scope)
    if (Array.isArray(container)) return [typeof key === 'number' ? getValueOrOpaque(container[key]) : OPAQUE, true]
    if (!(container instanceof Map))
      return [container instanceof SymbolicValue ? applyOperator('element', container, key) : OPAQUE, OPAQUE]
    if (!isPrimitive(key)) {
      const isPresent = applyOperator('oneOf', key, ...container.keys())
      // A `map[string]bool` of true values is a set: a missing key reads as false.
      const isSet = container.size > 0 && container.values().every((value) => value === true)
      return [isSet ? isPresent : OPAQUE, isPresent]
    }
    if (container.has(key)) return [container.get(key)!, true]
    // The zero value of an element is known to be nil only where the elements are not primitives.
    return [isPrimitive(container.values().next().value) ? OPAQUE : null, false]
  }

  private evaluateComposite(body: GoNode, type: GoType, scope: GoScope): GoValue {
    const { interpreter } = this
    const evaluateElement = (element: GoNode, typeField?: string): GoValue => {
      const node = element.children![0]!
      if (node.kind !== 'literal_value') return this.evaluate(node, scope)
      const typeNode = typeField && findField(type.node, typeField)
      return typeNode ? this.evaluateComposite(node, resolveType(interpreter, typeNode, type.scope), scope) : OPAQUE
    }
    // Outside an exploration, unsupported code makes only its own element unknown.
    const evaluateMember = (element: GoNode, typeField?: string): GoValue =>
      interpreter.explorer
        ? evaluateElement(element, typeField)
        : catchUnsupported(() => evaluateElement(element, typeField), OPAQUE)
    const elements = listChildren(body)
    if (type.node.kind === 'map_type') {
      const entries = elements.map(({ children }): [GoValue, GoValue] => {
        const [key, value] = [evaluateElement(children![0]!, 'key'), children![1]!]
        return interpreter.isDeferredKey(key)
          ? [key, deferEvaluation(interpreter, value.children![0]!, scope)]
          : [key, evaluateMember(value, 'value')]
      })
      return new Map(entries)
    }
    if (/(slice|array)_type$/.test(type.node.kind))
      return elements.map((element) => (element.kind === 'keyed_element' ? OPAQUE : evaluateMember(element, 'element')))
    if (type.node.kind !== 'struct_type') return OPAQUE
    const struct = new GoStruct({}, type)
    for (const [position, element] of elements.entries()) {
      const isKeyed = element.kind === 'keyed_element'
      const name = isKeyed ? element.children![0]!.children![0]!.text! : listStructFieldNames(type)[position]!
      const isSkipped = interpreter.skippedFields.has(name)
      struct.fields.set(name, isSkipped ? OPAQUE : evaluateMember(isKeyed ? element.children![1]! : element))
    }
    interpreter.onStruct?.(struct)
    return struct
  }

  private evaluateCall(node: GoNode, scope: GoScope): GoValue {
    const callee = this.evaluate(getField(node, 'function'), scope)
    const argumentNodes = listChildren(getField(node, 'arguments'))
    const args: GoValue[] = []
    for (const argument of argumentNodes) {
      const isSpread = argument.kind === 'variadic_argument'
      const value = this.evaluate(isSpread ? argument.children![0]! : argument, scope)
      if (!isSpread) args.push(...(value instanceof GoTuple ? value.members : [value]))
      else if (Array.isArray(value)) args.push(...value)
      else if (value !== null) return OPAQUE
    }
    if (typeof callee === 'function') return callee(...args)
    if (callee instanceof GoType) return getValueOrOpaque(args[0])
    // An unknown function may write through a pointer.
    for (const argument of argumentNodes) {
      const target = findField(argument, 'operator')?.text === '&' && findField(argument, 'operand')
      if (target && scope.findOwner(target.text ?? '')) assignValue(this.interpreter, target, OPAQUE, scope)
    }
    return OPAQUE
  }
}

function getValueOrOpaque(value: GoValue | undefined): GoValue {
  return value === undefined ? OPAQUE : value
}

function applyUnaryOperator(operator: string, operand: GoValue): GoValue {
  if (operator === '!') return applyOperator('not', operand)
  if (operator === '-') return applyOperator('-', 0, operand)
  if (operator !== '*' || !(operand instanceof GoStruct)) return '&*+'.includes(operator) ? operand : OPAQUE
  const copy = new GoStruct(Object.fromEntries(operand.fields), operand.type)
  copy.isOpaque = operand.isOpaque
  return copy
}
