import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { resolveProgram } from '../support/toolchain.ts'

/** Runs Terraform with `args` in a temporary directory that contains `files`. */
export function runTerraformWithFiles(args: string[], { files = {}, input = '' }: { files?: object; input?: string }) {
  const cwd = mkdtempSync(join(tmpdir(), 'aks-upgrade-hcl-'))
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text)
    const env = { ...process.env, CHECKPOINT_DISABLE: '1' }
    return spawnSync(resolveProgram('terraform'), args, { cwd, input, env, encoding: 'utf8', maxBuffer: Infinity })
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

/** Evaluates `expression` with `terraform console` in a directory that contains `files`. */
export function evaluateInTerraformConsole(expression: string, files: object) {
  const { stdout, stderr, status } = runTerraformWithFiles(['console', '-no-color'], {
    files,
    input: `base64encode(jsonencode(${expression}))`,
  })
  if (status !== 0 || stderr.includes('Error')) throw new Error(stderr)
  return JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString())
}

/** Returns Terraform's value for each of `expressions`, or `"ERROR"` if it fails. */
export function evaluateAllInTerraformConsole(expressions: string[]) {
  const locals = expressions.map((expression, index) => `  v${index} = try(${expression}\n, "ERROR")\n`).join('')
  const list = expressions.map((_expression, index) => `local.v${index}`).join(',')
  return evaluateInTerraformConsole('local.all', { 'main.tf': `locals {\n${locals}  all = [${list}]\n}\n` })
}
