import fs from 'node:fs'
import { expect, test } from 'vitest'
import { renderCluster, renderProvider } from '../planner/calendar/support.ts'
import { collapseWhitespace } from '../support/assess-files.ts'
import { runCli } from '../support/cli.ts'
import { createTemporaryDirectory } from '../support/directories.ts'

const REPORT_FORMATS = ['text', 'json', 'markdown', 'sarif', 'junit', 'github']

/** Odd roots are on 1.36 with kubenet, and even roots on 1.35. */
function createFleet(rootCount: number) {
  const renderRoot = (index) =>
    renderProvider() +
    renderCluster(`kubernetes_version = "1.${35 + (index % 2)}"`, '', { plugin: index % 2 ? 'kubenet' : 'azure' })
  return createTemporaryDirectory(
    Object.fromEntries(Array.from({ length: rootCount }, (_, index) => [`root${index}/main.tf`, renderRoot(index)])),
  )
}

test.each([
  ['report', '2027-02-29'],
  ['patch', '05.01.2027'],
  ['plan', '2027-1-5'],
  ['inventory', ''],
])('%s --today %j is refused with the accepted format', async (command, today) => {
  const { exitCode, stderr } = await runCli([command, `--today=${today}`], { cwd: createFleet(1) })
  expect(exitCode).toBe(2)
  expect(stderr).toMatch(/--today.*YYYY-MM-DD/s)
})

test.each([2, 10])('every format gives the deadlines of %i roots and the age of the calendar', async (rootCount) => {
  const cwd = createFleet(rootCount)
  const outputFlags = REPORT_FORMATS.flatMap((format) => ['--format', format, '--output', `${format}.out`])
  const { exitCode } = await runCli(['report', '--trial', 'none', '--today', '2028-02-29', ...outputFlags], { cwd })
  expect(exitCode).toBe(0)
  const outputs = REPORT_FORMATS.map((format) => fs.readFileSync(`${cwd}/${format}.out`, 'utf8'))
  for (const format of ['text', 'json'])
    outputs.push((await runCli(['inventory', '--today', '2028-02-29', '--format', format], { cwd })).stdout)
  for (const output of outputs)
    for (const text of ['2027-03-31', '2027-06-30', '2028-03-31', '4.66.0', 'more than six months old'])
      expect(collapseWhitespace(output)).toContain(text)
  const rows = outputs[2].match(/^\| \d{4}-.*/gm).map((row) => row.split(' | '))
  expect(rows.map(([date, , roots]) => [date, parseInt(roots)])).toEqual(
    ['| 2027-03-31', '| 2027-06-30', '| 2028-03-31'].map((date) => [date, rootCount / 2]),
  )
})

test('merge keeps the calendar of each shard', async () => {
  const cwd = createFleet(2)
  const args = ['report', '--trial', 'none', '--today', '2027-02-01', '--format', 'json']
  for (const index of [1, 2]) await runCli([...args, '--output', `${index}.json`, '--shard', `${index}/2`], { cwd })
  const merged = JSON.parse((await runCli(['merge', '1.json', '2.json', '--format', 'json'], { cwd })).stdout)
  expect(merged.calendar).toMatchObject({ today: '2027-02-01', isStale: false })
  expect(merged.roots.map(({ calendar }) => calendar.clusters[0].minor)).toEqual(['1.35', '1.36'])
  expect(merged).toEqual(JSON.parse((await runCli(args, { cwd })).stdout))
})
