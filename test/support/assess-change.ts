import fs from 'node:fs'
import path from 'node:path'
import { openProject } from '../../src/planner/project.ts'
import { assessProject } from '../../src/planner/report/project-report.ts'
import { commitAllFiles, createTemporaryDirectory, writeFiles } from './directories.ts'

/**
 * Commits the files `before`, writes `after` over them, and assesses that against HEAD. A null in `after` deletes a
 * path.
 */
export async function assessCommittedChange(before, after, { project: projectOptions = {}, prepare, ...options } = {}) {
  const directory = createTemporaryDirectory(before)
  await commitAllFiles(directory)
  await prepare?.(directory)
  for (const [name, content] of Object.entries(after)) {
    if (content === null) fs.rmSync(path.join(directory, name), { recursive: true })
    else writeFiles(directory, { [name]: content })
  }
  const project = await openProject({ directory, base: 'HEAD', env: {}, ...projectOptions })
  const report = await assessProject(project, { trial: 'none', cacheDirectory: createTemporaryDirectory(), ...options })
  const [root] = report.roots
  const [candidate] = root.candidates
  const blockers = root.findings.filter(
    ({ key, impact }) => candidate.findings.includes(key) && ['unsafe', 'needs-review'].includes(impact),
  )
  return { report, root, candidate, blockers, summary: [candidate.verdict, ...blockers.map(({ id }) => id)].join(' ') }
}
