import { ExpressionEvaluator } from './expressions.ts'
import type { GoInterpreter } from './interpreter.ts'
import { getPackageName, type GoDeclaration, type GoPackages } from './packages.ts'
import { callFunction, evaluateSpec, listSpecs } from './statements.ts'
import { getField, listFieldNames } from './syntax.ts'
import { resolveType } from './types.ts'
import { type GoFunction, GoScope, GoType, type GoValue, OPAQUE, UnsupportedCode } from './values.ts'

type Dependency = [directory: string, name: string, declarationId: number | undefined]

export interface InterpreterOptions extends Pick<GoInterpreter, 'skippedFields' | 'isDeferredKey'> {
  /** Returns the values that replace declarations, by `package.Name` or `package.Type.Method`. */
  createOverrides(interpreter: GoInterpreter): Record<string, GoValue>
}

/** Creates an interpreter for the subset of Go that builds schemas and validates values. */
export function createGoInterpreter(packages: GoPackages, options: InterpreterOptions): GoInterpreter {
  let globals = new Map<string, Map<string, GoValue | undefined>>()
  let dependencies: Dependency[] | undefined
  const memoizedResults = new Map<string | number, { dependencies: Dependency[]; result: unknown }>()

  function createFunction(declaration: GoDeclaration, name: string): GoFunction {
    const call: GoFunction = (...args) => {
      const node = packages.parseDeclaration(declaration)
      if (!node) throw new UnsupportedCode(`syntax error in ${name}`)
      return callFunction(interpreter, node, new GoScope(declaration.file), args)
    }
    return Object.assign(call, { declaration })
  }

  function evaluateDeclaration(declaration: GoDeclaration, name: string): GoValue {
    if (declaration.text.startsWith('func')) return createFunction(declaration, name)
    const node = packages.parseDeclaration(declaration)
    const spec = node && listSpecs(node).find((candidate) => listFieldNames(candidate).includes(name))
    if (!spec) return OPAQUE
    const scope = new GoScope(declaration.file)
    if (node.kind !== 'type_declaration')
      return evaluateSpec(interpreter, spec, scope)[listFieldNames(spec).indexOf(name)]!
    const type = resolveType(interpreter, getField(spec, 'type'), scope)
    return spec.kind === 'type_alias' ? type : new GoType(type.node, type.scope, name)
  }

  const interpreter: GoInterpreter = {
    ...options,
    callDepth: 0,
    resetGlobals: () => globals.clear(),
    memoize<Result>(key: string | number, compute: () => Result): Result {
      let entry = memoizedResults.get(key)
      if (!entry?.dependencies.every(([path, name, id]) => packages.findDeclaration(path, name)?.id === id)) {
        const [outerGlobals, outerDependencies] = [globals, dependencies]
        ;[globals, dependencies] = [new Map(), []]
        memoizedResults.set(key, (entry = { dependencies, result: compute() }))
        ;[globals, dependencies] = [outerGlobals, outerDependencies]
      }
      dependencies?.push(...entry.dependencies)
      return entry.result as Result
    },
    findGlobal(directory, name) {
      const valuesByName = globals.getOrInsertComputed(directory, () => new Map())
      if (valuesByName.has(name)) return valuesByName.get(name)
      let value = overrides.get(`${getPackageName(directory)}.${name}`)
      if (value === undefined) {
        const declaration = packages.findDeclaration(directory, name)
        dependencies?.push([directory, name, declaration?.id])
        // A recursive definition reads this.
        valuesByName.set(name, OPAQUE)
        value = declaration && evaluateDeclaration(declaration, name)
      }
      valuesByName.set(name, value)
      return value
    },
    setGlobal: (directory, name, value) => void globals.getOrInsert(directory, new Map()).set(name, value),
    evaluate: (node, scope) => evaluator.evaluate(node, scope),
    evaluateMany: (node, scope, count) => evaluator.evaluateMany(node, scope, count),
    decide(condition, site) {
      if (typeof condition === 'boolean' && !interpreter.explorer?.visitsAllCode) return condition
      if (!interpreter.explorer) throw new UnsupportedCode('branch on an unknown value')
      return interpreter.explorer.decide(condition, site)
    },
  }
  const evaluator = new ExpressionEvaluator(interpreter, packages)
  const overrides = new Map(Object.entries(options.createOverrides(interpreter)))
  return interpreter
}
