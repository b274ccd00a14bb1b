import type { Retirement } from './model.ts'

export const RETIREMENT_DATE_LABELS: Record<keyof Retirement['dates'], string> = {
  supportEnds: 'end of support',
  retires: 'retirement',
  imagesRemoved: 'removal of node images',
  convertedFrom: 'conversion by Azure from',
}
