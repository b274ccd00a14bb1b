import { Flags } from '@oclif/core'
import { getCurrentDate } from '../iso-date.ts'
import { getOutputWidth } from '../report/terminal/output-width.ts'
import { assertNoUnreadableRoots } from '../report/unreadable-roots.ts'
import { BaseCommand } from './shared/base-command.ts'
import { directoryArg, workspaceFlags } from './shared/flags.ts'
import { toProjectOptions } from './shared/options.ts'

export default class InventoryCommand extends BaseCommand {
  static override summary = 'List the roots, pins, modules, clusters and pools of a workspace'
  static override examples = [
    { description: 'See what the other commands would judge:', command: '<%= config.bin %> inventory infra' },
    {
      description: 'Give it to a script:',
      command: '<%= config.bin %> inventory --var-file prod.tfvars --format json',
    },
  ]
  static override args = directoryArg
  static override flags = {
    ...workspaceFlags,
    format: Flags.option({ summary: 'What to write', options: ['text', 'json'] as const, default: 'text' as const })(),
  }

  async run(): Promise<void> {
    const parsed = await this.parse(InventoryCommand)
    const [
      { loadWorkspace },
      { buildCalendarInventory },
      { PROVIDER_WORKSPACE_OPTIONS: PROVIDER_KNOWLEDGE },
      { formatInventory: inventoryText },
      json,
    ] = await Promise.all([
      import('../workspace/load-workspace.ts'),
      import('../planner/calendar/inventory-calendar.ts'),
      import('../matrix/workspace-options.ts'),
      import('../report/inventory.ts'),
      import('../report/formats/json.ts'),
    ])
    const options = toProjectOptions(parsed)
    const { loadAfterRecovery } = await import('../rewrite/apply/recovery.ts')
    const { directory } = options
    const workspace = await loadAfterRecovery(directory, () =>
      loadWorkspace(directory, { ...options, ...PROVIDER_KNOWLEDGE }),
    )
    const inventory = await buildCalendarInventory(workspace, options.today ?? getCurrentDate())
    const style = { palette: this.palette, width: getOutputWidth(process.stdout) }
    this.print(parsed.flags.format === 'json' ? json.renderJson(inventory) : inventoryText(inventory, style))
    assertNoUnreadableRoots(inventory.unreadable.map((root) => ({ ...root, message: root.reason })))
  }
}
