import { UserError } from '../../errors.ts'
import { detectUtf16Encoding } from '../../workspace/files/text-file.ts'
import { formatMegabytes, LIMITS } from '../../workspace/limits.ts'

/** The number of leading bytes inspected to distinguish UTF-16 from UTF-8. */
const HEAD_BYTES = 1024

/**
 * Yields the text of `stream` in chunks. Invalid bytes are replaced, since a log in another code page is still useful.
 */
export async function* decodeLog(stream: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let head = Buffer.alloc(0)
  let byteCount = 0
  for await (const chunk of stream) {
    byteCount += chunk.length
    if (byteCount > LIMITS.logBytes) {
      throw new UserError(
        `The log is over ${formatMegabytes(LIMITS.logBytes)}.`,
        'Give only the part that holds the error.',
      )
    }
    if (decoder) yield decoder.decode(chunk, { stream: true })
    else if ((head = Buffer.concat([head, chunk])).length >= HEAD_BYTES) {
      decoder = new TextDecoder(detectUtf16Encoding(head))
      yield decoder.decode(head, { stream: true })
    }
  }
  yield decoder ? decoder.decode() : new TextDecoder(detectUtf16Encoding(head)).decode(head)
}
