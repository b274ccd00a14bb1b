const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const

/** Until disposal, a signal that would end the process calls `listener` instead. */
export function handleStopSignals(listener: () => void): Disposable {
  for (const name of STOP_SIGNALS) process.on(name, listener)
  return {
    [Symbol.dispose](): void {
      for (const name of STOP_SIGNALS) process.off(name, listener)
    },
  }
}
