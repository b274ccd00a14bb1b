import fs from 'node:fs'
import { createRequire } from 'node:module'
import Ajv from 'ajv-draft-04'
import addFormats from 'ajv-formats'
import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { marked } from 'marked'
import { describe, expect, test } from 'vitest'
import { REPORT_FORMATS } from '../../../src/report/formats/render-report.ts'
import { migrateRootReport } from '../../../src/report/migrate-report.ts'
import { createReportJsonSchema } from '../../../src/report/schema.ts'
import {
  createFindingFixture,
  createReportFixture,
  createRootFixture,
  createTrialReportFixture,
  renderToString,
} from '../fixtures.ts'

const SPECIAL_TEXT =
  'é😀 <img src=x> [a](https://x.test) @team #1 `` ]]> & %0A, \u001b[2J\u009b\u202e\0\n::error::x ##vso[task.complete]'
const replacement = {
  address: SPECIAL_TEXT,
  action: 'replace' as const,
  arguments: [{ path: 'sku', before: 'a', after: SPECIAL_TEXT }],
}

const specialTextReport = createReportFixture(
  [
    createRootFixture(
      'unsafe',
      [
        createFindingFixture({
          title: SPECIAL_TEXT,
          file: `${SPECIAL_TEXT}.tf`,
          detail: SPECIAL_TEXT,
          manual: `Do this:\n\`\`\`\n${SPECIAL_TEXT}`,
          module: SPECIAL_TEXT,
        }),
      ],
      { path: SPECIAL_TEXT, notes: [SPECIAL_TEXT] },
      [createTrialReportFixture({ outcome: 'failed', errors: [{ message: SPECIAL_TEXT }], changes: [replacement] })],
    ),
  ],
  {
    directory: 'my infra',
    unreadable: [{ path: `x${SPECIAL_TEXT}`, message: SPECIAL_TEXT, nextStep: SPECIAL_TEXT }],
    notes: [SPECIAL_TEXT],
  },
)
const unsafeReport = createReportFixture([createRootFixture('unsafe', [createFindingFixture({ fixedIn: '2.10.0' })])], {
  directory: 'infra',
})

const createMultiRootReport = (rootCount: number) =>
  createReportFixture(
    Array.from({ length: rootCount }, (_, index) =>
      index === rootCount - 1
        ? createRootFixture('unsafe', [createFindingFixture()], { path: 'last' })
        : createRootFixture(
            'safe-with-edits',
            [createFindingFixture({ id: 'rename', impact: 'edit', file: `${index}/main.tf` })],
            {
              path: `${index}`,
            },
          ),
    ),
  )

test.each(REPORT_FORMATS)('%s contains no control sequence or CI log command', async (format) => {
  const text = await renderToString(format, specialTextReport)
  expect(text).toContain('é😀')
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}|\u202e|##vso\[|::error::x/u)
})

describe('text', () => {
  test('gives the verdict, its reason, the location and the date of the matrix', async () => {
    expect(await renderToString('text', unsafeReport)).toMatchInlineSnapshot(`
      "azurerm 2.5.0 (lock file)
      ✗ 2.6.0 is unsafe (matrix only)

      Against 2.6.0
      ✗ Every update fails  main.tf:12  bad-update
        Fixed in 2.10.0.

      Matrix of 2026-01-01, up to azurerm 5.2.0.
      "
    `)
  })

  test('shows advice only on request', async () => {
    const adviceReport = createReportFixture([
      createRootFixture('safe', [createFindingFixture({ impact: 'advice', title: 'Mind the gap' })]),
    ])
    expect(await renderToString('text', adviceReport)).not.toContain('Mind the gap')
    expect(await renderToString('text', adviceReport, { showsAdvice: true })).toContain('Mind the gap')
  })

  test('summarizes 2,000 roots in under 30 lines, with the unsafe one first', async () => {
    const lines = (await renderToString('text', createMultiRootReport(2000))).split('\n')
    expect(lines.length).toBeLessThan(30)
    expect(lines.slice(1, 3)).toEqual(['✗ 2.6.0 is unsafe (matrix only)', '  1 root on 2.5.0: last'])
  })

  test('counts hazards once across all roots', async () => {
    const hazards = ['a', 'b', 'c'].map((id) =>
      createFindingFixture({ id, impact: 'not-checked', settledBy: [{ kind: 'state', name: 'state' }] }),
    )
    const roots = Array.from({ length: 9 }, (_, index) =>
      createRootFixture('safe', hazards.slice(index % 3), { path: `${index}` }),
    )
    const text = await renderToString('text', createReportFixture(roots))
    expect(text.match(/\d+ hazards? .*(\n {2}.*)+/g)).toEqual([
      expect.stringMatching(/^3 hazards .*\n {2}All 9 roots$/s),
    ])
  })

  test('never calls a release safe that a stored report does not recommend', async () => {
    const storedRoot = createRootFixture('safe', [], { recommendation: null, candidates: [] })
    expect(await renderToString('text', createReportFixture([migrateRootReport(storedRoot)]))).toContain(
      '2.6.0 needs review',
    )
  })
})

describe('JSON', () => {
  test('parses to the same report despite its escapes', async () => {
    expect(JSON.parse(await renderToString('json', specialTextReport))).toEqual(specialTextReport)
  })

  test('writes one line for each root of a large report', async () => {
    const text = await renderToString('json', createMultiRootReport(20))
    expect(JSON.parse(text)).toEqual(createMultiRootReport(20))
    expect(text.trimEnd().split('\n')).toHaveLength(22)
  })

  test('has a published schema that is current (npm run manifest)', () => {
    expect(JSON.parse(fs.readFileSync('schemas/report.schema.json', 'utf8'))).toEqual(createReportJsonSchema())
  })
})

describe('Markdown', () => {
  test("makes no element, link or mention of a workspace's text", async () => {
    const html = await marked(await renderToString('markdown', specialTextReport))
    const elements = new Set(html.match(/(?<=<)\w+/g))
    expect([...elements].sort()).toEqual(
      'br code details h2 h3 li p pre strong sub summary table tbody td th thead tr ul'.split(' '),
    )
    expect(html.replace(/<code>.*?<\/code>/gs, '')).not.toMatch(/@team|#1\b/)
  })

  test('fits a GitHub comment, and keeps the failing root when truncated', async () => {
    const edits = Array.from({ length: 900 }, (_, index) =>
      createFindingFixture({ id: `edit-${index}`, impact: 'edit', title: 'é'.repeat(80) }),
    )
    const longReport = createReportFixture([
      createRootFixture('safe-with-edits', edits, { path: 'a' }),
      createRootFixture('unsafe', [createFindingFixture()], { path: 'z' }),
    ])
    const text = await renderToString('markdown', longReport)
    expect(Buffer.byteLength(text)).toBeLessThan(65_536)
    expect(text).toMatch(/Every update fails.*This is cut short.*Matrix of 2026-01-01/s)
  })
})

describe('SARIF', () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json')
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema)
  const renderSarifResults = async (value) => JSON.parse(await renderToString('sarif', value)).runs[0].results

  test.each([
    specialTextReport,
    unsafeReport,
    createReportFixture([createRootFixture('safe')]),
    createMultiRootReport(20),
  ])('meets the SARIF 2.1.0 schema (%#)', async (value) => {
    validate(JSON.parse(await renderToString('sarif', value)))
    expect(validate.errors).toBeNull()
  })

  test('puts the verdict on the pin and the finding on its line, from the repository root', async () => {
    const locations = (await renderSarifResults(unsafeReport)).map(
      ({ ruleId, level, locations: [{ physicalLocation: location }] }) =>
        [ruleId, level, location.artifactLocation.uri, location.region.startLine].join(' '),
    )
    expect(locations).toEqual(['target-not-safe error infra/versions.tf 5', 'bad-update error infra/main.tf 12'])
  })

  test('leaves primaryLocationLineHash for GitHub to compute', async () => {
    expect(await renderToString('sarif', unsafeReport)).not.toContain('primaryLocationLineHash')
  })

  test('keeps a fingerprint when lines move, and gives each result a unique one', async () => {
    const listFingerprints = async (line) => {
      const findings = [createFindingFixture({ line }), createFindingFixture({ key: 'other', line: line + 1 })]
      return (await renderSarifResults(createReportFixture([createRootFixture('unsafe', findings)]))).map(
        (result) => result.partialFingerprints['findingIdentity/v1'],
      )
    }
    expect(await listFingerprints(3)).toEqual(await listFingerprints(9))
    expect(new Set(await listFingerprints(3)).size).toBe(3)
  })
})

describe('JUnit', () => {
  const parseTestSuite = (xml) =>
    new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites.testsuite

  test('is well formed, with a failure for the gate and an error for an unreadable root', async () => {
    const xml = await renderToString('junit', specialTextReport)
    expect(XMLValidator.validate(xml)).toBe(true)
    expect(parseTestSuite(xml)).toMatchObject({ tests: '2', failures: '1', errors: '1' })
    expect(parseTestSuite(xml).testcase[0].name).toContain('<img src=x>')
  })

  test('follows the gate', async () => {
    expect(parseTestSuite(await renderToString('junit', createMultiRootReport(5))).failures).toBe('1')
    expect(parseTestSuite(await renderToString('junit', createMultiRootReport(5), { gate: 'edits' })).failures).toBe(
      '5',
    )
  })
})

describe('GitHub annotations', () => {
  test('give one line for each alert', async () => {
    expect(await renderToString('github', unsafeReport)).toMatchInlineSnapshot(`
      "::error title=aks-upgrade target-not-safe,file=infra/versions.tf,line=5::2.6.0 is unsafe (matrix only).%0AEvery update fails
      ::error title=aks-upgrade bad-update,file=infra/main.tf,line=12,endLine=12,col=3,endColumn=20::On azurerm 2.6.0: Every update fails.%0AFixed in 2.10.0.
      "
    `)
  })

  test('cannot be split or given properties by a name', async () => {
    for (const line of (await renderToString('github', specialTextReport)).trimEnd().split('\n')) {
      expect(line).toMatch(/^::error title=[^,:]+,file=[^,:]+(,(line|endLine|col|endColumn)=\d+)+::/)
    }
  })
})
