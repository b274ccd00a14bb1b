import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa, execaSync } from 'execa'
import { onTestFinished, vi } from 'vitest'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from './directories.ts'

const REGISTRY_HOST = 'registry.test'

/** Starts an HTTP server on loopback until the test ends, and returns its host and port. */
export async function startLoopbackServer(handler) {
  const server = http.createServer(handler)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  vi.stubEnv('no_proxy', '127.0.0.1')
  return `127.0.0.1:${server.address().port}`
}

/** Appends `settings` to a copy of the CLI configuration in use. */
export function stubCliConfig(settings: string) {
  const { TF_CLI_CONFIG_FILE } = process.env
  const text = `${TF_CLI_CONFIG_FILE ? fs.readFileSync(TF_CLI_CONFIG_FILE, 'utf8') : ''}\n${settings}\n`
  vi.stubEnv('TF_CLI_CONFIG_FILE', path.join(createTemporaryDirectory({ 'user.tfrc': text }), 'user.tfrc'))
}

export const renderHostBlock = (host, url) => `host "${host}" {\n  services = { "modules.v1" = "${url}" }\n}\n`

/**
 * Serves `modules[NAME][VERSION]`, the text of a `main.tf`, as `acme/NAME/azurerm` on `host` by the module registry
 * protocol. Set `interceptRequest` on the result to answer a request differently; it then returns true.
 */
export async function startModuleRegistry(modules, { host = REGISTRY_HOST, token } = {}) {
  const registry = { requests: [], downloads: [], interceptRequest: undefined }
  const address = await startLoopbackServer((request, response) => {
    const [, , , name, , version, action] = request.url.split(/[/?]/)
    registry.requests.push(request.url)
    if (registry.interceptRequest?.(request, response)) return
    const versions = modules[name]
    if (action === 'module.tar.gz') {
      if (request.method === 'GET') registry.downloads.push(`${name} ${version}`)
      const cwd = createTemporaryDirectory({ 'main.tf': versions[version] })
      return response.end(execaSync('tar', ['czf', '-', 'main.tf'], { cwd, encoding: 'buffer' }).stdout)
    }
    if (token && request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end()
    if (!versions) return response.writeHead(404).end()
    if (action === 'download') return response.writeHead(204, { 'X-Terraform-Get': './module.tar.gz' }).end()
    response.end(JSON.stringify({ modules: [{ versions: Object.keys(versions).map((version) => ({ version })) }] }))
  })
  stubCliConfig(renderHostBlock(host, `http://${address}/v1/`))
  return registry
}

/** Commits each `main.tf` of `textsByTag` under its tag, and returns the source address of the repository. */
export async function createTaggedRepository(textsByTag, cwd = createTemporaryDirectory()) {
  for (const [tag, text] of Object.entries(textsByTag)) {
    writeFiles(cwd, { 'main.tf': text, tag })
    await commitAllFiles(cwd)
    await execa('git', ['tag', '--force', tag], { cwd })
  }
  return `git::${pathToFileURL(cwd)}`
}
