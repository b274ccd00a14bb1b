export const REDACTED_TEXT = '(hidden)'

/** A shorter secret is matched only as a whole word, or it would match within most messages. */
const MIN_SUBSTRING_LENGTH = 8
const MIN_TOKEN_LENGTH = 4
const MAX_PATTERN_LENGTH = 2000
const TOKEN = /[\p{L}\p{N}]+/gu
const WORD = /\(hidden\)|[^\s"'`,()[\]]*[^\s"'`,()[\]:.]/g

export function collapseWhitespace(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** Each secret in every encoding that a message may use, longest first. */
export function listSecretEncodings(secrets: string[]): string[] {
  const encodings = secrets.flatMap((text) => [
    collapseWhitespace(text),
    collapseWhitespace(JSON.stringify(text).slice(1, -1)),
    encodeURIComponent(text.toWellFormed()),
    text.length < MIN_SUBSTRING_LENGTH ? '' : Buffer.from(text).toString('base64'),
  ])
  return [...new Set(encodings)].filter(Boolean).sort((a, b) => b.length - a.length)
}

function createPattern(encoding: string): RegExp | string {
  if (encoding.length > MAX_PATTERN_LENGTH) return encoding
  const escaped = RegExp.escape(encoding)
  return encoding.length >= MIN_SUBSTRING_LENGTH
    ? new RegExp(escaped, 'gi')
    : new RegExp(`(?<!\\w)${escaped}(?!\\w)`, 'g')
}

/** Redacts each complete occurrence of `encodings` in `message`. */
export function redactOccurrences(message: string, encodings: string[]): string {
  const lowerCaseMessage = message.toLowerCase()
  return encodings
    .filter((encoding) => encoding.length <= message.length && lowerCaseMessage.includes(encoding.toLowerCase()))
    .reduce((text, encoding) => text.replaceAll(createPattern(encoding), REDACTED_TEXT), message)
}

export function redactWords(message: string, isSecret: (word: string) => boolean): string {
  return message.replace(WORD, (word) => (word !== REDACTED_TEXT && isSecret(word) ? REDACTED_TEXT : word))
}

function listTokens(text: string): string[] {
  return (text.toLowerCase().match(TOKEN) ?? []).filter((token) => token.length >= MIN_TOKEN_LENGTH)
}

/**
 * Redacts any segment of `secrets`, for a `message` from a program that received them. `otherEncodings` are redacted in
 * the same pass, since redacting one value may split another that contains it.
 */
export function redactSecretSegments(message: string, secrets: string[], otherEncodings: string[] = []): string {
  const encodings = listSecretEncodings(secrets)
  const tokens = new Set(encodings.flatMap(listTokens))
  // A template may join a short secret to other text.
  const shortSecrets = secrets.flatMap((secret) => (secret.length < MIN_SUBSTRING_LENGTH ? listTokens(secret) : []))
  const longestFirst = [...encodings, ...otherEncodings].sort((a, b) => b.length - a.length)
  return redactWords(redactOccurrences(collapseWhitespace(message), longestFirst), (word) =>
    listTokens(word).some((token) => tokens.has(token) || shortSecrets.some((secret) => token.includes(secret))),
  )
}
