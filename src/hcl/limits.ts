// These limits are documented in docs/workspaces.md.

/** Maximum number of tokens passed to the grammar for one file. Parsing this many takes a few seconds. */
export const MAX_TOKENS_PER_FILE = 1_000_000

/** Maximum nesting of brackets, quotes and interpolations. The grammar's scanner supports 127 levels. */
export const MAX_NESTING_DEPTH = 100

/** Maximum depth of the syntax tree, including operator chains, and maximum number of steps in a traversal. */
export const MAX_SYNTAX_TREE_DEPTH = 1000

/** Maximum number of elements that one evaluation may visit or create. Above it, the result is unknown. */
export const MAX_EVALUATION_COST = 1_000_000

/** Number of times that an expression may exhaust its budget before it is treated as unknown without evaluation. */
export const MAX_BUDGET_EXHAUSTIONS = 3

/** Maximum length of a computed string. Above it, the result is unknown. */
export const MAX_STRING_LENGTH = 1_000_000
