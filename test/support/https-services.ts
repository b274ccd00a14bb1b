import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import tls from 'node:tls'
import { execaSync } from 'execa'
import { onTestFinished } from 'vitest'
import { createTemporaryDirectory } from './directories.ts'

/**
 * Serves `hosts` on loopback, behind a proxy that never forwards, until the test ends. `handleRequest` takes `{ method,
 * url, headers, body }` and returns `{ status, headers, body }`. The returned `env` routes programs to the proxy.
 */
export async function startHttpsServices(hosts: string[], handleRequest) {
  const directory = createTemporaryDirectory()
  const [keyFile, certificateFile] = ['key.pem', 'certificate.pem'].map((name) => path.join(directory, name))
  execaSync('openssl', [
    ...['req', '-x509', '-nodes', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-subj', '/CN=test'],
    ...['-addext', `subjectAltName=${hosts.map((host) => `DNS:${host}`).join()}`],
    ...['-keyout', keyFile, '-out', certificateFile],
  ])
  const cert = fs.readFileSync(certificateFile, 'utf8')
  const defaultCertificates = tls.getCACertificates()
  tls.setDefaultCACertificates([cert])

  const calls: string[] = []
  const server = https.createServer({ key: fs.readFileSync(keyFile), cert }, async (request, response) => {
    const { method, headers } = request
    const url = new URL(request.url, `https://${headers.host}`)
    calls.push(`${method} ${url.host}${url.pathname}`)
    const reply = handleRequest({ method, url, headers, body: await text(request) }) ?? { status: 404 }
    const body = typeof reply.body === 'object' ? JSON.stringify(reply.body) : (reply.body ?? '')
    const defaults = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(body) }
    response.writeHead(reply.status ?? 200, { ...defaults, ...reply.headers }).end(body)
  })
  const sockets = new Set()
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    sockets.add(socket.on('error', () => socket.destroy()))
    if (!hosts.includes(url.replace(/:443$/, ''))) return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    socket.write('HTTP/1.1 200 OK\r\n\r\n', () => server.emit('connection', socket))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    tls.setDefaultCACertificates(defaultCertificates)
    for (const socket of sockets) socket.destroy()
    proxy.close()
  })
  const url = `http://127.0.0.1:${proxy.address().port}`
  const proxies = { HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url, NO_PROXY: '', no_proxy: '' }
  return { calls, env: { ...proxies, SSL_CERT_FILE: certificateFile } }
}
