import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import path from 'node:path'
import { execaSync } from 'execa'
import { onTestFinished } from 'vitest'
import { openOfflineAccount } from '../../src/trial/offline/account.ts'
import { createTemporaryDirectory } from './directories.ts'

const HOST = 'management.azure.com'

/** Starts `server` on loopback until the test ends, and returns its URL. */
async function listenOnLoopback(server: http.Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

function createCertificate(directory: string) {
  const [key, cert] = [path.join(directory, 'key.pem'), path.join(directory, 'certificate.pem')]
  const subjectArgs = ['-subj', '/CN=test', '-addext', `subjectAltName=DNS:${HOST}`]
  const keyArgs = ['-x509', '-nodes', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256']
  execaSync('openssl', ['req', ...keyArgs, ...subjectArgs, '-keyout', key, '-out', cert])
  return { file: cert, key: fs.readFileSync(key), cert: fs.readFileSync(cert) }
}

/**
 * Starts a read-only mock Resource Manager that serves `resources` by id, behind a proxy that never forwards. It lists
 * one unregistered resource provider, to expose attempts to register it. The returned `env` is a signed-in account.
 */
export async function startResourceManager(resources: Record<string, object> = {}) {
  const directory = createTemporaryDirectory()
  const calls: string[] = []
  const tls = createCertificate(directory)
  const resourcesById = new Map(
    Object.entries(resources).map(([id, body]) => [id.toLowerCase(), { id, name: path.posix.basename(id), ...body }]),
  )
  const unregisteredProviders = { value: [{ namespace: 'Microsoft.Compute', registrationState: 'NotRegistered' }] }

  const manager = https.createServer(tls, (request, response) => {
    const id = request.url.replace(/\?.*/, '').replace(/^\/+/, '/').toLowerCase()
    calls.push(`${request.method} ${id}`)
    const body = id.endsWith('/providers') ? unregisteredProviders : resourcesById.get(id)
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' })
    response.end(JSON.stringify(body ?? { error: { code: 'ResourceNotFound', message: 'Not found' } }))
  })
  onTestFinished(() => manager.closeAllConnections())
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    socket.on('error', () => socket.destroy())
    if (url === `${HOST}:443`) return socket.write('HTTP/1.1 200 OK\r\n\r\n', () => manager.emit('connection', socket))
    calls.push(`CONNECT ${url}`)
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  const url = await listenOnLoopback(proxy)

  const account = await openOfflineAccount(directory, { PATH: process.env.PATH })
  account.close()
  return { calls, env: { ...account.env, HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '', SSL_CERT_FILE: tls.file } }
}

/** Starts an `http` backend that serves `state`, with locking. `calls` records the method of each request. */
export async function startHttpBackend(state?: string) {
  const calls: string[] = []
  const server = http.createServer(({ method }, response) => {
    calls.push(method)
    response.writeHead(method === 'GET' && !state ? 404 : 200).end(method === 'GET' ? state : undefined)
  })
  const url = await listenOnLoopback(server)
  const block = `terraform {\n  backend "http" {\n    address = "${url}/state"\n    lock_address = "${url}/lock"\n  }\n}\n`
  return { calls, url, block }
}
