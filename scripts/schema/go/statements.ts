import type { GoInterpreter } from './interpreter.ts'
import { applyBinaryOperator } from './operators.ts'
import { findField, getField, type GoNode, listChildren, listFieldNames } from './syntax.ts'
import { createZeroValue } from './types.ts'
import {
  DeferredValue,
  type GoScope,
  GoStruct,
  GoTuple,
  type GoValue,
  isPrimitive,
  OPAQUE,
  UnsupportedCode,
} from './values.ts'

const MAX_ITERATIONS = 2000
const MAX_CALL_DEPTH = 60

/** How a statement ends, if not by running on. A bare `return` has no `results`. */
type Completion = 'break' | 'continue' | { results?: GoValue } | undefined

function evaluateList(interpreter: GoInterpreter, list: GoNode, scope: GoScope, count: number): GoValue[] {
  const nodes = listChildren(list)
  return nodes.length === count
    ? nodes.map((node) => interpreter.evaluate(node, scope))
    : interpreter.evaluateMany(nodes[0]!, scope, count)
}

export function assignValue(interpreter: GoInterpreter, target: GoNode, value: GoValue, scope: GoScope): void {
  if (target.text === '_') return
  if (target.kind === 'identifier') {
    const owner = scope.findOwner(target.text!)
    if (owner) owner.set(target.text!, value)
    else interpreter.setGlobal(scope.file.directory, target.text!, value)
    return
  }
  const container = target.kind === 'unary_expression' ? null : interpreter.evaluate(getField(target, 'operand'), scope)
  const key = findField(target, 'field')?.text ?? (container && interpreter.evaluate(getField(target, 'index'), scope))
  if (container instanceof GoStruct) container.fields.set(key as string, value)
  else if (container instanceof Map && isPrimitive(key)) container.set(key, value)
  else if (Array.isArray(container) && typeof key === 'number') container[key] = value
  else if (
    container !== OPAQUE &&
    !interpreter.skippedFields.has(key as string) &&
    !interpreter.explorer?.visitsAllCode
  )
    throw new UnsupportedCode('assignment to an unknown element')
}

function executeAssignment(interpreter: GoInterpreter, node: GoNode, scope: GoScope): undefined {
  const targets = listChildren(getField(node, 'left'))
  const right = getField(node, 'right')
  const operator = findField(node, 'operator')?.text
  const index = findField(targets[0]!, 'index')
  const values =
    index?.text && interpreter.isDeferredKey(interpreter.evaluate(index, scope))
      ? [deferEvaluation(interpreter, right.children![0]!, scope)]
      : evaluateList(interpreter, right, scope, targets.length)
  for (const [position, target] of targets.entries()) {
    const value = values[position] === undefined ? OPAQUE : values[position]
    if (!operator) scope.define(target.text!, value)
    else if (operator === '=') assignValue(interpreter, target, value, scope)
    else {
      const result = applyBinaryOperator(operator.slice(0, -1), interpreter.evaluate(target, scope), value)
      assignValue(interpreter, target, result, scope)
    }
  }
}

function listTokens(node: GoNode): string[] {
  return node.text ? [node.text] : listChildren(node).flatMap(listTokens)
}

export function deferEvaluation(interpreter: GoInterpreter, node: GoNode, scope: GoScope): GoValue {
  if (node.kind !== 'call_expression') return interpreter.evaluate(node, scope)
  return new DeferredValue([scope.file.directory, ...listTokens(node)].join(' '), () =>
    interpreter.evaluate(node, scope),
  )
}

/** Lists the specs of a `var`, `const` or `type` declaration. */
export function listSpecs(node: GoNode): GoNode[] {
  return listChildren(node).flatMap((child) => (child.kind === 'var_spec_list' ? listChildren(child) : [child]))
}

export function evaluateSpec(interpreter: GoInterpreter, spec: GoNode, scope: GoScope): GoValue[] {
  const [names, values, type] = [listFieldNames(spec), findField(spec, 'value'), findField(spec, 'type')]
  if (values) return evaluateList(interpreter, values, scope, names.length)
  return names.map(() => (type ? createZeroValue(interpreter, type, scope) : OPAQUE))
}

function executeSwitch(interpreter: GoInterpreter, node: GoNode, scope: GoScope): Completion {
  const valueNode = findField(node, 'value')
  const value = valueNode ? interpreter.evaluate(valueNode, scope) : true
  const clauses = listChildren(node).filter(({ field }) => !field)
  const isSelected = (option: GoNode): boolean => {
    const optionValue = interpreter.evaluate(option, scope)
    return interpreter.decide(valueNode ? applyBinaryOperator('==', value, optionValue) : optionValue, option)
  }
  const clause =
    clauses.find((candidate) => listChildren(findField(candidate, 'value')).some(isSelected)) ??
    clauses.find(({ kind }) => kind === 'default_case')
  const body = listChildren(clause).find(({ kind }) => kind === 'statement_list')
  const completion = body && executeStatement(interpreter, body, scope)
  return completion === 'break' ? undefined : completion
}

/** Yields once for each iteration of the loop `node`, after defining its variables in the yielded scope. */
function* iterateLoop(interpreter: GoInterpreter, node: GoNode, scope: GoScope): Generator<GoScope> {
  const clause = listChildren(node).find(({ field }) => !field)
  const visitsAllCode = interpreter.explorer?.visitsAllCode
  if (clause?.kind === 'range_clause') {
    const collection = interpreter.evaluate(getField(clause, 'right'), scope) ?? []
    const isKnown = Array.isArray(collection) || collection instanceof Map
    if (!isKnown && !visitsAllCode) throw new UnsupportedCode('loop over an unknown collection')
    for (const entry of isKnown ? [...collection.entries()] : [[0, OPAQUE]]) {
      const iterationScope = scope.createChild()
      listChildren(findField(clause, 'left')).forEach(({ text }, index) => iterationScope.define(text!, entry[index]!))
      yield iterationScope
    }
    return
  }
  const condition = clause?.kind === 'for_clause' ? findField(clause, 'condition') : clause
  const [initializer, update] = ['initializer', 'update'].map((field) => clause && findField(clause, field))
  if (initializer) executeStatement(interpreter, initializer, scope)
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const shouldContinue = condition ? interpreter.evaluate(condition, scope) : OPAQUE
    if (shouldContinue === false) return
    if (shouldContinue !== true && !visitsAllCode) break
    yield scope
    if (shouldContinue !== true) return
    if (update) executeStatement(interpreter, update, scope)
  }
  throw new UnsupportedCode('loop with an unknown number of iterations')
}

function executeStatement(interpreter: GoInterpreter, node: GoNode, scope: GoScope): Completion {
  switch (node.kind) {
    case 'block':
    case 'statement_list': {
      const blockScope = node.kind === 'block' ? scope.createChild() : scope
      for (const statement of listChildren(node)) {
        const completion = executeStatement(interpreter, statement, blockScope)
        if (completion) return completion
      }
      return
    }
    case 'return_statement': {
      const results = listChildren(node.children?.[0]).map((result) => interpreter.evaluate(result, scope))
      return { results: results.length > 1 ? new GoTuple(...results) : results[0] }
    }
    case 'expression_statement':
      interpreter.evaluate(node.children![0]!, scope)
      return
    case 'short_var_declaration':
    case 'assignment_statement':
      return executeAssignment(interpreter, node, scope)
    case 'inc_statement':
    case 'dec_statement': {
      const target = node.children![0]!
      const operator = node.kind === 'inc_statement' ? '+' : '-'
      assignValue(interpreter, target, applyBinaryOperator(operator, interpreter.evaluate(target, scope), 1), scope)
      return
    }
    case 'var_declaration':
    case 'const_declaration':
      for (const spec of listSpecs(node)) {
        const values = evaluateSpec(interpreter, spec, scope)
        listFieldNames(spec).forEach((name, index) => scope.define(name, values[index]!))
      }
      return
    case 'if_statement':
    case 'expression_switch_statement': {
      const [initializer, innerScope] = [findField(node, 'initializer'), scope.createChild()]
      if (initializer) executeStatement(interpreter, initializer, innerScope)
      if (node.kind !== 'if_statement') return executeSwitch(interpreter, node, innerScope)
      const isTrue = interpreter.decide(interpreter.evaluate(getField(node, 'condition'), innerScope), node)
      const branch = findField(node, isTrue ? 'consequence' : 'alternative')
      return branch && executeStatement(interpreter, branch, innerScope)
    }
    case 'for_statement':
      for (const iterationScope of iterateLoop(interpreter, node, scope.createChild())) {
        const completion = executeStatement(interpreter, getField(node, 'body'), iterationScope)
        if (completion === 'break') break
        if (completion && completion !== 'continue') return completion
      }
      return
    case 'break_statement':
    case 'continue_statement':
      if (listChildren(node).length > 0) throw new UnsupportedCode('jump to a label')
      return node.kind === 'break_statement' ? 'break' : 'continue'
    case 'defer_statement':
    case 'empty_statement':
    case 'type_declaration':
      return
    default:
      throw new UnsupportedCode(node.kind)
  }
}

/** Calls the function declaration or literal `node`. The receiver of a method is the first of `args`. */
export function callFunction(interpreter: GoInterpreter, node: GoNode, outerScope: GoScope, args: GoValue[]): GoValue {
  if (interpreter.callDepth >= MAX_CALL_DEPTH) throw new UnsupportedCode('unbounded recursion')
  interpreter.callDepth++
  try {
    return executeFunction(interpreter, node, outerScope, args)
  } finally {
    interpreter.callDepth--
  }
}

function executeFunction(interpreter: GoInterpreter, node: GoNode, outerScope: GoScope, args: GoValue[]): GoValue {
  const scope = outerScope.createChild()
  let position = 0
  for (const parameter of ['receiver', 'parameters'].flatMap((field) => listChildren(findField(node, field)))) {
    const names = listFieldNames(parameter)
    if (names.length === 0) position++
    for (const name of names) {
      const value = parameter.kind === 'variadic_parameter_declaration' ? args.slice(position) : args[position++]
      scope.define(name, value === undefined ? OPAQUE : value)
    }
  }
  const result = findField(node, 'result')
  const resultNames: string[] = []
  for (const parameter of result?.kind === 'parameter_list' ? listChildren(result) : []) {
    for (const name of listFieldNames(parameter)) {
      resultNames.push(name)
      scope.define(name, createZeroValue(interpreter, getField(parameter, 'type'), outerScope))
    }
  }
  const body = findField(node, 'body')
  if (!body) return OPAQUE
  // The body shares the scope of the parameters, so that `:=` assigns to a named result.
  const completion = body.children?.[0] && executeStatement(interpreter, body.children[0], scope)
  if (typeof completion === 'object' && completion.results !== undefined) return completion.results
  const results = resultNames.map((name) => scope.findOwner(name)!.get(name)!)
  return results.length > 1 ? new GoTuple(...results) : (results[0] ?? null)
}
