import { setTimeout } from 'node:timers/promises'
import { type IPty, spawn } from '@lydell/node-pty'
import xterm from '@xterm/headless'

export const KEYS = {
  enter: '\r',
  escape: '\u001b',
  tab: '\t',
  backspace: '\u007f',
  ctrlC: '\u0003',
  up: '\u001b[A',
  down: '\u001b[B',
  right: '\u001b[C',
  left: '\u001b[D',
  home: '\u001b[H',
  end: '\u001b[F',
  pageDown: '\u001b[6~',
}

const TIMEOUT_MILLISECONDS = 60_000

/** Runs a program in an 80 by 24 pseudo-terminal, and tracks its screen with an emulator. */
export class PseudoTerminal {
  readonly emulator = new xterm.Terminal({ cols: 80, rows: 24, allowProposedApi: true })
  /** Everything that the program wrote, escape codes included. */
  output = ''
  exitCode?: number
  private readonly pty: IPty

  constructor(file: string, args: string[], { cwd, env }: { cwd: string; env?: NodeJS.ProcessEnv }) {
    const { CI, CONTINUOUS_INTEGRATION, NO_COLOR, FORCE_COLOR, ...inheritedEnv } = process.env
    this.pty = spawn(file, args, { name: 'xterm-256color', cols: 80, rows: 24, cwd, env: { ...inheritedEnv, ...env } })
    this.pty.onData((data) => {
      this.output += data
      this.emulator.write(data)
    })
    this.pty.onExit(({ exitCode }) => this.emulator.write('', () => (this.exitCode = exitCode)))
  }

  /** The text of the scrollback and the screen. */
  get text(): string {
    const { active } = this.emulator.buffer
    const lines = Array.from({ length: active.length }, (_, row) => active.getLine(row)!.translateToString(true))
    return lines.join('\n').trimEnd()
  }

  /** Sends `keys`, and returns `text` once it matches `expected`. */
  async pressKeys(keys: string, expected: string | RegExp): Promise<string> {
    this.pty.write(keys)
    return this.waitForText(expected)
  }

  async waitForText(expected: string | RegExp): Promise<string> {
    const isShown = (): boolean =>
      typeof expected === 'string' ? this.text.includes(expected) : expected.test(this.text)
    await this.waitUntil(() => isShown() || this.exitCode !== undefined)
    if (!isShown()) throw new Error(`The program ended without showing ${expected}:\n${this.text}`)
    return this.text
  }

  async waitForExit(): Promise<number> {
    await this.waitUntil(() => this.exitCode !== undefined)
    return this.exitCode!
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows)
    this.pty.resize(columns, rows)
  }

  async close(): Promise<void> {
    if (this.exitCode === undefined) this.pty.kill()
    await this.waitForExit()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  /** `isMet` must hold on two consecutive polls, so that a partly drawn frame does not pass. */
  private async waitUntil(isMet: () => boolean): Promise<void> {
    const deadline = Date.now() + TIMEOUT_MILLISECONDS
    for (let successCount = 0; successCount < 2; successCount = isMet() ? successCount + 1 : 0) {
      if (Date.now() > deadline)
        throw new Error(`Timed out after ${TIMEOUT_MILLISECONDS} ms on this screen:\n${this.text}`)
      await setTimeout(20)
    }
  }
}
