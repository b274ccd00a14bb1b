// Control characters, line separators, bidirectional controls, lone surrogates and noncharacters.
const UNPRINTABLE = /(?!\n)[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/u
// The prefix of a log command in GitHub Actions or Azure Pipelines.
const LOG_COMMAND = /#(?=#(?:vso)?\[)|:(?=:[a-z-]+(?:::|\s.*?::))/u
const CONTROL_SEQUENCE = new RegExp(`${UNPRINTABLE.source}|${LOG_COMMAND.source}`, 'giu')
const ANY_LOG_COMMAND = new RegExp(LOG_COMMAND.source, 'giu')

function formatUnicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** Replaces control characters and CI log commands in `text` with `\u` escapes. JSON parses to the same value. */
export function escapeControlSequences(text: string): string {
  return text.replace(CONTROL_SEQUENCE, formatUnicodeEscape)
}

/** Equivalent to `escapeControlSequences` for a result of `JSON.stringify`, and 20 times as fast if it is ASCII. */
export function escapeJsonText(json: string): string {
  // `JSON.stringify` escapes every ASCII control character except DEL.
  const isPrintable = Buffer.byteLength(json) === json.length && !json.includes('\x7f')
  return json.replace(isPrintable ? ANY_LOG_COMMAND : CONTROL_SEQUENCE, formatUnicodeEscape)
}

/**
 * Replaces newlines and tabs in `text` with spaces, and escapes control characters and CI log commands. Use it on every
 * name or message from a user's files.
 */
export function escapeSingleLine(text: string): string {
  return escapeControlSequences(text.replace(/(?:\r?\n)+[ \t]*|\t/g, ' '))
}

/** Escapes control characters and CI log commands in `text`, keeping its line breaks and indentation. */
export function escapeMultiline(text: string): string {
  return text.replaceAll('\t', '  ').split(/\r?\n/).map(escapeSingleLine).join('\n')
}
