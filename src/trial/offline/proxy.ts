import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { join } from 'node:path'
import { createSecureContext, TLSSocket } from 'node:tls'
import { OFFLINE_ERROR_CODE } from '../process/faults.ts'
import { createCertificateAuthority } from './certificate.ts'

/** 3.112.0 lists resource providers regardless of its settings, and fails without a response. */
const LIST_RESOURCE_PROVIDERS = /^\/subscriptions\/[^/]+\/providers\?/

export interface OfflineProxy {
  /** Variables that send a Go program's requests to the proxy. */
  env: NodeJS.ProcessEnv
  close(): void
}

/** The status is 403 because no Azure SDK retries it, and none takes it to mean that a resource is absent. */
function handleRequest({ url = '' }: IncomingMessage, response: ServerResponse): void {
  const isProviderListing = LIST_RESOURCE_PROVIDERS.test(url)
  const error = { code: OFFLINE_ERROR_CODE, message: 'An offline trial does not call Azure.' }
  response.writeHead(isProviderListing ? 200 : 403, { 'content-type': 'application/json', connection: 'close' })
  response.end(JSON.stringify(isProviderListing ? { value: [] } : { error }))
}

/**
 * A proxy that answers every request itself and forwards none. It terminates TLS, because the Azure SDKs retry a
 * refused connection for minutes.
 */
export async function openOfflineProxy(directory: string): Promise<OfflineProxy> {
  const authority = createCertificateAuthority()
  const certificateFile = join(directory, 'proxy-certificate.pem')
  writeFileSync(certificateFile, authority.certificate)
  const server = createServer(handleRequest).on('connect', ({ url = '' }, socket: Socket) => {
    socket.on('error', () => socket.destroy()).unref()
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    const secureContext = createSecureContext(authority.issueCertificate(url.replace(/:\d+$/, '')))
    server.emit('connection', new TLSSocket(socket, { isServer: true, secureContext }))
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    close: () => server.close().closeAllConnections(),
    env: {
      HTTP_PROXY: url,
      HTTPS_PROXY: url,
      SSL_CERT_FILE: certificateFile,
      // Go honours SSL_CERT_FILE on macOS only from 1.27, and there by this setting.
      GODEBUG: 'x509sslcertoverrideplatform=1',
    },
  }
}
