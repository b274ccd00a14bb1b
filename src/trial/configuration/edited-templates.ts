import { printValue } from '../../hcl/printer/print.ts'
import { readDataFile } from '../../workspace/files/data-file.ts'
import type { Root } from '../../workspace/model.ts'
import { getReferenceTrace } from '../../workspace/references/find-references.ts'
import { GENERATED_NAME_PREFIX } from './model.ts'

/** A template whose edits are only in memory, so a trial must read a copy. */
interface EditedTemplate {
  path: string
  copyName: string
  text: string
}

const templatesByRoot = new WeakMap<Root, EditedTemplate[]>()

export function listEditedTemplates(root: Root): EditedTemplate[] {
  return templatesByRoot.getOrInsertComputed(root, () =>
    [...getReferenceTrace(root).templates]
      .filter(([path, { text }]) => readDataFile(root.directory, path)?.toString() !== text)
      .map(([path, { text }], index) => ({ path, text, copyName: `${GENERATED_NAME_PREFIX}${index}.tftpl` })),
  )
}

/** Returns the text to put around an absolute path expression so that it selects the copy of an edited template. */
export function createTemplateRedirect(root: Root): [prefix: string, suffix: string] | undefined {
  const entries = listEditedTemplates(root).map(
    ({ path, copyName }) => `${printValue(path.replaceAll('\\', '/'))} = ${printValue(copyName)}`,
  )
  if (entries.length === 0) return undefined
  const name = `${GENERATED_NAME_PREFIX}path`
  return [`[for ${name} in [`, `] : lookup({ ${entries.join(', ')} }, abspath(${name}), ${name})][0]`]
}
