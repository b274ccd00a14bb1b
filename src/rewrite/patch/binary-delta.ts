import { spawnSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { deflateSync } from 'node:zlib'

const BASE85_DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~'
const LINE_LENGTH_DIGITS = BASE85_DIGITS.slice(10, 62)
const MIN_COPY_BYTES = 4
const MAX_COPY_BYTES = 0xffffff

const algorithmsByRepository = new Map<string, string>()

function encodeSize(size: number): number[] {
  return size < 0x80 ? [size] : [(size & 0x7f) | 0x80, ...encodeSize(size >>> 7)]
}

/**
 * Returns the longest range of `source` that equals the start of `target`, with size 0 if it is under `MIN_COPY_BYTES`.
 */
function findLongestMatch(source: Buffer, target: Buffer): { offset: number; size: number } {
  let match = { offset: 0, size: 0 }
  for (let size = Math.min(MIN_COPY_BYTES, target.length); size <= target.length; size++) {
    const offset = source.indexOf(target.subarray(0, size), match.offset)
    if (offset < 0) break
    while (size < target.length && source[offset + size] === target[size]) size++
    match = { offset, size }
  }
  return match
}

/** Encodes Git's delta format. Text that occurs anywhere in `source` is copied by offset, so it is not in the delta. */
function encodeDelta(source: Buffer, target: Buffer): Buffer {
  const bytes = [...encodeSize(source.length), ...encodeSize(target.length)]
  for (let position = 0; position < target.length;) {
    const { offset, size } = findLongestMatch(source, target.subarray(position, position + MAX_COPY_BYTES))
    if (size === 0) bytes.push(1, target[position]!)
    else {
      const copy = Buffer.alloc(8, 0xff)
      copy.writeUInt32LE(offset, 1)
      copy.writeUIntLE(size, 5, 3)
      bytes.push(...copy)
    }
    position += size || 1
  }
  return Buffer.from(bytes)
}

function encodeBase85Lines(data: Buffer): string {
  let text = ''
  for (let start = 0; start < data.length; start += LINE_LENGTH_DIGITS.length) {
    const chunk = data.subarray(start, start + LINE_LENGTH_DIGITS.length)
    const padded = Buffer.concat([chunk], Math.ceil(chunk.length / 4) * 4)
    text += LINE_LENGTH_DIGITS[chunk.length - 1]
    for (let index = 0; index < padded.length; index += 4) {
      const word = padded.readUInt32BE(index)
      for (let power = 4; power >= 0; power--) text += BASE85_DIGITS[Math.floor(word / 85 ** power) % 85]
    }
    text += '\n'
  }
  return text
}

function hashBlob(algorithm: string, content: Buffer): string {
  return hash(algorithm, Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]))
}

/** `git apply` hashes a file with the repository's algorithm, after core.autocrlf and .gitattributes convert it. */
function computeObjectId(content: string | Buffer, name: string, repository: string): string {
  const { stdout } = spawnSync('git', ['hash-object', '--stdin', `--path=${name}`], { cwd: repository, input: content })
  return stdout?.toString().trim() || hashBlob('sha1', Buffer.from(content))
}

/** Cached, since a call of git costs more than the rest of a file's patch. */
function getHashAlgorithm(repository: string): string {
  return algorithmsByRepository.getOrInsertComputed(repository, () =>
    computeObjectId('', 'file', repository).length === 64 ? 'sha256' : 'sha1',
  )
}

/** Formats the body of a diff that deletes a file by its hash, so that the patch holds none of `content`. */
export function formatGitBinaryDeletion(content: string | Buffer, name: string, repository: string): string {
  const objectId = computeObjectId(content, name, repository)
  const emptyLiteral = `literal 0\n${encodeBase85Lines(deflateSync(Buffer.alloc(0)))}`
  return `index ${objectId}..${'0'.repeat(objectId.length)}\nGIT binary patch\n${emptyLiteral}\n`
}

/** Formats the part of a file's diff after its `diff --git` line. `name` is relative to `repository`. */
export function formatGitBinaryDelta(before: string, after: string, name: string, repository: string): string {
  const algorithm = getHashAlgorithm(repository)
  const normalizeLineEndings = (text: string): Buffer => Buffer.from(text.replaceAll('\r\n', '\n'))
  const isNormalized =
    before.includes('\r\n') &&
    computeObjectId(before, name, repository) === hashBlob(algorithm, normalizeLineEndings(before))
  const encodeText = isNormalized ? normalizeLineEndings : (text: string) => Buffer.from(text)
  const [source, target] = [encodeText(before), encodeText(after)]
  const delta = encodeDelta(source, target)
  // No reverse delta: it would hold each secret that the edit removes.
  const index = `index ${hashBlob(algorithm, source)}..${hashBlob(algorithm, target)}`
  return `${index}\nGIT binary patch\ndelta ${delta.length}\n${encodeBase85Lines(deflateSync(delta))}\n`
}
