import { existsSync, globSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { readTextFile, tryParseJson } from '../../workspace/files/text-file.ts'

/** The settings of Terraform's or OpenTofu's CLI configuration that concern module registries. */
export interface CliConfig {
  /** The services of each `host` block, by normalized host. */
  servicesByHost: Map<string, Map<string, string>>
  tokensByHost: Map<string, string>
  credentialsHelper?: { name: string; args: string[] }
  /** The directory that holds `plugins`. */
  directory: string
}

/** One value, or one empty block, with the keys and block labels that lead to it. */
interface Setting {
  path: string[]
  value?: string
}

const TOKEN_PATTERN = /#.*|\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|[{}[\]=:]|[\w.-]+/g

/**
 * Flattens HCL 1 or JSON, in which `a "b" { c = 1 }` and `a = { b = { c = 1 } }` are the same. The HCL 2 parser rejects
 * quoted keys and labelled objects, which HCL 1 allows.
 */
function parseSettings(text: string): Setting[] {
  const settings: Setting[] = []
  const scopes = [{ path: [] as string[], isList: false }]
  let keys: string[] = []
  let isAssigning = false
  for (const [token] of text.matchAll(TOKEN_PATTERN)) {
    if (/^[#/]/.test(token)) continue
    const scope = scopes.at(-1)!
    const path = [...scope.path, ...keys]
    const word = token.startsWith('"') ? String(tryParseJson(token) ?? token.slice(1, -1)) : token
    if (token === '=' || token === ':') isAssigning = true
    else if (!/^[{}[\]]$/.test(token) && !isAssigning && !scope.isList) keys.push(word)
    else {
      if (token === '}' || token === ']') scopes.splice(Math.max(1, scopes.length - 1))
      else if (token === '{' || token === '[') {
        scopes.push({ path, isList: token === '[' })
        settings.push({ path })
      } else settings.push({ path, value: word })
      keys = []
      isAssigning = false
    }
  }
  return settings
}

/** Returns `host` as Terraform compares it: lower case, in ASCII, and without the default port. */
export function normalizeHost(host: string): string {
  return URL.parse(`https://${host}`)?.host ?? host
}

function findConfigPaths(isOpenTofu: boolean, env: NodeJS.ProcessEnv): { directory: string; files: string[] } {
  const isWindows = process.platform === 'win32'
  const home = isWindows ? (env.APPDATA ?? homedir()) : homedir()
  const xdgDirectory = isOpenTofu && env.XDG_CONFIG_HOME ? [join(env.XDG_CONFIG_HOME, 'opentofu')] : []
  const defaultDirectory = join(home, isWindows ? 'terraform.d' : '.terraform.d')
  const directory = [defaultDirectory, ...xdgDirectory].find(existsSync) ?? defaultDirectory
  const explicitFile = env.TF_CLI_CONFIG_FILE || env.TERRAFORM_CONFIG
  if (explicitFile) return { directory, files: [explicitFile].filter(existsSync) }
  const mainFiles = [
    ...(isOpenTofu ? ['tofu', 'terraform'] : ['terraform']).map((name) =>
      join(home, isWindows ? `${name}.rc` : `.${name}rc`),
    ),
    ...xdgDirectory.map((path) => join(path, 'tofurc')),
  ]
  const otherFiles = globSync('*.tfrc{,.json}', { cwd: directory }).map((name) => join(directory, name))
  return { directory, files: [...mainFiles.filter(existsSync).slice(0, 1), ...otherFiles.sort()] }
}

export function readCliConfig(isOpenTofu: boolean, env: NodeJS.ProcessEnv): CliConfig {
  const { directory, files } = findConfigPaths(isOpenTofu, env)
  const config: CliConfig = { servicesByHost: new Map(), tokensByHost: new Map(), directory }
  for (const { path, value } of files.flatMap((file) => parseSettings(readTextFile(file)))) {
    const [type, label, name, service] = path
    if (label === undefined) continue
    if (type === 'host') {
      const services = config.servicesByHost.getOrInsert(normalizeHost(label), new Map())
      if (name === 'services' && service && value) services.set(service, value)
    } else if (type === 'credentials' && name === 'token' && value) config.tokensByHost.set(normalizeHost(label), value)
    else if (type === 'credentials_helper') {
      config.credentialsHelper ??= { name: label, args: [] }
      if (name === 'args' && value !== undefined) config.credentialsHelper.args.push(value)
    }
  }
  return config
}
