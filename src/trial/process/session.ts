import { basename } from 'node:path'
import { createInterface } from 'node:readline'
import { execa } from 'execa'
import { onExit } from 'signal-exit'
import { UserError } from '../../errors.ts'
import { memoizeResult } from '../../memoize.ts'
import {
  createPrivateDirectory,
  createUniqueDirectory,
  type PrivateDirectory,
  removeRecursively,
} from '../../private-directory.ts'

export interface ProcessCommand {
  file: string
  args: string[]
  cwd: string
  env: NodeJS.ProcessEnv
  /** Replaces the session's timeout. */
  timeoutSeconds?: number
}

export interface ProcessOutput {
  exitCode: number
  stdout: string
  stderr: string
}

/**
 * A command timed out, was killed or gave no usable output. That is no evidence about a release, so none is assessed.
 */
export class CommandAbortedError extends UserError {}

/** Enough for the plan of some tens of thousands of resources. */
const MAX_OUTPUT_LENGTH = 500_000_000

export interface ServerProcess {
  pid: number | undefined
  /** The first line of standard output. Empty if the program ends or times out before it prints one. */
  firstLine: Promise<string>
  stop(): void
}

const SERVER_START_TIMEOUT_MILLISECONDS = 20_000
/** Kills the server when standard input closes, which also happens after a SIGKILL of this process. */
const SUPERVISOR_SCRIPT = '"$@" & exec >&-; read -r _; kill -9 $!; wait'

/** Owns a runner's processes and private directories, and kills or removes them on any exit. */
export class ProcessSession {
  private readonly timeoutSeconds: number
  private readonly directories = new Set<string>()
  private homeDirectory?: PrivateDirectory
  private readonly processesByPid = new Map<number, Promise<unknown>>()
  private readonly abortController = new AbortController()
  readonly signal: AbortSignal
  private readonly registerExitHandler = memoizeResult(() => onExit(() => this.cleanUp()))
  private readonly killProcesses = (): void => this.processesByPid.forEach((_, pid) => killProcessGroup(pid))

  constructor(timeoutSeconds: number, signal?: AbortSignal) {
    this.timeoutSeconds = timeoutSeconds
    this.signal = AbortSignal.any([this.abortController.signal, ...(signal ? [signal] : [])])
    this.signal.addEventListener('abort', this.killProcesses)
  }

  /** The directory for files that last as long as the session, created on first use. */
  getHomeDirectory(): string {
    this.signal.throwIfAborted()
    // Registered first, so that processes are stopped before the directory's own exit handler removes it.
    this.registerExitHandler()
    this.homeDirectory ??= createPrivateDirectory()
    return this.homeDirectory.path
  }

  /** A new directory that only this user can read. */
  createDirectory(parent: string = this.getHomeDirectory()): string {
    this.signal.throwIfAborted()
    this.registerExitHandler()
    const directory = createUniqueDirectory(parent)
    this.directories.add(directory)
    return directory
  }

  removeDirectory(directory: string): void {
    removeRecursively(directory)
    this.directories.delete(directory)
  }

  async run({ file, args, cwd, env, timeoutSeconds = this.timeoutSeconds }: ProcessCommand): Promise<ProcessOutput> {
    this.signal.throwIfAborted()
    this.registerExitHandler()
    // `detached` creates a process group, so the providers that Terraform starts are killed with it.
    const options = { cwd, env, extendEnv: false, detached: true, reject: false, maxBuffer: MAX_OUTPUT_LENGTH }
    const child = execa(file, args, { ...options, stdin: 'ignore', windowsHide: true })
    const { pid } = child
    let isTimedOut = false
    const timer = setTimeout(
      () => {
        isTimedOut = true
        killProcessGroup(pid)
      },
      Math.min(timeoutSeconds * 1000, 2 ** 31 - 1),
    )
    if (pid) this.processesByPid.set(pid, child)
    child.nodeChildProcess.once('exit', () => killProcessGroup(pid))
    const { exitCode, stdout = '', stderr = '', code } = await child
    clearTimeout(timer)
    if (pid) this.processesByPid.delete(pid)
    this.signal.throwIfAborted()
    const command = `\`${basename(file)} ${args[0]}\``
    if (isTimedOut) {
      const nextStep = 'Allow longer with --timeout SECONDS, or judge by the matrix alone with --trial none.'
      throw new CommandAbortedError(`${command} was stopped after ${timeoutSeconds} seconds.`, nextStep)
    }
    if (exitCode === undefined && pid)
      throw new CommandAbortedError(
        `${command} was terminated by an external signal.`,
        'Check that the machine has enough free memory, and run again.',
      )
    return { exitCode: exitCode ?? 1, stdout, stderr: stderr || (code ?? '') }
  }

  /** Starts a program that runs until `stop` is called or this process ends. It needs a POSIX shell. */
  startServer({ file, args, cwd, env }: ProcessCommand): ServerProcess {
    this.signal.throwIfAborted()
    this.registerExitHandler()
    const options = { cwd, env, extendEnv: false, detached: true, reject: false, buffer: false } as const
    const child = execa('/bin/sh', ['-c', SUPERVISOR_SCRIPT, 'sh', file, ...args], { ...options, stderr: 'ignore' })
    const { pid } = child
    if (pid) this.processesByPid.set(pid, child)
    child.nodeChildProcess.once('exit', () => this.processesByPid.delete(pid!) && killProcessGroup(pid))
    const stop = (): void => void child.stdin.end()
    const timer = setTimeout(stop, SERVER_START_TIMEOUT_MILLISECONDS)
    // The iterator of execa would wait for the shell, which outlives a program that fails to start.
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
    const firstLine = lines.next().then(({ value = '' }) => value)
    return { pid, stop, firstLine: firstLine.finally(() => clearTimeout(timer)) }
  }

  async close(): Promise<void> {
    this.abortController.abort()
    await Promise.all(this.processesByPid.values())
    this.cleanUp()
    this.registerExitHandler()()
  }

  private cleanUp(): void {
    this.killProcesses()
    for (const directory of this.directories) this.removeDirectory(directory)
    this.homeDirectory?.[Symbol.dispose]()
  }
}

/** A trial holds no lock and writes nothing persistent, so no graceful shutdown is needed. */
function killProcessGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL')
  } catch {
    // The process has already exited.
  }
}
