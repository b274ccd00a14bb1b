/** The query parameters of a module source that hold no credential. */
const PUBLIC_PARAMETERS = new Set(['ref', 'depth', 'archive', 'region', 'version'])
const SCHEME_PATTERN = /^(\w+::)?([\w+.-]+:\/\/)?/
const QUERY_START_PATTERN = /\?[\w.%-]+=/
const HOST_AND_PATH_PATTERN = /^[\w-]+(\.[\w-]+)+\//
const AUTHORITY_PATTERN = /^(\[[^\]]*\]|[^:/?]*)(:\d+)?([/?]|$)/

interface ParsedSource {
  userInfo: string
  /** The source without `userInfo` and `query`. */
  address: string
  query: string
}

/** A URL parser is unsuitable: an unescaped password may contain `/`, `?` or `@`, and a path or ref may contain `@`. */
function findUserInfoEnd(text: string, hasScheme: boolean): number {
  if (HOST_AND_PATH_PATTERN.test(text)) return -1
  const beforeQuery = text.split(QUERY_START_PATTERN)[0]!
  const isQueryInPassword = hasScheme && !beforeQuery.includes('@') && !AUTHORITY_PATTERN.test(text)
  const end = (isQueryInPassword ? text.split(/[?&]ref=/)[0]! : beforeQuery).lastIndexOf('@')
  // The user of `git@host:path` is no credential.
  return hasScheme || text.slice(0, Math.max(end, 0)).includes(':') ? end : -1
}

function parseSource(source: string): ParsedSource {
  const [prefix, , scheme] = SCHEME_PATTERN.exec(source)!
  const rest = source.slice(prefix.length)
  const end = findUserInfoEnd(rest, scheme !== undefined)
  const [location = '', ...query] = rest.slice(end + 1).split('?')
  return { userInfo: rest.slice(0, Math.max(end, 0)), address: prefix + location, query: query.join('&') }
}

/** Returns the module `source` without its user information, and without its query except for `ref`. */
export function withoutCredentials(source: string): string {
  const { address, query } = parseSource(source)
  const ref = new URLSearchParams(query).get('ref')
  return ref ? `${address}?ref=${ref}` : address
}

/** Returns the passwords and tokens in the module `source`, both raw and percent-decoded. */
export function findSourceCredentials(source: string): string[] {
  const { userInfo, query } = parseSource(source)
  const [user = '', ...passwordParts] = userInfo.split(':')
  const password = passwordParts.join(':')
  // The user name may be a token, with no password or a dummy password.
  const isUserToken = user !== 'git' && (user.length > password.length || password === 'x-oauth-basic')
  const parameters = query.split('&').filter((parameter) => !PUBLIC_PARAMETERS.has(parameter.split('=')[0]!))
  return [
    ...(isUserToken ? [user] : []),
    password,
    // A URL parser ends the password at one of these characters, and its errors quote either side as a port or host.
    ...password.split(/[/?#@]/),
    ...parameters.map((parameter) => parameter.slice(parameter.indexOf('=') + 1)),
  ]
    .flatMap((text) => [text, process.getBuiltinModule('node:querystring').unescape(text)])
    .filter(Boolean)
}
