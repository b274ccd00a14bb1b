import path from 'node:path'
import { preparePatches } from '../../src/planner/patches/prepare-patches.ts'
import { openProject } from '../../src/planner/project.ts'
import { assessProject } from '../../src/planner/report/project-report.ts'
import { createTemporaryDirectory } from './directories.ts'

export const collapseWhitespace = (text) => text.replace(/\s+/g, ' ').trim()

/** Assesses a temporary workspace that contains `files`. `trial` defaults to `none`. */
export async function assessFiles(files, { project: projectOptions = {}, ...planOptions } = {}) {
  const directory = createTemporaryDirectory(files)
  const project = await openProject({ directory, env: {}, ...projectOptions })
  const options = { trial: 'none', cacheDirectory: path.join(directory, '.cache'), ...planOptions }
  const report = await assessProject(project, options)
  const patches = () => preparePatches(project, report, options)
  /** Returns the contents of all files with the patches applied. */
  const edited = async () => {
    const { changes } = await patches()
    return {
      ...files,
      ...Object.fromEntries(changes.map((change) => [path.relative(directory, change.path), change.after])),
    }
  }
  return { directory, project, report, root: report.roots[0], options, patches, edited }
}
