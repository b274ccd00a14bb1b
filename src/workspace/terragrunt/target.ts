import { isValueObject, type Value } from '../../hcl/evaluator/value.ts'
import type { TerragruntTarget } from '../model.ts'
import type { TerragruntConfig } from './config.ts'
import { listGenerateBlocks } from './generate-blocks.ts'

/** Evaluates `name` in the `remote_state` of `config`, which is a block or an attribute. */
function evaluateRemoteStateArgument(config: TerragruntConfig, name: string): Value | undefined {
  const [block] = config.listBlocks('remote_state')
  if (block) return config.evaluateArgument(block.body, name)
  const settings = config.evaluateArgument(config.body, 'remote_state')
  return isValueObject(settings) ? settings[name] : undefined
}

/** `configs` are the merged files of a unit, lowest precedence first. */
export function readTerragruntTarget(configs: TerragruntConfig[]): TerragruntTarget {
  const listValues = (name: string): (Value | undefined)[] =>
    configs.map((config) => evaluateRemoteStateArgument(config, name))
  const generatedTexts = new Map<string, string>()
  for (const { config, block } of listGenerateBlocks(configs)) {
    const [path, text] = ['path', 'contents'].map((name) => config.evaluateArgument(block.body, name))
    if (typeof path === 'string' && typeof text === 'string') generatedTexts.set(path, text)
  }
  return {
    backendType: listValues('backend').findLast((value) => typeof value === 'string'),
    backendConfig: Object.assign({}, ...listValues('config').filter(isValueObject)),
    generatedTexts,
  }
}
