import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'
import { UserError } from '../../errors.ts'
import { LOCK_FILE } from '../files/file-names.ts'
import { runGit } from './run-git.ts'

/** Files that git ignores but that are generated from the working tree, so they do not apply to the ref. */
const GENERATED_NAMES = new Set([LOCK_FILE, '.terragrunt-stack', '.terragrunt-cache'])

const SUBMODULE_MODE = '160000'

/** Paths relative to `repository`, as `git ls-files` lists them with `flags`. */
export async function listWorkingFiles(repository: string, flags: string[]): Promise<string[]> {
  const stdout = await runGit(repository, ['ls-files', '-z', '--exclude-standard', ...flags])
  return stdout.split('\0').filter(Boolean)
}

/** The files that git does not ignore, relative to their repository. */
export interface WorkingFiles {
  trackedPaths: string[]
  untrackedPaths: string[]
  /** The tracked files that a sparse checkout omits. They are absent from the working tree without being deleted. */
  sparsePaths: Set<string>
}

async function readWorkingFiles(repository: string): Promise<WorkingFiles> {
  const entries = await listWorkingFiles(repository, ['--cached', '--others', '-t'])
  const listPaths = (hasTag: (tag: string) => boolean): string[] =>
    entries.filter((entry) => hasTag(entry[0]!)).map((entry) => entry.slice(2))
  return {
    trackedPaths: listPaths((tag) => tag !== '?'),
    untrackedPaths: listPaths((tag) => tag === '?'),
    sparsePaths: new Set(listPaths((tag) => tag === 'S').filter((path) => !existsSync(join(repository, path)))),
  }
}

/**
 * Writes the files of `ref` to `outputDirectory`, with the submodules that are initialised and hold their commit.
 * Returns their relative paths, and the files of the working tree. A private index at `indexFile` leaves the
 * repository unchanged.
 */
export async function checkOutRef(
  repository: string,
  ref: string,
  outputDirectory: string,
  indexFile: string,
): Promise<{ paths: string[]; workingFiles: WorkingFiles }> {
  const env = { GIT_INDEX_FILE: indexFile, GIT_LFS_SKIP_SMUDGE: '1' }
  const runOnIndex = (args: string[], input?: string): Promise<string> =>
    runGit(repository, args, { env, input }).catch(({ stderr = '' }: { stderr?: string }) => {
      const nextStep = 'Run in a git checkout, and fetch that branch first: CI clones are often shallow.'
      throw new UserError(`git cannot read --base ${ref} here. ${stderr}`.trim(), nextStep)
    })
  const treeArguments = ['--end-of-options', `${ref}^{tree}`]
  const readIndex = async (): Promise<string> => {
    await runOnIndex(['read-tree', '--no-sparse-checkout', ...treeArguments]).catch(async (error) => {
      // For an unknown ref, the error of rev-parse has no message of git's that would repeat ours.
      await runOnIndex(['rev-parse', '--verify', '--quiet', ...treeArguments])
      throw error
    })
    return runOnIndex(['ls-files', '-z', '--stage'])
  }
  const indexListing = readIndex()
  const workingListing = readWorkingFiles(repository)
  // Outside a repository both fail, and only the first error names the cause.
  await Promise.allSettled([indexListing, workingListing])
  const [indexText, workingFiles] = [await indexListing, await workingListing]
  const entries = indexText
    .matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g)
    .filter(([, , , path]) => !workingFiles.sparsePaths.has(path!))
    .toArray()
  const pathList = entries.map(([, , , path]) => `${path}\0`).join('')
  await runOnIndex(['checkout-index', '-z', '--stdin', `--prefix=${outputDirectory}${sep}`], pathList)
  for (const [, mode, commit, path] of entries) {
    if (mode !== SUBMODULE_MODE || !existsSync(join(repository, path!, '.git'))) continue
    // A submodule that cannot be read stays empty, which is a gap for the roots that call it.
    await checkOutRef(join(repository, path!), commit!, join(outputDirectory, path!), indexFile).catch(() => {})
  }
  return { paths: entries.map(([, , , path]) => path!), workingFiles }
}

/**
 * Symlinks the git-ignored files, such as variable files and installed modules, into a checkout, since no commit
 * changes them. `getCheckoutPath` maps a path relative to `repository` to its absolute path in the checkout.
 */
export async function linkIgnoredFiles(repository: string, getCheckoutPath: (path: string) => string): Promise<void> {
  for (const entry of await listWorkingFiles(repository, ['--others', '--ignored', '--directory'])) {
    const path = entry.replace(/\/$/, '')
    const link = getCheckoutPath(path)
    try {
      if (GENERATED_NAMES.has(basename(path)) || lstatSync(link, { throwIfNoEntry: false })) continue
      mkdirSync(dirname(link), { recursive: true })
      symlinkSync(join(repository, path), link)
    } catch (error) {
      // The ref has a file where the working tree has a directory.
      if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') throw error
    }
  }
}
