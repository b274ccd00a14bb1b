import { Args, Flags } from '@oclif/core'
import { UserError } from '../../errors.ts'
import { isIsoDate } from '../../iso-date.ts'
import { MAX_SHARD_COUNT } from '../../planner/shard.ts'
import { CATALOG_PROVIDERS, type CatalogProvider, parseCatalogProvider, PRIMARY_PROVIDER } from '../../providers.ts'
import { REPORT_FORMATS } from '../../report/formats/render-report.ts'
import { FAILURE_GATES } from '../../report/gate.ts'

// Without `multipleNonGreedy`, a repeatable flag would swallow a DIR that follows it.
const repeatable = { multiple: true, multipleNonGreedy: true } as const

export const directoryArg = {
  dir: Args.string({
    description: 'A Terraform root, or a directory that holds several',
    default: '.',
    ignoreStdin: true,
  }),
}

export const matrixFlag = {
  matrix: Flags.string({ summary: "Add your team's own entries and waivers", helpValue: 'FILE', ...repeatable }),
}

export const todayFlag = {
  today: Flags.string({
    summary: 'The date for Kubernetes support and retirements; the current UTC date by default',
    helpValue: 'YYYY-MM-DD',
    env: 'AKS_UPGRADE_TODAY',
    async parse(text) {
      if (isIsoDate(text)) return text
      throw new UserError(
        `${JSON.stringify(text)} is not a valid date.`,
        'Give a calendar date as YYYY-MM-DD, such as --today 2027-01-31, or omit --today to use the current date.',
      )
    },
  }),
}

export const workspaceFlags = {
  root: Flags.string({
    summary: 'Take only this directory, relative to DIR, as a root',
    helpValue: 'PATH',
    ...repeatable,
  }),
  state: Flags.string({ summary: 'A state file, or the output of terraform show -json', helpValue: 'FILE' }),
  'root-state': Flags.string({
    summary: 'As --state, for one of several roots',
    helpValue: 'PATH=FILE',
    exclusive: ['state'],
    ...repeatable,
  }),
  var: Flags.string({ summary: 'Set a variable, as in Terraform', helpValue: 'NAME=VALUE', ...repeatable }),
  'var-file': Flags.string({ summary: 'Read variables, as in Terraform', helpValue: 'FILE', ...repeatable }),
  ...todayFlag,
}

export const providerFlag = {
  provider: Flags.custom<CatalogProvider>({
    summary: `The provider whose releases are meant; ${PRIMARY_PROVIDER.name} by default`,
    description: `One of ${CATALOG_PROVIDERS.map(({ name }) => name).join(', ')}.`,
    helpValue: 'NAME',
    parse: async (text) => parseCatalogProvider(text),
  })(),
}

export const planFlags = {
  ...workspaceFlags,
  ...matrixFlag,
  ...providerFlag,
  to: Flags.string({ summary: "The release to judge, or a constraint such as '~> 4.0'", helpValue: 'RELEASE' }),
  from: Flags.string({ summary: 'The release in use; by default locked or inferred', helpValue: 'RELEASE' }),
  stepwise: Flags.boolean({ summary: 'Stop at each major version on the way' }),
  'copy-shared-modules': Flags.boolean({ summary: 'Edit a copy of each module that roots outside --root also use' }),
  'no-edits': Flags.boolean({ summary: 'Move the pins alone, as a dependency bot would', exclusive: ['accept'] }),
  'leave-out': Flags.string({ summary: "Do not make this entry's edit", helpValue: 'ID', ...repeatable }),
  accept: Flags.string({ summary: "Make this entry's optional edit", helpValue: 'ID', ...repeatable }),
  trial: Flags.option({
    summary: 'How to try releases; offline if Terraform is installed',
    options: ['none', 'offline', 'live'] as const,
  })(),
  'pull-state': Flags.boolean({ summary: "Read each root's state from its backend, without locking or writing" }),
  'require-state': Flags.boolean({ summary: 'Give no safe verdict for an environment without state' }),
  terraform: Flags.string({ summary: 'The program for trials; terraform, then tofu, by default', helpValue: 'PATH' }),
  timeout: Flags.integer({
    summary: 'The limit for each Terraform command',
    helpValue: 'SECONDS',
    min: 1,
    max: 86_400,
  }),
}

export const adviceFlag = {
  advice: Flags.boolean({ summary: 'Also show cautions and optional edits, which set no verdict' }),
}

export const outputFlags = {
  ...adviceFlag,
  format: Flags.option({ summary: 'What to write; text by default', options: REPORT_FORMATS, ...repeatable })(),
  output: Flags.string({ summary: 'Write the preceding --format to a file', helpValue: 'FILE', ...repeatable }),
  'fail-on': Flags.option({
    summary: 'What gives exit code 1; needs-review with --base, and otherwise risk',
    description:
      'risk: the release in use is at risk, or --to or --base holds no safe release. unsafe, needs-review, edits: ' +
      'the best release in range has that verdict or a worse one; without --to or --base, so does a risk today.',
    options: FAILURE_GATES,
  })(),
}

export const shardFlag = Flags.custom<{ index: number; count: number }>({
  summary: 'Judge only share I of N of the roots; aks-upgrade merge joins the reports',
  helpValue: 'I/N',
  async parse(text) {
    const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
    if (count > MAX_SHARD_COUNT)
      throw new UserError(`--shard ${text} asks for more than ${MAX_SHARD_COUNT} shards.`, 'Use fewer shards.')
    if (index >= 1 && index <= count) return { index, count }
    throw new UserError(`${text} is not a shard.`, 'Give --shard I/N with I from 1 to N, such as --shard 2/4.')
  },
})()

export const DEFAULT_PATCH_DIRECTORY = 'aks-upgrade-patches'

export const outFlag = {
  out: Flags.string({ summary: `Where patches go; ./${DEFAULT_PATCH_DIRECTORY} by default`, helpValue: 'DIR' }),
}
