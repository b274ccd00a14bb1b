import { setTimeout } from 'node:timers/promises'

const REQUEST_TIMEOUT_MILLISECONDS = 30_000
const MAX_ATTEMPTS = 3
/** A longer wait for a rate limit would hold the job for a comment. */
const MAX_RETRY_DELAY_SECONDS = 60
const DEFAULT_RETRY_DELAY_SECONDS = 1

export class GithubError extends Error {
  readonly status: number
  /** The seconds to wait before the request is repeated. Undefined if it would fail again. */
  readonly retryDelaySeconds: number | undefined

  constructor(message: string, status: number, retryDelaySeconds?: number) {
    super(message)
    this.status = status
    this.retryDelaySeconds = retryDelaySeconds
  }
}

/** GitHub reports a rate limit with status 403 or 429, and a missing permission with 403 too. */
function getRetryDelaySeconds({ status, headers }: Response, message: string): number | undefined {
  if (status >= 500) return DEFAULT_RETRY_DELAY_SECONDS
  if (status !== 403 && status !== 429) return undefined
  if (headers.has('retry-after')) return Number(headers.get('retry-after'))
  if (headers.get('x-ratelimit-remaining') === '0')
    return Math.max(Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000, 0)
  return status === 429 || /rate limit/i.test(message) ? MAX_RETRY_DELAY_SECONDS : undefined
}

/** Runs `task` again after a transient failure. `task` must be idempotent as a whole. */
export async function retryTransientFailures<Result>(task: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await task()
    } catch (error) {
      const delaySeconds = error instanceof GithubError ? error.retryDelaySeconds : DEFAULT_RETRY_DELAY_SECONDS
      if (attempt === MAX_ATTEMPTS || delaySeconds === undefined || delaySeconds > MAX_RETRY_DELAY_SECONDS) throw error
      await setTimeout(delaySeconds * 1000)
    }
  }
}

export class GithubClient {
  private readonly apiUrl: string
  private readonly graphqlUrl: string
  private readonly token: string

  constructor({ apiUrl, graphqlUrl, token }: { apiUrl: string; graphqlUrl: string; token: string }) {
    this.apiUrl = apiUrl
    this.graphqlUrl = graphqlUrl
    this.token = token
  }

  async request<Body>(method: string, path: string, body?: object): Promise<Body> {
    return (await this.send(method, this.apiUrl + path, body)).json() as Promise<Body>
  }

  /** Yields the items of every page of `path`, following the `Link` header. */
  async *listItems<Item>(path: string): AsyncGenerator<Item> {
    let url: string | undefined = `${this.apiUrl}${path}?per_page=100`
    while (url) {
      const response: Response = await this.send('GET', url)
      yield* (await response.json()) as Item[]
      url = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get('link') ?? '')?.[1]
    }
  }

  /** Uses GraphQL, because `GET /user` refuses the token of a workflow or an app. */
  async getViewerLogin(): Promise<string> {
    const response = await this.send('POST', this.graphqlUrl, { query: 'query { viewer { login } }' })
    const { data, errors } = (await response.json()) as {
      data?: { viewer?: { login: string } }
      errors?: { message: string }[]
    }
    if (!data?.viewer) throw new GithubError(`GraphQL: ${errors?.[0]?.message ?? 'no viewer'}`, response.status)
    return data.viewer.login
  }

  private async send(method: string, url: string, body?: object): Promise<Response> {
    const response = await fetch(url, {
      method,
      headers: {
        accept: 'application/vnd.github+json',
        authorization: `Bearer ${this.token}`,
        'content-type': 'application/json',
        'user-agent': 'aks-upgrade',
        'x-github-api-version': '2022-11-28',
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MILLISECONDS),
    })
    if (response.ok) return response
    // A gateway's error page is not JSON.
    const { message = response.statusText } = (await response.json().catch(() => ({}))) as { message?: string }
    throw new GithubError(
      `HTTP ${response.status}: ${message}`,
      response.status,
      getRetryDelaySeconds(response, message),
    )
  }
}
