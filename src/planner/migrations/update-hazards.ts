// The plan that imports a resource may also update it, and an update has effects on other blocks.
import type { ResourceDraft } from '../../assess/model.ts'
import type { Block } from '../../hcl/syntax.ts'
import { getSchemaHistory } from '../../matrix/schema/history.ts'
import { flattenSchemaTree } from '../../matrix/schema/model.ts'
import { isPathConfigured, parseArgumentPath } from '../../rewrite/draft/tree.ts'
import { findAddressOccurrences } from '../../rewrite/types/rename-type.ts'
import { listUniqueModules } from '../../workspace/modules/module-queries.ts'
import type { MigrationRule } from './block-migration.ts'

/** An import cannot read a secret, so the plan updates each one that `draft` sets. */
function setsSecret({ body }: ResourceDraft, { successor }: MigrationRule): boolean {
  return flattenSchemaTree(getSchemaHistory(successor.to)).some(
    ({ path, steps }) =>
      steps.some(({ attribute }) => attribute?.sensitive) && isPathConfigured(body, parseArgumentPath(path)),
  )
}

/** Returns how an update of `draft` could replace another resource, or undefined if it cannot. */
export function describeUpdateHazard(draft: ResourceDraft, rule: MigrationRule): string | undefined {
  const { module, resource, deployedInstances } = draft
  const { root, instance } = deployedInstances[0]!
  const occurrences = findAddressOccurrences(root, module, resource)
  if (occurrences.some(({ argumentName }) => argumentName === 'replace_triggered_by'))
    return 'A replace_triggered_by refers to it, so an update during the import would replace another resource.'

  const hasDataSource = ({ labels }: Block): boolean => {
    const child = instance.node.children.get(labels[0]!)
    return (
      !child || listUniqueModules(child).some(({ resources }) => resources.values().some(({ mode }) => mode === 'data'))
    )
  }
  const isUsedDataSource = ({ labels }: Block): boolean => {
    const dataSource = module.resources.get(['data', ...labels].join('.'))
    return !!dataSource && findAddressOccurrences(root, module, dataSource).some(({ block }) => block.type !== 'output')
  }
  const defersDataSource = occurrences.some(({ block, argumentName }) =>
    block.type === 'module'
      ? argumentName === 'depends_on' && hasDataSource(block)
      : block.type === 'data' && isUsedDataSource(block),
  )
  if (defersDataSource && rule.successor.updatesOnImport)
    return 'The import may update it, which defers the data sources that depend on it and may replace the resources that read them.'
  return defersDataSource && setsSecret(draft, rule)
    ? 'The import sets its secret again, which defers the data sources that depend on it and may replace the resources that read them.'
    : undefined
}
