import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

export const WORKFLOW_LOGIN = 'github-actions[bot]'

/** The accounts behind each token. A pull request from a fork gets a read-only token. */
const TOKENS = {
  'write-token': { login: WORKFLOW_LOGIN, canWrite: true },
  'read-token': { login: WORKFLOW_LOGIN, canWrite: false },
  'personal-token': { login: 'release-manager', canWrite: true },
}
const MAX_BODY_LENGTH = 65_536

type ApiResponse = [status: number, body: unknown, headers?: Record<string, string>]

/**
 * Serves pull request 7 of acme/infra on loopback, with the paging, permissions and errors that GitHub documents.
 * `intercept` may replace a response, and calls `handle` if the request should still take effect.
 */
export async function startGithubApi() {
  let lastCommentId = 0
  const api = {
    url: '',
    headSha: 'a'.repeat(40),
    comments: [] as { id: number; body: string; user: { login: string } | null }[],
    /** The method and path of each request. */
    requests: [] as string[],
    intercept: (_request: string, handle: () => ApiResponse): ApiResponse => handle(),
    addComment(login: string | null, body: string) {
      api.comments.push({ id: ++lastCommentId, body, user: login === null ? null : { login } })
      return api.comments.at(-1)!
    },
  }

  function listComments({ searchParams }: URL): ApiResponse {
    const pageSize = Math.min(Number(searchParams.get('per_page') ?? 30), 100)
    const page = Number(searchParams.get('page') ?? 1)
    const lastPage = Math.ceil(api.comments.length / pageSize)
    const pages = {
      ...(page > 1 && { prev: page - 1 }),
      ...(page < lastPage && { next: page + 1, last: lastPage }),
      ...(page > 1 && { first: 1 }),
    }
    // GitHub's links name the repository by its id.
    const link = Object.entries(pages)
      .map(
        ([rel, index]) =>
          `<${api.url}/repositories/1/issues/7/comments?per_page=${pageSize}&page=${index}>; rel="${rel}"`,
      )
      .join(', ')
    return [200, api.comments.slice((page - 1) * pageSize, page * pageSize), link ? { link } : {}]
  }

  function handleRequest({ headers, method }: http.IncomingMessage, url: URL, payload): ApiResponse {
    if (!headers['user-agent']) return [403, { message: 'Request forbidden by administrative rules.' }]
    const account = TOKENS[headers.authorization?.replace('Bearer ', '') ?? '']
    if (!account) return [401, { message: 'Bad credentials' }]
    const route = `${method} ${url.pathname.replace(/^\/(repos\/acme\/infra|repositories\/1)\//, '')}`
    if (route === 'POST /graphql') return [200, { data: { viewer: { login: account.login } } }]
    if (route === 'GET pulls/7') return [200, { number: 7, head: { sha: api.headSha } }]
    if (route === 'GET issues/7/comments') return listComments(url)
    const comment = api.comments.find(({ id }) => route === `PATCH issues/comments/${id}`)
    if (!comment && route !== 'POST issues/7/comments') return [404, { message: 'Not Found' }]
    if (!account.canWrite) return [403, { message: 'Resource not accessible by integration' }]
    if (!payload.body || payload.body.length > MAX_BODY_LENGTH) return [422, { message: 'Validation Failed' }]
    // Write access allows editing the comments of other accounts too.
    return comment
      ? [200, Object.assign(comment, { body: payload.body })]
      : [201, api.addComment(account.login, payload.body)]
  }

  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url!, api.url)
    const payload = request.method === 'GET' ? undefined : await json(request)
    api.requests.push(`${request.method} ${url.pathname}`)
    const [status, body, headers] = api.intercept(api.requests.at(-1)!, () => handleRequest(request, url, payload))
    response.writeHead(status, { 'x-ratelimit-remaining': '999', ...headers })
    response.end(typeof body === 'string' ? body : JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  api.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return api
}
