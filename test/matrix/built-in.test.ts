import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { MATRIX_REFERENCE_FILE, renderMatrixReference } from '../../scripts/matrix-reference.ts'
import { checkMatrixFiles } from '../../src/matrix/entries/check-files.ts'
import { loadMatrix } from '../../src/matrix/load.ts'
import { readMatrixExamples } from '../support/matrix-examples.ts'

test('every entry is well formed, and names only releases and paths that exist', async () => {
  expect(await checkMatrixFiles([])).toMatchObject({ problems: [], warnings: [] })
})

test('every entry has its two examples', async () => {
  const idsWithExamples = new Set((await readMatrixExamples()).map(({ id }) => id))
  expect((await loadMatrix()).listEntries().flatMap(({ id }) => (idsWithExamples.has(id) ? [] : id))).toEqual([])
})

test('a fault that depends on outside() has the class advice', async () => {
  const matrix = await loadMatrix()
  const subjects = new Set(matrix.listEntries().flatMap(({ affects }) => affects.map(({ subject }) => subject)))
  const externalRules = [...subjects]
    .flatMap((subject) => matrix.getRules(subject))
    .filter(({ entry, when }) => entry.kind === 'fault' && entry.class !== 'advice' && when?.text.includes('outside('))
  expect(externalRules.map(({ entry }) => entry.id)).toEqual([])
})

test('the reference is current; if not, run `node scripts/matrix-reference.ts`', async () => {
  expect(readFileSync(MATRIX_REFERENCE_FILE, 'utf8')).toBe(await renderMatrixReference())
})
