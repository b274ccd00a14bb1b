import { resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import type { VariableFlag } from '../model.ts'

const TOKEN_PATTERN = /(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([;&|<>])|([^\s'"\\;&|<>]+)|./gs

/** Splits `text` as go-shellwords does for Terraform: nothing is expanded, and an unquoted operator ends the list. */
function splitArguments(variableName: string, text: string): string[] {
  const words: string[] = []
  let word: string | undefined
  for (const [, space, singleQuoted, doubleQuoted, escaped, operator, unquoted] of text.matchAll(TOKEN_PATTERN)) {
    if (operator) break
    if (space) {
      if (word !== undefined) words.push(word)
      word = undefined
      continue
    }
    const part = singleQuoted ?? doubleQuoted?.replace(/\\(.)/gs, '$1') ?? escaped ?? unquoted
    if (part === undefined)
      throw new UserError(`${variableName} has an unterminated quote or escape.`, `Correct ${variableName}.`)
    word = (word ?? '') + part
  }
  return word === undefined ? words : [...words, word]
}

function readVariableFlags(variableName: string, env: NodeJS.ProcessEnv, directory: string): VariableFlag[] {
  const words = splitArguments(variableName, env[variableName] ?? '').values()
  const flags: VariableFlag[] = []
  for (const word of words) {
    const [, option, inlineValue] = /^--?(var|var-file)(?:=(.*))?$/s.exec(word) ?? []
    if (!option) continue
    const value = inlineValue ?? words.next().value
    if (!value || (option === 'var' && value.indexOf('=') < 1)) {
      const expectedForm = option === 'var' ? 'NAME=VALUE' : 'a path'
      throw new UserError(
        `-${option} in ${variableName} is not followed by ${expectedForm}.`,
        `Correct ${variableName}.`,
      )
    }
    flags.push(option === 'var' ? { assignment: value } : { file: resolve(directory, value) })
  }
  return flags
}

/**
 * Returns the `-var` and `-var-file` options that `TF_CLI_ARGS*` add when Terraform runs in `directory`, lowest
 * precedence first. A second list is returned for `apply` if `TF_CLI_ARGS_plan` and `TF_CLI_ARGS_apply` are both set
 * and differ.
 */
export function readCliArguments(env: NodeJS.ProcessEnv, directory: string): [VariableFlag[], VariableFlag[]?] {
  const readFlags = (suffix: string): VariableFlag[] => readVariableFlags(`TF_CLI_ARGS${suffix}`, env, directory)
  const [generalFlags, planFlags, applyFlags] = [readFlags(''), readFlags('_plan'), readFlags('_apply')]
  // Terraform inserts TF_CLI_ARGS first and then the per-command variable in front of it, so TF_CLI_ARGS has
  // precedence.
  const flags = [...(planFlags.length > 0 ? planFlags : applyFlags), ...generalFlags]
  const isApplyDistinct =
    planFlags.length > 0 && applyFlags.length > 0 && JSON.stringify(planFlags) !== JSON.stringify(applyFlags)
  return isApplyDistinct ? [flags, [...applyFlags, ...generalFlags]] : [flags]
}
