import type { Block } from '../../hcl/syntax.ts'
import type { TerragruntConfig } from './config.ts'

export interface TerragruntBlock {
  config: TerragruntConfig
  block: Block
}

/**
 * The blocks of one type in the `terraform` blocks of `configs`, which has the lowest precedence first.
 * A block replaces an earlier one with the same label, at the index of the earlier one.
 */
export function mergeTerraformBlocks(configs: TerragruntConfig[], type: string): TerragruntBlock[] {
  return configs.reduceRight((children: TerragruntBlock[], config) => {
    const merged = config
      .listBlocks('terraform')
      .flatMap(({ body }) => body.blocks.filter((block) => block.type === type))
      .map((block) => ({ config, block }))
    for (const child of children) {
      const index = merged.findIndex(
        (candidate) => candidate.config === config && candidate.block.labels[0] === child.block.labels[0],
      )
      merged[index < 0 ? merged.length : index] = child
    }
    return merged
  }, [])
}
