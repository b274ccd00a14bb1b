// Posts the Markdown report on the pull request, or updates the comment of an earlier run. A failure is only a warning.
import { hash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { escapeSingleLine } from '../../src/report/terminal/escape-text.ts'
import { GithubClient, GithubError, retryTransientFailures } from './github-client.ts'
import { parseInputFlags } from './input-flags.ts'

interface PullRequest {
  number: number
  head: { sha: string }
}

interface IssueComment {
  id: number
  body?: string
  /** Null if the account was deleted. */
  user: { login: string } | null
}

/** Replaces the previous run's verdict, which no longer applies. */
const NO_REPORT_TEXT =
  '## ❌ aks-upgrade: no verdict\n\nThe run failed before it wrote a report. Its log gives the cause.\n'

const { env } = process

/** Each use of the action has its own marker, so that one job's verdict never replaces another's. */
function createCommentMarker(): string {
  // The marker is public, and a `--var` value may be a secret.
  const flags = parseInputFlags(env.ARGS).filter(([name]) => name !== 'var')
  const key = [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.JOB_MATRIX, env.DIRECTORY, env.TO, flags]
  return `<!-- aks-upgrade ${hash('sha256', JSON.stringify(key)).slice(0, 16)} -->`
}

function readReportMarkdown(): string {
  const file = env.OUTPUT_DIRECTORY && join(env.OUTPUT_DIRECTORY, 'report.md')
  if (!file || !existsSync(file)) return NO_REPORT_TEXT
  const markdown = readFileSync(file, 'utf8')
  const patchLink = `\nOr [download the patch](${env.PATCH_URL}), and apply it with \`git apply\`.\n`
  // The first code block holds the command.
  return env.PATCH_URL ? markdown.replace(/^`{3,}\n/m, (fence) => fence + patchLink) : markdown
}

async function findOwnComment(client: GithubClient, path: string, marker: string): Promise<IssueComment | undefined> {
  const login = await client.getViewerLogin()
  // A token with write access can edit anyone's comment, and anyone can copy the marker.
  for await (const comment of client.listItems<IssueComment>(path))
    if (comment.user?.login === login && comment.body?.startsWith(marker)) return comment
  return undefined
}

/** Returns a line for the log. A repeated call finds the comment that a failed call may have created. */
async function upsertComment(client: GithubClient, { number, head }: PullRequest): Promise<string> {
  const repositoryPath = `/repos/${env.GITHUB_REPOSITORY}`
  const commentsPath = `${repositoryPath}/issues/${number}/comments`
  const marker = createCommentMarker()
  const runUrl = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`
  const body = `${marker}\n${readReportMarkdown()}\n<sub>For commit ${head.sha}, from [this run](${runUrl}).</sub>\n`
  const comment = await findOwnComment(client, commentsPath, marker)
  if (comment) {
    const latest = await client.request<PullRequest>('GET', `${repositoryPath}/pulls/${number}`)
    if (latest.head.sha !== head.sha) return 'The comment was not updated: the pull request has a newer commit.'
    try {
      await client.request('PATCH', `${repositoryPath}/issues/comments/${comment.id}`, { body })
      return 'Updated the comment.'
    } catch (error) {
      // With 404, the comment was deleted after it was listed.
      if (!(error instanceof GithubError && error.status === 404)) throw error
    }
  }
  await client.request('POST', commentsPath, { body })
  return 'Posted the comment.'
}

function describeFailure(error: unknown): string {
  const { message, cause } = error as Error
  const isDenied =
    error instanceof GithubError && [403, 404].includes(error.status) && error.retryDelaySeconds === undefined
  const hint = isDenied ? " The token needs pull-requests: write, which a fork's pull request does not get." : ''
  const reason = cause instanceof Error ? `${message}: ${cause.message}` : message
  return `The comment was not posted (${reason}).${hint} The verdict is in the job summary.`
}

const { pull_request: pullRequest } = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH!, 'utf8')) as {
  pull_request?: PullRequest
}
if (pullRequest) {
  const client = new GithubClient({
    apiUrl: env.GITHUB_API_URL!,
    graphqlUrl: env.GITHUB_GRAPHQL_URL!,
    token: env.GITHUB_TOKEN!,
  })
  try {
    console.log(await retryTransientFailures(() => upsertComment(client, pullRequest)))
  } catch (error) {
    console.log(`::warning title=aks-upgrade::${escapeSingleLine(describeFailure(error)).replaceAll('%', '%25')}`)
  }
} else console.log('No comment was posted: this run is not for a pull request.')
