import type { TrialMode, TrialRunner } from '../trial/model.ts'
import { findTerraform, requireTerraform } from '../trial/process/executable.ts'
import type { PlanOptions } from './options.ts'

export const DEFAULT_TIMEOUT_SECONDS = 600

/** Returns undefined for no trial. That is the default if Terraform is missing; an explicit `trial` then throws. */
export function resolveTrialMode(options: PlanOptions): TrialMode | undefined {
  if (options.trial === 'none') return undefined
  if (options.trial === undefined && options.executable === undefined)
    return findTerraform() === undefined ? undefined : 'offline'
  requireTerraform(options.executable)
  return options.trial ?? 'offline'
}

/** Calls `callback` with a new runner, and then closes the runner even if `callback` throws. */
export async function withTrialRunner<T>(
  mode: TrialMode,
  options: PlanOptions,
  callback: (runner: TrialRunner) => Promise<T>,
): Promise<T> {
  const { executable, cacheDirectory, signal, onProgress, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options
  const { openTrialRunner } = await import('../trial/runner.ts')
  const runner = await openTrialRunner({ mode, executable, cacheDirectory, signal, onProgress, timeoutSeconds })
  try {
    return await callback(runner)
  } finally {
    await runner.close()
  }
}
