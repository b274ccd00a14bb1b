import wrapAnsi from 'wrap-ansi'

// wrap-ansi takes quadratic time on long text that is not ASCII, so it gets chunks that end at a space if they can.
const WRAPPED_CHUNK = /.{1,4000}(?: |$)|.{1,4000}/gsu

function wrapLine(line: string, width: number): string[] {
  if (line.length <= width) return [line]
  const indent = /^ {0,12}/.exec(line)![0]
  return line
    .match(WRAPPED_CHUNK)!
    .flatMap((chunk) => wrapAnsi(chunk, width - indent.length, { hard: true }).split('\n'))
    .map((part) => indent + part)
}

/**
 * Wraps `text` at spaces to `width`, keeping each line's indentation. The first line starts with `prefix`, which must
 * have no colour codes; later lines are indented by its length.
 */
export function wrapText(text: string, width: number, prefix = ''): string[] {
  return text
    .split('\n')
    .flatMap((line) => wrapLine(line, Math.max(width - prefix.length, 20)))
    .map((line, index) => ((index === 0 ? prefix : ' '.repeat(prefix.length)) + line).trimEnd())
}
