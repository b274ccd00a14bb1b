import type { SandboxJob } from '../process/sandbox.ts'
import type { ChildModule } from './child-module.ts'

/** Limits the work that an error repeats, and the time between two progress updates. */
const MAX_BATCH_SIZE = 25
/** In kilobytes of configuration plus resources in state. A job this large gains little from sharing. */
const MAX_BATCH_WEIGHT = 1000
/** Limits memory, since each provider configuration is a process. */
const MAX_PROVIDER_COUNT = 4

/** The job of one root and environment. */
export interface RootJob extends SandboxJob {
  /** Undefined if the job must run alone. */
  childModule: ChildModule | undefined
}

function computeJobWeight({ files, stateResources }: SandboxJob): number {
  return files.values().reduce((sum, text) => sum + text.length / 1000, stateResources.length)
}

/** Returns the ascending indexes of the first of `jobs` and of those that can run with it, at most `maxJobCount`. */
export function selectBatch(jobs: RootJob[], maxJobCount: number): number[] {
  const [firstJob] = jobs
  if (!firstJob?.childModule) return firstJob ? [0] : []
  const indexes: number[] = []
  let providerBodies = new Set<string>()
  let weight = 0
  for (const [index, job] of jobs.entries()) {
    const { command, build, childModule } = job
    if (!childModule || command !== firstJob.command || build.pluginsDirectory !== firstJob.build.pluginsDirectory)
      continue
    const combinedBodies = providerBodies.union(new Set(childModule.providerBodies.values()))
    if (index > 0 && combinedBodies.size > Math.max(MAX_PROVIDER_COUNT, providerBodies.size)) continue
    weight += computeJobWeight(job)
    if (index > 0 && weight > MAX_BATCH_WEIGHT) break
    providerBodies = combinedBodies
    if (indexes.push(index) >= Math.min(maxJobCount, MAX_BATCH_SIZE)) break
  }
  return indexes
}
