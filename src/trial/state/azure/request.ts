import { tryParseJson } from '../../../workspace/files/text-file.ts'
import { type HttpRequestOptions, type HttpResponse, sendHttpRequest } from '../../send-request.ts'

const TIMEOUT_MILLISECONDS = 30_000

/** A failed request to Azure. The message contains no credential. */
export class AzureError extends Error {}

export type AzureRequestOptions = HttpRequestOptions

/** Sends one request with a timeout. Throws an `AzureError` if there is no response. */
export async function sendAzureRequest(url: URL, options: AzureRequestOptions): Promise<HttpResponse> {
  const signal = AbortSignal.any([options.signal, AbortSignal.timeout(TIMEOUT_MILLISECONDS)])
  try {
    return await sendHttpRequest(url, { ...options, signal })
  } catch (error) {
    options.signal.throwIfAborted()
    throw new AzureError(`the request to ${url.host} failed with ${(error as NodeJS.ErrnoException).code}`)
  }
}

/** The string at `path` in the JSON response to a request. */
export async function requestAzureJsonField(
  url: URL,
  options: AzureRequestOptions,
  path: (string | number)[],
): Promise<string> {
  const { response, body } = await sendAzureRequest(url, options)
  const value = path.reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], tryParseJson(body))
  if (response.statusCode === 200 && typeof value === 'string') return value
  throw new AzureError(`${url.host} answered with status ${response.statusCode} and no ${path.join('.')}`)
}
