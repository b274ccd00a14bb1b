import { CATALOG_PROVIDERS } from '../../providers.ts'
import { runGit } from './run-git.ts'

const LOCAL_PREFIX = 'refs/heads/'
const REMOTE_PREFIX = 'refs/remotes/origin/'
const DEFAULT_BRANCH_NAMES = ['main', 'master']
/** Matches the line of a pin, a lock entry, a module's source or a local that holds a tag, and others too. */
const VERSION_LINE_PATTERN = `version|source|(${CATALOG_PROVIDERS.map(({ name }) => name).join('|')})"? *[=:]|[0-9][.][0-9]+[.][0-9]+"`
const PIN_FILE_GLOBS = ['*.tf', '*.tf.json', '*.tofu', '*.tofu.json', '*.hcl', '*.hcl.json']

export interface MergeBase {
  commit: string
  defaultBranch: string
}

/** Returns no line if git fails, as it does outside a repository, or in a clone that lacks the objects. */
async function readGitLines(repository: string, args: string[]): Promise<string[]> {
  const stdout = await runGit(repository, args, { env: { GIT_NO_LAZY_FETCH: '1' } }).catch(() => '')
  return stdout.split('\n').filter(Boolean)
}

/** Returns the merge base of `HEAD` and the default branch, if a later commit may have moved a version. */
export async function findMergeBaseBeforeVersionChange(repository: string): Promise<MergeBase | undefined> {
  const lines = await readGitLines(repository, [
    'for-each-ref',
    '--format=%(refname) %(symref) %(HEAD)',
    LOCAL_PREFIX,
    REMOTE_PREFIX,
  ])
  const refs = new Map(lines.map((line) => line.split(' ')).map(([name, ...fields]) => [name!, fields]))
  const listBranchRefs = (name: string): string[] =>
    [LOCAL_PREFIX + name, REMOTE_PREFIX + name].filter((ref) => refs.has(ref))
  const defaultBranch =
    refs.get(`${REMOTE_PREFIX}HEAD`)?.[0]?.slice(REMOTE_PREFIX.length) ||
    DEFAULT_BRANCH_NAMES.find((name) => listBranchRefs(name).length > 0)
  if (!defaultBranch || refs.get(LOCAL_PREFIX + defaultBranch)?.[1] === '*') return undefined
  // Either of the local and the remote branch may be stale. Given both, git returns the later merge base.
  const [commit] = await readGitLines(repository, ['merge-base', 'HEAD', ...listBranchRefs(defaultBranch)])
  if (!commit) return undefined
  const diffArguments = ['-r', '--name-only', `-G${VERSION_LINE_PATTERN}`, commit, 'HEAD', '--', ...PIN_FILE_GLOBS]
  const changedFiles = await readGitLines(repository, ['diff-tree', ...diffArguments])
  return changedFiles.length > 0 ? { commit, defaultBranch } : undefined
}
