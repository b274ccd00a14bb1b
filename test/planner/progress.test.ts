import { expect, test } from 'vitest'
import { preparePatches } from '../../src/planner/patches/prepare-patches.ts'
import { previewEdits } from '../../src/planner/patches/preview-edits.ts'
import { openProject } from '../../src/planner/project.ts'
import { assessProject } from '../../src/planner/report/project-report.ts'
import type { PhaseProgress, ProgressOptions } from '../../src/progress.ts'
import { renderClusterRoot } from '../support/clusters.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

const FILES = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}/main.tf`, renderClusterRoot('1.44.0')]))
const PHASES = ['discovering', 'reading', 'judging', 'previewing', 'patching', 'checking', 'formatting']

async function runAllPhases(progress: ProgressOptions) {
  const project = await openProject({ directory: createTemporaryDirectory(FILES), env: {} }, progress)
  const options = { ...progress, trial: 'none' as const, to: '2.20.0', cacheDirectory: createTemporaryDirectory() }
  const report = await assessProject(project, options)
  await previewEdits(project, project.workspace.roots, '2.20.0', options)
  await preparePatches(project, report, options)
}

test('each phase counts up to its total', async () => {
  const events: string[] = []
  await runAllPhases({
    onPhaseProgress: ({ phase, doneCount, totalCount }) => events.push(`${phase} ${doneCount}/${totalCount}`),
  })
  expect(events).toEqual(PHASES.flatMap((phase) => [0, 1, 2, 3].map((count) => `${phase} ${count}/3`)))
})

test.each(PHASES)('an abort while %s stops before the next root', async (abortedPhase) => {
  const controller = new AbortController()
  const events: PhaseProgress[] = []
  const onPhaseProgress = (event: PhaseProgress) => {
    events.push(event)
    if (event.phase === abortedPhase && event.doneCount === 1) controller.abort(new Error('stopped'))
  }
  await expect(runAllPhases({ signal: controller.signal, onPhaseProgress })).rejects.toThrow('stopped')
  expect(events.at(-1)).toEqual({ phase: abortedPhase, doneCount: 1, totalCount: 3 })
})
