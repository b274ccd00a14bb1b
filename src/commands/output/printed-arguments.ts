import { isAbsolute, resolve } from 'node:path'
import type { CommandFlag } from '../../planner/options.ts'
import type { Report } from '../../planner/result.ts'
import { formatHiddenAssignment, quoteShellArgument, quoteShellPath } from '../../report/terminal/shell-quoting.ts'
import { getRelativePath } from '../../workspace/files/paths.ts'
import { type ArgumentTokens, parseRootState } from '../shared/options.ts'

const FILE_FLAGS = ['state', 'var-file', 'matrix']
const BOOLEAN_FLAGS = ['stepwise', 'pull-state', 'require-state', 'copy-shared-modules']
const TEXT_FLAGS = ['provider', 'from', 'leave-out', 'accept']

/** Returns the flags among `tokens` that determine the edits, for a command in `repository`. `--var` values are hidden. */
export function listInputFlags(tokens: ArgumentTokens, repository: string): CommandFlag[] {
  const formatFile = (file: string): string => {
    const path = getRelativePath(repository, resolve(file))
    return path.startsWith('../') && isAbsolute(file) ? file : path
  }
  return tokens.flatMap((token): CommandFlag[] => {
    if (token.type !== 'flag') return []
    const { flag, input } = token
    if (flag === 'var') return [[flag, formatHiddenAssignment(input).argument]]
    if (flag === 'root') return [[flag, quoteShellPath(input)]]
    if (BOOLEAN_FLAGS.includes(flag)) return [[flag]]
    if (FILE_FLAGS.includes(flag)) return [[flag, quoteShellPath(formatFile(input))]]
    if (flag === 'root-state') {
      const [path, file] = parseRootState(input)
      return [[flag, quoteShellPath(`${path}=${formatFile(file)}`)]]
    }
    return TEXT_FLAGS.includes(flag) ? [[flag, quoteShellArgument(input)]] : []
  })
}

/**
 * In the merge commit that CI checks out, `HEAD^1` is the target branch. In the author's clone it is another commit, so
 * a printed command names the branch.
 */
export function getPrintedBaseRef({ base = '' }: Report, env: NodeJS.ProcessEnv): string | undefined {
  const branch = env.GITHUB_BASE_REF || env.SYSTEM_PULLREQUEST_TARGETBRANCH
  return branch && /^HEAD[~^]1?$/.test(base) ? `origin/${branch.replace(/^refs\/heads\//, '')}` : undefined
}
