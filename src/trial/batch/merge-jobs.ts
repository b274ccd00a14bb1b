import { GENERATED_NAME_PREFIX, MAIN_FILE } from '../configuration/model.ts'
import { printProviderRequirement } from '../configuration/providers.ts'
import type { SandboxJob } from '../process/sandbox.ts'
import { parseProviderField, type StateResource } from '../state/state-resources.ts'
import type { ChildModule } from './child-module.ts'

/** Followed by a job's index, this is the name of its module call, directory and variable in a batch. */
export const MEMBER_NAME_PREFIX = `${GENERATED_NAME_PREFIX}root_`

export interface BatchableJob extends SandboxJob {
  childModule: ChildModule
}

/** One job that calls each job of a batch as a module. */
export interface MergedJob extends SandboxJob {
  /** The block that contains each line of the main file. */
  blocksByLine: GeneratedBlock[]
}

interface GeneratedBlock {
  text: string
  /** The indexes of the jobs that it was generated for. */
  memberIndexes: number[]
  /** For an output, the line number of the job's output that it exports. */
  memberLineNumber?: number
}

/** A provider configuration that the jobs with identical provider blocks share. Each one costs a provider process. */
interface SharedProvider {
  alias: string
  memberIndexes: number[]
}

function collectSharedProviders(jobs: BatchableJob[]): Map<string, SharedProvider> {
  const providersByBody = new Map<string, SharedProvider>()
  for (const [index, { childModule }] of jobs.entries()) {
    for (const body of childModule.providerBodies.values()) {
      const alias = `${GENERATED_NAME_PREFIX}provider_${providersByBody.size}`
      providersByBody.getOrInsert(body, { alias, memberIndexes: [] }).memberIndexes.push(index)
    }
  }
  return providersByBody
}

/** The inputs pass through a root variable, so that they are unknown in the validation phase, as in a separate run. */
function printModuleCall(name: string, job: BatchableJob, aliasesByReference: Map<string, string>): string {
  const providers = [...aliasesByReference].map(([reference, alias]) => `${reference} = azurerm.${alias}`)
  return [
    `variable "${name}" {}`,
    `module "${name}" {`,
    `source = "./${name}"`,
    `providers = { ${providers.join(', ')} }`,
    ...Object.keys(job.variables).map((input) => `${input} = var.${name}.${input}`),
    '}',
  ].join('\n')
}

function moveIntoModule(resource: StateResource, name: string, aliasesByReference: Map<string, string>): StateResource {
  const { modulePrefix, aliasSuffix } = parseProviderField(resource.provider)
  const alias = modulePrefix ? undefined : aliasesByReference.get(`azurerm${aliasSuffix}`)
  return {
    ...resource,
    module: [`module.${name}`, resource.module].filter(Boolean).join('.'),
    // A provider block that no longer exists must not exist in the batch either.
    provider: `provider.azurerm.${alias ?? `${GENERATED_NAME_PREFIX}removed`}`,
  }
}

/** All `jobs` must have the same command and build. */
export function mergeJobs(jobs: BatchableJob[]): MergedJob {
  const { command, build, childModule } = jobs[0]!
  const providersByBody = collectSharedProviders(jobs)
  const requirement = printProviderRequirement('azurerm', childModule.providerSource, [])
  const blocks: GeneratedBlock[] = [
    { text: `terraform {\nrequired_providers {\n${requirement}\n}\n}`, memberIndexes: [] },
    ...providersByBody.entries().map(([body, { alias, memberIndexes }]) => ({
      text: `provider "azurerm" {\nalias = "${alias}"\n${body}\n}`,
      memberIndexes,
    })),
  ]
  const files = new Map<string, string>()
  const variables: SandboxJob['variables'] = {}
  const stateResources: StateResource[] = []
  for (const [index, job] of jobs.entries()) {
    const name = `${MEMBER_NAME_PREFIX}${index}`
    const aliasesByReference = new Map(
      job.childModule.providerBodies
        .entries()
        .map(([reference, body]) => [reference, providersByBody.get(body)!.alias]),
    )
    blocks.push({ text: printModuleCall(name, job, aliasesByReference), memberIndexes: [index] })
    for (const [output, memberLineNumber] of job.childModule.lineNumbersByUnmarkedOutput) {
      const text = `output "${name}_${output}" { value = module.${name}.${output} }`
      blocks.push({ text, memberIndexes: [index], memberLineNumber })
    }
    for (const [path, text] of job.files) files.set(`${name}/${path}`, path === MAIN_FILE ? job.childModule.text : text)
    variables[name] = job.variables
    for (const resource of job.stateResources) stateResources.push(moveIntoModule(resource, name, aliasesByReference))
  }
  files.set(MAIN_FILE, blocks.map(({ text }) => `${text}\n`).join(''))
  const blocksByLine = blocks.flatMap((block) => block.text.split('\n').map(() => block))
  const usesProviderServer = providersByBody.size === 1
  return { command, build, files, variables, stateResources, usesProviderServer, blocksByLine }
}
