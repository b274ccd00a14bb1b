import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'

export interface HttpRequestOptions {
  method: 'GET' | 'HEAD' | 'POST'
  headers?: Record<string, string>
  body?: string
  signal: AbortSignal
}

export interface HttpResponse {
  response: IncomingMessage
  body: string
}

/** Sends one request, using the same proxy and certificate store as Terraform. Redirects are not followed. */
export async function sendHttpRequest(url: URL, { body, ...options }: HttpRequestOptions): Promise<HttpResponse> {
  const { getCACertificates } = await import('node:tls')
  const { Agent, request } = await (url.protocol === 'http:' ? import('node:http') : import('node:https'))
  const agent = new Agent({ proxyEnv: process.env, ca: [...getCACertificates(), ...getCACertificates('system')] })
  try {
    const clientRequest = request(url, { ...options, agent }).end(body)
    const [response] = (await once(clientRequest, 'response', { signal: options.signal })) as [IncomingMessage]
    return { response, body: await text(response) }
  } finally {
    agent.destroy()
  }
}
