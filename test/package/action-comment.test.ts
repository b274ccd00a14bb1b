import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { ARTIFACT_URL, runAction } from '../support/action-runner.ts'
import { runCli } from '../support/cli.ts'
import { renderClusterRoot, renderStandardBalancerRoot } from '../support/clusters.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from '../support/directories.ts'
import { startGithubApi, WORKFLOW_LOGIN } from '../support/github-api.ts'

const CREATE_REQUEST = 'POST /repos/acme/infra/issues/7/comments'

/** Commits `before` and then `after`, by default a harmful bump. `run` runs the action on that pull request. */
async function openPullRequest(
  before: Record<string, string> = { 'main.tf': renderStandardBalancerRoot('2.5.0') },
  after: Record<string, string> = { 'main.tf': renderStandardBalancerRoot('2.6.0') },
) {
  const api = await startGithubApi()
  const cwd = createTemporaryDirectory(before)
  await commitAllFiles(cwd)
  writeFiles(cwd, after)
  await commitAllFiles(cwd)
  const pullRequestEvent: object = { pull_request: { number: 7, head: { sha: api.headSha } } }
  const run = (inputs = {}, { token = 'write-token', event = pullRequestEvent, matrix = null } = {}) => {
    const env = {
      NO_PROXY: '127.0.0.1',
      GITHUB_API_URL: api.url,
      GITHUB_GRAPHQL_URL: `${api.url}/graphql`,
      GITHUB_SERVER_URL: 'https://github.example.test',
      GITHUB_REPOSITORY: 'acme/infra',
      GITHUB_RUN_ID: '42',
      GITHUB_BASE_REF: 'main',
      GITHUB_EVENT_PATH: path.join(createTemporaryDirectory({ event: JSON.stringify(event) }), 'event'),
    }
    return runAction(cwd, { base: 'HEAD^1', trial: 'none', comment: 'true', ...inputs }, { env, token, matrix })
  }
  return { api, cwd, run, listHeadlines: () => api.comments.map(({ body }) => /^## (.*)/m.exec(body)?.[1]) }
}

test('the action posts one comment although the gate fails, and updates it', async () => {
  const { api, cwd, run, listHeadlines } = await openPullRequest()
  expect(await run()).toMatchObject({ exitCode: 1, stderr: '' })
  expect(listHeadlines()).toEqual(['❌ aks-upgrade: unsafe'])
  expect(api.comments[0].body).toContain("aks-upgrade patch --base origin/main --to '~> 2.10'")
  expect(api.comments[0].body).toContain(`For commit ${api.headSha}`)

  writeFiles(cwd, { 'main.tf': renderStandardBalancerRoot('2.10.0') })
  expect((await run()).exitCode).toBe(0)
  expect(listHeadlines()).toEqual(['✅ aks-upgrade: safe'])
})

test('only our own comment is updated, on whichever page it is', async () => {
  const { api, run } = await openPullRequest()
  await run()
  const { body } = api.comments.pop()!
  api.addComment('contributor', body)
  api.addComment('other-app[bot]', body)
  api.addComment(null, body)
  api.addComment(WORKFLOW_LOGIN, `Another workflow quotes it:\n${body}`)
  for (let index = 0; index < 230; index++) api.addComment('contributor', `Remark ${index}`)
  const otherComments = structuredClone(api.comments)
  const ownComment = api.addComment(WORKFLOW_LOGIN, body.replace('unsafe', 'outdated'))
  await run()
  expect(api.comments).toEqual([...otherComments, { ...ownComment, body }])
})

test("a personal token updates its own comment, and not the workflow's", async () => {
  const { api, run } = await openPullRequest()
  await run()
  for (const expectedLine of ['Posted the comment.', 'Updated the comment.'])
    expect((await run({ 'github-token': 'personal-token' })).stdout).toContain(expectedLine)
  expect(api.comments.map(({ user }) => user!.login)).toEqual([WORKFLOW_LOGIN, 'release-manager'])
})

test('each matrix job and each set of arguments has its own comment, whatever the --var values', async () => {
  const declare = (version: string) => ({ 'main.tf': `${renderStandardBalancerRoot(version)}\nvariable "key" {}\n` })
  const { api, run } = await openPullRequest(declare('2.5.0'), { ...declare('2.6.0'), 'prod.txt': 'key = "a"\n' })
  await run({ args: '--var=key=canary-1' })
  await run({ args: '--var\nkey=canary-2' })
  expect(api.comments).toHaveLength(1)
  expect(api.comments[0].body).toContain('--var "key=$TF_VAR_key"')
  expect(api.comments[0].body).not.toContain('canary')
  await run({ args: '--var-file=prod.txt' })
  await run({}, { matrix: { environment: 'prod' } })
  expect(api.comments).toHaveLength(3)
})

test.each([
  ['2.6.0', 1, '❌ aks-upgrade: unsafe'],
  ['2.10.0', 0, '✅ aks-upgrade: safe'],
])("a fork's read-only token keeps the verdict on %s", async (version, expectedExitCode, expectedHeadline) => {
  const { api, run } = await openPullRequest(undefined, { 'main.tf': renderStandardBalancerRoot(version) })
  const { exitCode, stdout, summary } = await run({}, { token: 'read-token' })
  expect(exitCode).toBe(expectedExitCode)
  expect(summary).toContain(expectedHeadline)
  expect(stdout).toMatch(/^::warning .*HTTP 403.*pull-requests: write.*The verdict is in the job summary\.$/m)
  expect(api.requests.filter((request) => request === CREATE_REQUEST)).toHaveLength(1)
  expect(api.comments).toEqual([])
})

test.each([
  [
    'a secondary rate limit',
    false,
    [403, { message: 'You have exceeded a secondary rate limit' }, { 'retry-after': '0' }],
  ],
  ['a primary rate limit that has reset', false, [429, {}, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' }]],
  ['a gateway error after the comment was created', true, [502, '<html>Bad gateway</html>']],
])('%s is retried, and gives one comment', async (_, takesEffect, response) => {
  const { api, run, listHeadlines } = await openPullRequest()
  let hasFailed = false
  api.intercept = (request, handle) => {
    if (request !== CREATE_REQUEST || hasFailed) return handle()
    hasFailed = true
    if (takesEffect) handle()
    return response
  }
  expect((await run()).stdout).not.toContain('not posted')
  expect(listHeadlines()).toEqual(['❌ aks-upgrade: unsafe'])
})

test.each([
  ['HTTP 401: Bad credentials', [401, { message: 'Bad credentials' }]],
  ['GraphQL: API rate limit exceeded', [200, { errors: [{ message: 'API rate limit exceeded' }] }]],
  [
    'HTTP 403: API rate limit exceeded',
    [403, { message: 'API rate limit exceeded' }, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '9999999999' }],
  ],
])('%s gives a warning with no retry', async (expectedCause, response) => {
  const { api, run } = await openPullRequest()
  api.intercept = () => response
  const { exitCode, stdout } = await run()
  expect(exitCode).toBe(1)
  expect(stdout).toContain(`The comment was not posted (${expectedCause}). The verdict is in the job summary.`)
  expect(api.requests).toHaveLength(1)
})

test('a comment that is deleted during the run is posted again', async () => {
  const { api, run } = await openPullRequest()
  await run()
  api.intercept = (request, handle) => {
    if (request.startsWith('PATCH')) api.comments.length = 0
    return handle()
  }
  await run()
  expect(api.comments.map(({ id }) => id)).toEqual([2])
})

test("the run of an older commit does not replace a newer commit's verdict", async () => {
  const { api, cwd, run, listHeadlines } = await openPullRequest()
  await run()
  api.headSha = 'b'.repeat(40)
  writeFiles(cwd, { 'main.tf': renderStandardBalancerRoot('2.10.0') })
  expect((await run()).stdout).toContain('has a newer commit')
  expect(listHeadlines()).toEqual(['❌ aks-upgrade: unsafe'])
})

test('a run that writes no report replaces a safe verdict', async () => {
  const { run, listHeadlines } = await openPullRequest(undefined, { 'main.tf': renderStandardBalancerRoot('2.10.0') })
  await run()
  expect(await run({ base: 'missing-ref', 'patch-artifact': 'patch' })).toMatchObject({ exitCode: 2, artifacts: {} })
  expect(listHeadlines()).toEqual(['❌ aks-upgrade: no verdict'])
})

test('GitHub is not contacted by default, or outside a pull request', async () => {
  const { api, run } = await openPullRequest()
  await run({ comment: undefined })
  expect((await run({}, { event: { ref: 'refs/heads/main' } })).stdout).toContain('not for a pull request')
  expect(api.requests).toEqual([])
})

test('the uploaded patch makes the pull request safe, and leaves the other root on its release', async () => {
  const before = {
    'my infra/dev/main.tf': renderClusterRoot('1.44.0'),
    'my infra/prod/main.tf': renderClusterRoot('1.44.0'),
  }
  const { api, cwd, run } = await openPullRequest(before, { 'my infra/dev/main.tf': renderClusterRoot('2.20.0') })
  const inputs = { directory: 'my infra', 'patch-artifact': 'patch', args: '--advice\n--fail-on\nunsafe' }
  const { exitCode, artifacts } = await run(inputs)
  expect(exitCode).toBe(1)
  expect(api.comments[0].body).toContain(
    `aks-upgrade patch 'my infra' --base origin/main --to 2.20.0 --root dev\n\`\`\`\n\nOr [download the patch](${ARTIFACT_URL})`,
  )

  const patchFiles = fs.readdirSync(artifacts.patch).map((name) => path.join(artifacts.patch, name))
  await execa('git', ['apply', ...patchFiles], { cwd })
  expect((await execa('git', ['status', '--porcelain'], { cwd })).stdout).toBe(' M "my infra/dev/main.tf"')
  expect((await runCli(['report', 'my infra', '--base', 'HEAD^1', '--trial', 'none'], { cwd })).exitCode).toBe(0)
  expect((await run(inputs)).artifacts).toEqual({})
  expect(api.comments[0].body).not.toContain('download the patch')
})
