import { expect, it } from 'vitest'
import { applyTextEdits, detectLineEnding } from '../../../src/hcl/printer/text-edits.ts'

it('applies edits in any order, and rejects overlapping edits', () => {
  const createEdit = (start, end, text) => ({ start, end, text })
  expect(
    applyTextEdits('abcd', [
      createEdit(3, 4, 'D'),
      createEdit(1, 2, 'B'),
      createEdit(1, 1, '1'),
      createEdit(1, 1, '2'),
    ]),
  ).toBe('a12BcD')
  expect(() => applyTextEdits('abcd', [createEdit(0, 2, ''), createEdit(1, 3, '')])).toThrow('overlap')
  expect(['a\r\nb', 'a\nb', ''].map(detectLineEnding)).toEqual(['\r\n', '\n', '\n'])
})
