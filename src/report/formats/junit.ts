import { XMLBuilder } from 'fast-xml-parser'
import type { Report, RootReport, UnreadableRoot } from '../../planner/result.ts'
import { failsGate } from '../gate.ts'
import type { RenderOptions } from '../options.ts'
import { getTargetRelease } from '../release-details.ts'
import type { OutlineChapter } from '../sections/outline.ts'
import { createRootChapter, formatRootHeadline } from '../sections/root-chapter.ts'
import { escapeSingleLine } from '../terminal/escape-text.ts'
import { NO_COLOUR_PALETTE } from '../terminal/palette.ts'
import { formatChapterLines } from '../terminal/text-layout.ts'
import { createUnreadableRootChapters } from '../unreadable-roots.ts'

function formatChapters(chapters: OutlineChapter[]): string {
  return chapters
    .flatMap((chapter) => formatChapterLines(chapter, { palette: NO_COLOUR_PALETTE, width: Infinity }))
    .join('\n')
}

function createTestCase(path: string, outcome: object): object {
  return { '@classname': 'aks-upgrade', '@name': escapeSingleLine(path), '@time': 0, ...outcome }
}

function createRootTestCase(report: Report, root: RootReport, { gate, showsAdvice }: RenderOptions): object {
  const text = formatChapters([createRootChapter(report, root, showsAdvice)])
  if (!failsGate(report, root, gate)) return createTestCase(root.path, { 'system-out': text })
  const risk = root.current.isAtRisk ? `At risk on ${root.current.workingTreeVersion ?? root.current.version}. ` : ''
  const message = escapeSingleLine(risk + formatRootHeadline(report, root, getTargetRelease(root)))
  return createTestCase(root.path, { failure: { '@message': message, '@type': gate, '#text': text } })
}

function createUnreadableTestCase(root: UnreadableRoot): object {
  const error = {
    '@message': escapeSingleLine(root.message),
    '@type': 'unreadable',
    '#text': formatChapters(createUnreadableRootChapters([root])),
  }
  return createTestCase(root.path, { error })
}

/** Renders one test case for each root, which fails if and only if the root fails `options.gate`. */
export function renderJunitReport(report: Report, options: RenderOptions): string {
  const testcase = [
    ...report.roots.map((root) => createRootTestCase(report, root, options)),
    ...report.unreadable.map(createUnreadableTestCase),
  ]
  const totals = {
    '@name': 'aks-upgrade',
    '@tests': testcase.length,
    '@failures': testcase.filter((testCase) => 'failure' in testCase).length,
    '@errors': report.unreadable.length,
  }
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    suppressBooleanAttributes: false,
    format: true,
  })
  return builder.build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: { ...totals, testsuite: { ...totals, testcase } },
  })
}
