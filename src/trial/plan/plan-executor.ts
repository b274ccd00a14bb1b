import { isWhollyKnown } from '../../hcl/evaluator/value-operations.ts'
import type { Value, ValueObject } from '../../hcl/evaluator/value.ts'
import { yieldToEventLoop } from '../../progress.ts'
import { parseOrdinal, type ReleaseOrdinal } from '../../versions/ordinal.ts'
import type { Environment, Root } from '../../workspace/model.ts'
import { convertToChildModule } from '../batch/child-module.ts'
import type { JobScheduler } from '../batch/job-scheduler.ts'
import type { RootJob } from '../batch/select-batch.ts'
import { STUB_VALUES_FILE, type TrialConfiguration, type TerraformError } from '../configuration/model.ts'
import { PrintedConfiguration } from '../configuration/printed-configuration.ts'
import { convertAddressToSymbol } from '../configuration/stubs.ts'
import type { AttributeMigration, TrialMode, TrialProgress } from '../model.ts'
import type { TrialAdjustments } from '../placeholders/adjustments.ts'
import {
  resolveSubstituteValues,
  type VariableSubstitute,
  withVariableValues,
} from '../placeholders/missing-variables.ts'
import { parseTerraformErrors } from '../process/diagnostics.ts'
import type { ProviderBuild } from '../process/provider-installer.ts'
import type { SandboxJob } from '../process/sandbox.ts'
import type { TerraformVersionInfo } from '../process/terraform.ts'
import { type StateResource, unwrapDynamicValues } from '../state/state-resources.ts'
import type { ResourceInstanceChange } from './parse-plan.ts'

/** The state that the current and target executors of a trial share. */
export interface TrialContext {
  mode: TrialMode
  tool: TerraformVersionInfo
  scheduler: JobScheduler
  adjustments: TrialAdjustments
  substitutes: Map<string, VariableSubstitute>
  onStage(stage: TrialProgress['stage']): void
}

export interface PlanAttempt {
  configuration: TrialConfiguration
  /** Empty if the command succeeded. */
  problems: TerraformError[]
  changes: ResourceInstanceChange[]
}

/** Plans and validates one configuration on one release. */
export class PlanExecutor {
  readonly root: Root
  private readonly inputEnvironment: Environment
  readonly build: ProviderBuild
  readonly context: TrialContext
  private readonly migrateAttributes: AttributeMigration
  readonly release: ReleaseOrdinal

  constructor(
    root: Root,
    inputEnvironment: Environment,
    build: ProviderBuild,
    context: TrialContext,
    migrateAttributes: AttributeMigration = (_, attributes) => attributes,
  ) {
    this.root = root
    this.inputEnvironment = inputEnvironment
    this.build = build
    this.context = context
    this.migrateAttributes = migrateAttributes
    this.release = parseOrdinal(build.version)
  }

  /** `inputEnvironment` with substitutes for the missing variables. */
  get environment(): Environment {
    return withVariableValues(
      this.inputEnvironment,
      resolveSubstituteValues(this.context.substitutes, this.context.adjustments),
    )
  }

  plan(stateResources: StateResource[]): Promise<PlanAttempt> {
    return this.runCommand('plan', stateResources)
  }

  validate(): Promise<PlanAttempt> {
    return this.runCommand('validate', [])
  }

  private async runCommand(command: SandboxJob['command'], stateResources: StateResource[]): Promise<PlanAttempt> {
    await yieldToEventLoop()
    const configuration = this.createConfiguration()
    const isCopied = ({ address }: StateResource): boolean =>
      !configuration.isSymbolOmitted(convertAddressToSymbol(address))
    const job = this.createJob(command, configuration, stateResources.filter(isCopied))
    const result = await this.context.scheduler.runJob(job, () => this.context.onStage(command))
    // The results of a batch arrive together.
    await yieldToEventLoop()
    return 'errors' in result
      ? { configuration, problems: parseTerraformErrors(result.errors, configuration), changes: [] }
      : { configuration, problems: [], changes: result.changes }
  }

  private createConfiguration(): TrialConfiguration {
    const { mode, tool, adjustments, substitutes } = this.context
    const { root, release, inputEnvironment: environment } = this
    const substitutedVariables = resolveSubstituteValues(substitutes, adjustments)
    const configuration = new PrintedConfiguration({
      root,
      release,
      environment,
      mode,
      coreVersion: tool.version,
      adjustments,
      substitutedVariables,
    })
    for (const [name, { isFromState }] of substitutes)
      if (!isFromState) configuration.placeholderSymbols.add(`var.${name}`)
    return configuration
  }

  private createJob(
    command: SandboxJob['command'],
    configuration: TrialConfiguration,
    stateResources: StateResource[],
  ): RootJob {
    const variableEntries = [...this.environment.variables]
      .filter(([name]) => this.root.tree.module.variables.has(name))
      .map(([name, { value }]): [string, Value] => [name, isWhollyKnown(value) ? value : null])
    const files = new Map(configuration.files)
    files.set(STUB_VALUES_FILE, JSON.stringify(this.collectStubValues(configuration)))
    const variables = Object.fromEntries(variableEntries)
    const childModule = convertToChildModule(configuration, variables)
    return {
      ...{ command, files, variables, stateResources, childModule },
      build: this.build,
      usesProviderServer: new Set(childModule?.providerBodies.values()).size === 1,
    }
  }

  private collectStubValues({ stubSymbols }: TrialConfiguration): ValueObject {
    const values: ValueObject = {}
    for (const { address, attributes } of this.inputEnvironment.state?.instances.values() ?? []) {
      const symbol = convertAddressToSymbol(address)
      const subject = /(?:^|\.)((?:data\.)?azurerm_\w+)\.[^.]+$/.exec(symbol)?.[1]
      if (stubSymbols.has(symbol))
        values[address] = subject ? this.migrateAttributes(subject, attributes) : unwrapDynamicValues(attributes)
    }
    return values
  }
}
