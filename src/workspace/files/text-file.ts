import { isUtf8 } from 'node:buffer'
import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { UserError } from '../../errors.ts'
import { formatMegabytes, LIMITS } from '../limits.ts'

const FAILURES_BY_ERROR_CODE: Record<string, [cause: string, nextStep: string]> = {
  ENOENT: ['it does not exist', 'Check the path, and its target if it is a symbolic link.'],
  ENOTDIR: ['it, or one of its parent paths, is a file', 'Give the directory that holds the file, or check the path.'],
  EISDIR: ['it is a directory', 'Give the path of a file.'],
  EACCES: ['permission is denied', 'Make it readable for this user.'],
  ELOOP: ['it is a loop of symbolic links', 'Remove or repair the link.'],
}

export function createUnreadablePathError(path: string, error: unknown): UserError {
  const { code = 'an unknown error' } = error as NodeJS.ErrnoException
  const [cause, nextStep] = FAILURES_BY_ERROR_CODE[code] ?? [
    `the system reported ${code}`,
    'Check that it can be opened.',
  ]
  return new UserError(`Cannot read this path: ${cause}.`, nextStep, { file: path })
}

/** A pipe, such as `<(terraform state pull)`, can be read only once, and a workspace may be read again. */
const pipeContentCache = new Map<string, Buffer>()

/**
 * Reads at most `maxBytes` + 1 bytes, since a pipe or device has no size and may never end. Undefined if over the
 * limit.
 */
function readBytesWithinLimit(path: string, maxBytes: number): Buffer | undefined {
  const descriptor = openSync(path, 'r')
  try {
    const stats = fstatSync(descriptor)
    if (stats.size > maxBytes) return undefined
    const bytes = Buffer.allocUnsafe((stats.isFile() ? stats.size : maxBytes) + 1)
    let size = 0
    for (let bytesRead = 1; bytesRead > 0 && size < bytes.length; size += bytesRead) {
      bytesRead = readSync(descriptor, bytes, size, bytes.length - size, null)
    }
    if (size > maxBytes) return undefined
    if (!stats.isFile()) pipeContentCache.set(path, bytes.subarray(0, size))
    return bytes.subarray(0, size)
  } finally {
    closeSync(descriptor)
  }
}

export function readFileBytes(path: string, maxBytes: number): Buffer {
  try {
    const bytes = pipeContentCache.get(path) ?? readBytesWithinLimit(path, maxBytes)
    if (bytes) return bytes
  } catch (error) {
    throw createUnreadablePathError(path, error)
  }
  const message = `The file is larger than the limit of ${formatMegabytes(maxBytes)}.`
  throw new UserError(message, 'Check that it is the right file, or split it.', { file: path })
}

export function detectUtf16Encoding(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const [first, second, third] = bytes
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0)) return 'utf-16be'
  return undefined
}

function decodeUtf8(path: string, bytes: Buffer): string {
  const nextStep = 'Save it as UTF-8.'
  if (detectUtf16Encoding(bytes)) throw new UserError('The file is saved as UTF-16.', nextStep, { file: path })
  if (isUtf8(bytes)) return bytes.toString()
  const lines = bytes.toString('latin1').split('\n')
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1'))) + 1
  throw new UserError('The file is not valid UTF-8.', nextStep, { file: path, line })
}

/** Reads `path` as UTF-8 and keeps any byte order mark, so that writing the text back gives the same bytes. */
export function readTextFile(path: string): string {
  return decodeUtf8(path, readFileBytes(path, LIMITS.configurationBytes))
}

/** Reads a file that is never written back, so the UTF-16 that PowerShell's `>` produces is accepted too. */
export function readDataTextFile(path: string, maxBytes = LIMITS.stateBytes): string {
  return decodeDataText(path, readFileBytes(path, maxBytes))
}

/** Decodes `bytes` as `readDataTextFile` does. `path` names their source in an error. */
export function decodeDataText(path: string, bytes: Buffer): string {
  const encoding = detectUtf16Encoding(bytes)
  return encoding ? new TextDecoder(encoding).decode(bytes) : decodeUtf8(path, bytes)
}

/** Returns undefined if `text` is not JSON. The parser's error is discarded because it quotes `text`. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch {
    return undefined
  }
}
