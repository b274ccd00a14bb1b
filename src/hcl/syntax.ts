/** Offsets into `SourceFile.text`, in UTF-16 code units. `end` is exclusive. */
export interface Span {
  start: number
  end: number
}

export interface SourceFile {
  path: string
  /** The file's exact content, including its byte order mark and line endings. */
  text: string
  /** The `body` of a `template` has one unnamed attribute, whose value is the whole file. */
  syntax: 'native' | 'json' | 'template'
  body: Body
  /** In source order. The span of a line comment excludes its line ending. */
  comments: Span[]
}

/** The span of a block's body excludes the braces. */
export interface Body extends Span {
  attributes: HclAttribute[]
  blocks: Block[]
}

/** Spans from the name (in JSON, its opening quote) to the end of the value. */
export interface HclAttribute extends Span {
  name: string
  value: Expression
}

/** Spans from the block type to the closing brace. In JSON, spans the innermost object, including its braces. */
export interface Block extends Span {
  type: string
  labels: string[]
  body: Body
  /** JSON only: the whole `"type": …` property, which several blocks may share. */
  property?: Span
}

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%'

/** A step of a traversal. Spans `.name`, `[key]`, `.0`, `[*]` or `.*`. */
export type TraversalStep = Span &
  (
    | { kind: 'attribute'; name: string }
    | { kind: 'index'; key: Expression; isLegacy: boolean }
    | { kind: 'splat'; isLegacy: boolean }
  )

export type Expression = Span &
  (
    | { kind: 'literal'; value: string | number | boolean | null }
    /** A string with interpolations or directives. One with neither is a literal. */
    | { kind: 'template'; parts: Expression[] }
    /** The concatenation of the `fragments` that a `%{ for }` directive yields. */
    | { kind: 'join'; fragments: Expression }
    | { kind: 'variable'; name: string }
    /** `source` is never itself a traversal: `var.a[0]` is the variable `var` and two steps. */
    | { kind: 'traversal'; source: Expression; steps: TraversalStep[] }
    | { kind: 'call'; name: string; args: Expression[]; expandsLast: boolean }
    | { kind: 'tuple'; items: Expression[] }
    /** A bare-word key is a string literal. */
    | { kind: 'object'; items: { key: Expression; value: Expression }[] }
    | {
        kind: 'for'
        keyName?: string
        valueName: string
        collection: Expression
        /** Present when the result is an object. */
        key?: Expression
        value: Expression
        filter?: Expression
        isGrouped: boolean
      }
    | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
    | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
    | { kind: 'unary'; operator: '!' | '-'; operand: Expression }
    | { kind: 'parentheses'; inner: Expression }
  )

export type ExpressionOfKind<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>

/** Returns the label count of the JSON property `name` if it is a block inside `parents`, or else undefined. */
export type JsonLabelCountResolver = (parents: Pick<Block, 'type' | 'labels'>[], name: string) => number | undefined

export interface TextEdit extends Span {
  text: string
}
