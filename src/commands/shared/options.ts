import { posix, sep } from 'node:path'
import type { Interfaces } from '@oclif/core'
import { UserError } from '../../errors.ts'
import type { PlanOptions, ProjectOptions } from '../../planner/options.ts'
import type { CatalogProvider } from '../../providers.ts'
import type { planFlags, workspaceFlags } from './flags.ts'

/** The parsed arguments and flags, in command-line order. */
export type ArgumentTokens = Interfaces.ParserOutput['raw']

interface ParsedCommandLine {
  args: { dir: string }
  flags: Omit<Interfaces.InferredFlags<typeof workspaceFlags>, 'json'> & {
    matrix?: string[]
    terraform?: string
    provider?: CatalogProvider
  }
  raw: ArgumentTokens
}

/** Splits a value of `--root-state` into the root's normalized path and the state file. */
export function parseRootState(text: string): [path: string, file: string] {
  const [, path, file] = /^([^=]+)=(.+)$/s.exec(text) ?? []
  if (path && file) return [posix.join(path.replaceAll(sep, '/'), '.').replace(/\/$/, ''), file]
  throw new UserError(
    `--root-state ${text} is not PATH=FILE.`,
    'Give a root and its state, as in envs/dev=dev.tfstate.',
  )
}

export function toProjectOptions({ args, flags, raw }: ParsedCommandLine): ProjectOptions {
  const variables = raw.flatMap((token): NonNullable<ProjectOptions['variables']> => {
    if (token.type !== 'flag') return []
    if (token.flag === 'var') return [{ assignment: token.input }]
    return token.flag === 'var-file' ? [{ file: token.input }] : []
  })
  const stateFilesByRoot = new Map(flags['root-state']?.map(parseRootState))
  const { root: roots, state: stateFile, matrix: matrixFiles, terraform: executable, today, provider } = flags
  return {
    directory: args.dir,
    roots,
    stateFile,
    stateFilesByRoot,
    variables,
    matrixFiles,
    executable,
    today,
    provider,
    env: process.env,
  }
}

export function toPlanOptions(flags: Interfaces.InferredFlags<typeof planFlags>, cacheDirectory: string): PlanOptions {
  const { from, to, stepwise, trial, accept, terraform: executable, timeout: timeoutSeconds } = flags
  const stateOptions = { pullsState: flags['pull-state'], requiresState: flags['require-state'] }
  const editOptions = {
    noEdits: flags['no-edits'],
    leaveOut: flags['leave-out'],
    accept,
    copySharedModules: flags['copy-shared-modules'],
  }
  return { from, to, stepwise, trial, executable, timeoutSeconds, cacheDirectory, ...stateOptions, ...editOptions }
}
