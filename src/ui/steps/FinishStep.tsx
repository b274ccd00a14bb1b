import type { ReactElement } from 'react'
import { formatCountWithNoun } from '../../format-text.ts'
import { sortByPath } from '../../lists.ts'
import { createPatchSections, type PatchProposal } from '../../report/sections/patch-sections.ts'
import { generateParagraphLines, generateSectionLines, type TextStyle } from '../../report/terminal/text-layout.ts'
import { formatDiffPreview } from '../../rewrite/patch/format-patch.ts'
import { type KeyHint, Screen } from '../Screen.tsx'
import { renderDiffLines } from '../diff-lines.ts'
import { useCursor, useViewport } from '../hooks.ts'
import { renderListLines } from '../lines.ts'
import { useDetailLines } from '../use-detail-lines.ts'
import { NAVIGATION_KEYS, type StepProps, useNavigation } from './navigation.ts'

const KEYS: KeyHint[] = [['↑↓', 'move'], ['Enter', 'do it'], ...NAVIGATION_KEYS]

function generateProposalLines(proposal: PatchProposal, style: TextStyle): Iterable<string> {
  const { repository } = proposal.project.workspace
  return generateParagraphLines([
    generateSectionLines(createPatchSections(proposal), style),
    ...proposal.patchSet.patches.map(({ changes }) =>
      sortByPath(changes)
        .values()
        .flatMap((change) => renderDiffLines(formatDiffPreview([change], repository), style)),
    ),
  ])
}

export function FinishStep(props: StepProps): ReactElement {
  const { session, snapshot, plan, isActive } = props
  const proposal = plan.proposal!
  const { patches, changes, isSafe, offersModuleCopies } = proposal.patchSet
  const viewport = useViewport()
  const fileCountText = formatCountWithNoun(changes.length, 'file')
  const actions: { action: 'write' | 'apply' | 'copy'; label: string }[] =
    changes.length === 0
      ? [{ action: 'write', label: 'Finish' }]
      : [
          ...(offersModuleCopies
            ? [{ action: 'copy' as const, label: 'Copy the shared modules, so that the other roots stay as they are' }]
            : []),
          {
            action: 'write',
            label: `Write ${patches.length === 1 ? 'a patch' : `${patches.length} patches`} for git apply`,
          },
          // Several patches cannot be applied at once, because each must be deployed before the next.
          ...(isSafe && patches.length === 1
            ? [{ action: 'apply' as const, label: `Apply: change ${fileCountText} now` }]
            : []),
        ]
  const [cursor] = useCursor(actions.length, isActive)
  useNavigation(props, () => {
    const { action } = actions[cursor]!
    if (action === 'copy') session.copySharedModules()
    else session.finish(action)
  })

  const summary =
    changes.length === 0 ? 'No file needs to change.' : `Moving to ${plan.version} changes ${fileCountText}.`
  const headerLines = [
    isSafe ? summary : `${summary} It is not safe, so it cannot be applied.`,
    ...renderListLines(actions, cursor, viewport, ({ label }) => label),
  ]
  const detailLines = useDetailLines(proposal.report.roots.length, () => generateProposalLines(proposal, viewport), [
    proposal,
    viewport,
  ])
  return <Screen {...{ snapshot, headerLines, detailLines }} scrollKey="" keys={KEYS} />
}
