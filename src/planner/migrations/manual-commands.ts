import { removeDuplicates } from '../../lists.ts'
import { quoteShellText } from '../../quote-shell-text.ts'
import { resolveImportId, traceImportInputs } from '../../rewrite/state-operations/import-ids.ts'
import { isDeployedWithOpenTofu } from '../../rewrite/state-operations/tool-support.ts'
import { formatVersion } from '../../versions/ordinal.ts'
import { parseResourceAddress, printResourceAddress, withResourceType } from '../../workspace/instances/address.ts'
import { createImportSource } from './block-imports.ts'
import { type DeclinedMigration, getSuccessorType } from './block-migration.ts'

/** Returns the manual step for a declined migration. `genericStep` is used if the successor is not known. */
export function describeDeclinedMigration(
  { draft, rule, reason }: DeclinedMigration,
  executable: string | undefined,
  genericStep = '',
): string {
  if (draft.module.installedFrom && rule) return reason
  if (!rule || draft.resource.mode === 'data') return `${reason}\n${genericStep}`
  const source = createImportSource(draft, rule)
  const { isSensitive } = traceImportInputs(source)
  const environments = Map.groupBy(
    draft.deployedInstances.filter(({ instance, state }) => instance.exists !== false && state !== null),
    ({ instance }) => instance.environment,
  )
  const commandLines = [...environments].flatMap(([{ name }, deployedInstances]) => {
    const { root } = deployedInstances[0]!
    const program = root.terragruntFile ? 'terragrunt' : isDeployedWithOpenTofu(root, executable) ? 'tofu' : 'terraform'
    const commands = deployedInstances.map((deployedInstance) => {
      const { address, exists } = deployedInstance.instance
      const newAddress = printResourceAddress(withResourceType(parseResourceAddress(address), getSuccessorType(rule)))
      const id = (isSensitive ? undefined : resolveImportId(source, deployedInstance)) ?? '<id>'
      return {
        remove: `${program} state rm ${quoteShellText(address)}`,
        add: `${program} import ${quoteShellText(exists === true ? newAddress : `${newAddress}[<key>]`)} ${quoteShellText(id)}`,
      }
    })
    return [
      ...(environments.size > 1 ? [`# ${root.path}, environment ${name}, with its backend and variables`] : []),
      ...removeDuplicates(commands.map(({ remove }) => remove)),
      ...commands.map(({ add }) => add),
    ]
  })
  const sentences = [
    reason,
    `Rewrite the block and its references as ${rule.successor.to}, on azurerm ${formatVersion(rule.successor.since)} or later.`,
    rule.entry.detail,
    'Back up the state, and run these commands before any apply, with every state rm before the first import.',
    'Then check that the plan creates and deletes nothing.',
  ]
  return `${sentences.filter(Boolean).join(' ')}\n\n${commandLines.join('\n')}`
}
