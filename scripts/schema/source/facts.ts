import type { Term } from '../../../src/matrix/schema/constraints/term.ts'
import { exploreAllPaths } from '../go/explore.ts'
import type { GoInterpreter } from '../go/interpreter.ts'
import { GO_ERROR } from '../go/standard-library.ts'
import { GoStruct, GoTuple, type GoValue, isPrimitive, OPAQUE, SymbolicValue } from '../go/values.ts'
import { findIdFormat } from './id-format.ts'
import { getMember } from './provider-library.ts'
import { findReplacementConditions } from './replacements.ts'

/** What the source of one release says of one path. An absent member is unset; null is unknown. */
export interface PathFacts {
  type?: string
  required?: boolean
  optional?: boolean
  computed?: boolean
  forceNew?: boolean
  /** Null if a function supplies it. */
  default?: string | number | boolean | null
  minItems?: number
  maxItems?: number
  /** Whether the validator accepts `value`, which for a list or set is a member. */
  accepts?: Term
  conflictsWith?: string[]
  exactlyOneOf?: string[]
  atLeastOneOf?: string[]
  requiredWith?: string[]
  /** Whether a change from `old` to `new` replaces the resource. */
  replacesIf?: Term
  /** Whether the provider hides some differences between the configuration and the state. */
  suppressesDiff?: boolean
  /** Whether the elements are objects. */
  hasMembers?: boolean
  /** For the subject itself, the template of its id. */
  idFormat?: string
  /** For the subject itself, the version of its state. */
  schemaVersion?: number
  /** Whether some members of the block could not be read. */
  isIncomplete?: boolean
}

/** By dotted path. The empty path is the subject itself. */
export type SubjectFacts = Map<string, PathFacts>

const COPIED_FIELDS = ['type', 'required', 'optional', 'computed', 'forceNew', 'minItems', 'maxItems'] as const
const RELATION_FIELDS = ['conflictsWith', 'exactlyOneOf', 'atLeastOneOf', 'requiredWith'] as const

function readField(struct: GoStruct, name: string): GoValue {
  return struct.fields.get(name[0]!.toUpperCase() + name.slice(1)) ?? null
}

/** Returns whether `validator` accepts `value`. It returns warnings and errors, or diagnostics, or one error. */
function exploreValidator(interpreter: GoInterpreter, validator: GoValue): Term | undefined {
  if (typeof validator !== 'function') return validator === null ? undefined : null
  const explorePaths = (): Term =>
    exploreAllPaths(interpreter, () => {
      const result = validator(new SymbolicValue(['value']), 'key')
      const errors = result instanceof GoTuple ? result.members[1]! : result
      if (errors === null || (Array.isArray(errors) && errors.length === 0)) return true
      return [errors].flat().includes(GO_ERROR) ? false : null
    })
  const term = validator.declaration ? interpreter.memoize(validator.declaration.id, explorePaths) : explorePaths()
  // A validator that rejects everything was misread.
  return term === true ? undefined : term || null
}

function readPathFacts(interpreter: GoInterpreter, schema: GoStruct): PathFacts {
  const facts: PathFacts = {}
  for (const name of COPIED_FIELDS) {
    const value = readField(schema, name)
    if (isPrimitive(value) && value) Object.assign(facts, { [name]: value })
  }
  if (!facts.required && !facts.optional) return facts
  const defaultValue = readField(schema, 'DefaultFunc') ? OPAQUE : readField(schema, 'Default')
  if (defaultValue !== null) facts.default = isPrimitive(defaultValue) ? defaultValue : null
  for (const name of RELATION_FIELDS) {
    const keys = readField(schema, name)
    if (Array.isArray(keys) && keys.length > 0 && keys.every((key) => typeof key === 'string')) facts[name] = keys
  }
  const element = facts.type === 'list' || facts.type === 'set' ? readField(schema, 'Elem') : schema
  if (element instanceof GoStruct && facts.type !== 'map') {
    const validator = readField(element, 'ValidateFunc') ?? readField(element, 'ValidateDiagFunc')
    facts.accepts = exploreValidator(interpreter, validator)
    const isNormalized = [schema, element].some(
      (struct) => readField(struct, 'DiffSuppressFunc') ?? readField(struct, 'StateFunc'),
    )
    if (isNormalized) facts.suppressesDiff = true
  }
  return facts
}

function collectMemberFacts(interpreter: GoInterpreter, resource: GoValue, path: string, facts: SubjectFacts): void {
  const schemaFunction = resource instanceof GoStruct && readField(resource, 'SchemaFunc')
  const members = typeof schemaFunction === 'function' ? schemaFunction() : getMember(interpreter, resource, 'Schema')
  if (path) facts.get(path)!.hasMembers = true
  if (members !== null && !(members instanceof Map)) facts.get(path)!.isIncomplete = true
  for (const [name, schema] of members instanceof Map ? members : []) {
    if (typeof name !== 'string' || !(schema instanceof GoStruct)) {
      facts.get(path)!.isIncomplete = true
      continue
    }
    const memberPath = path ? `${path}.${name}` : name
    facts.set(memberPath, readPathFacts(interpreter, schema))
    const element = readField(schema, 'Elem')
    if (element === OPAQUE || (element instanceof GoStruct && element.type?.name === 'Resource'))
      collectMemberFacts(interpreter, element, memberPath, facts)
  }
}

/** Reads the facts of `resource`, a `schema.Resource` or `schema.Provider`. */
export function readSubjectFacts(interpreter: GoInterpreter, resource: GoValue): SubjectFacts {
  const facts: SubjectFacts = new Map([['', {}]])
  collectMemberFacts(interpreter, resource, '', facts)
  if (!(resource instanceof GoStruct)) return facts
  const schemaVersion = readField(resource, 'SchemaVersion')
  facts.set('', {
    ...facts.get(''),
    idFormat: findIdFormat(interpreter, readField(resource, 'Importer')),
    schemaVersion: typeof schemaVersion === 'number' ? schemaVersion : undefined,
  })
  for (const [key, condition] of findReplacementConditions(interpreter, readField(resource, 'CustomizeDiff'))) {
    const pathFacts = facts.get(key.replaceAll(/\.(\d+|#)(?=\.|$)/g, ''))
    if (pathFacts && condition !== false) pathFacts.replacesIf = condition
  }
  return facts
}
