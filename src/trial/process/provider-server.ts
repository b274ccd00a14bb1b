import type { ProviderBuild } from './provider-installer.ts'
import type { ProcessSession } from './session.ts'

const PROTOCOL_VERSION = 5
/** What Terraform passes to a provider. The cookie is a public constant of the plugin protocol. */
const PLUGIN_ENV = {
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: String(PROTOCOL_VERSION),
}
const HANDSHAKE = new RegExp(`^1\\|${PROTOCOL_VERSION}\\|unix\\|(.+)\\|grpc\\|`)

export interface ProviderServer extends Disposable {
  /** The variables that attach Terraform to the server. Empty if the provider did not start. */
  attachEnv: Promise<NodeJS.ProcessEnv>
}

/**
 * Starts one provider process for the commands of a job. By itself, Terraform starts it three times for `plan` and
 * once more for `show`. The process holds one provider configuration at a time.
 */
export function startProviderServer(
  session: ProcessSession,
  { address, executable }: ProviderBuild,
  cwd: string,
  env: NodeJS.ProcessEnv,
): ProviderServer {
  const server = session.startServer({ file: executable, args: [], cwd, env: { ...env, ...PLUGIN_ENV } })
  const attachEnv = server.firstLine.then((line) => {
    const socketPath = HANDSHAKE.exec(line)?.[1]
    if (!socketPath) return {}
    // `Test` keeps Terraform from stopping the process.
    const entry = { Protocol: 'grpc', ProtocolVersion: PROTOCOL_VERSION, Pid: server.pid, Test: true }
    const Addr = { Network: 'unix', String: socketPath }
    return { TF_REATTACH_PROVIDERS: JSON.stringify({ [address]: { ...entry, Addr } }) }
  })
  return { attachEnv, [Symbol.dispose]: server.stop }
}
