import type { Report } from '../../planner/result.ts'
import { MAX_DETAILED_ROOTS, type RenderOptions } from '../options.ts'

/** The key order is the order in which one run writes the formats. */
const RENDERER_LOADERS = {
  text: async () => (await import('./text.ts')).renderTextReport,
  json: async () => (await import('./json-report.ts')).renderJsonReport,
  markdown: async () => (await import('./markdown.ts')).renderMarkdownReport,
  runbook: async () => (await import('./runbook.ts')).renderRunbook,
  sarif: async () => (await import('./sarif.ts')).renderSarifReport,
  junit: async () => (await import('./junit.ts')).renderJunitReport,
  github: async () => (await import('./github.ts')).renderGithubAnnotations,
}

export type ReportFormat = keyof typeof RENDERER_LOADERS
export const REPORT_FORMATS = Object.keys(RENDERER_LOADERS) as ReportFormat[]

/** Returns the output as chunks to be written in order. */
export async function renderReport(
  format: ReportFormat,
  report: Report,
  options: RenderOptions,
): Promise<Iterable<string>> {
  const renderFormat = await RENDERER_LOADERS[format]()
  const text = renderFormat(report, options)
  return typeof text === 'string' ? [text] : text
}

/** Whether any of `formats` lists or counts advice without `--advice`. The multi-root summary does not. */
export function includesAdviceByDefault(formats: ReportFormat[], rootCount: number): boolean {
  return rootCount <= MAX_DETAILED_ROOTS || formats.includes('json') || formats.includes('junit')
}
