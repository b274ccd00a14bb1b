import { spawnSync } from 'node:child_process'
import { relative } from 'node:path'
import { applyTextEdits } from '../../src/hcl/printer/text-edits.ts'
import { createTerraformEnv } from '../support/toolchain.ts'

/** Returns the new text of each edited file, by absolute path. */
export function applyEditsByPath(edits) {
  const files = new Map(edits.map(({ file }) => [file.path, file.text]))
  const getFileEdits = (path) => edits.filter(({ file }) => file.path === path).map(({ edit }) => edit)
  return new Map([...files].map(([path, text]) => [path, applyTextEdits(text, getFileEdits(path))]))
}

/** Returns the new text of each edited file, by path relative to `workspace`. */
export function getEditedFiles(workspace, edits) {
  const entries = [...applyEditsByPath(edits)].map(([path, text]) => [relative(workspace.directory, path), text])
  return Object.fromEntries(entries)
}

export function runTerraformCommand(directory, azurermVersions, command, ...args) {
  const env = { ...process.env, ...createTerraformEnv({ azurerm: azurermVersions }) }
  const { status, stdout, stderr } = spawnSync('terraform', [command, '-no-color', ...args], {
    cwd: directory,
    env,
    encoding: 'utf8',
  })
  return { status, output: stdout + stderr }
}
