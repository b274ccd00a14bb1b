import type { ConfigurationError } from '../../diff/errors/configuration-error.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import { removeDuplicates } from '../../lists.ts'
import { INVALID_CONFIGURATION_ID } from '../../verdict/finding-ids.ts'
import { ALL_RELEASES_RANGE } from '../../versions/ordinal.ts'
import type { RootFinding } from '../findings/root-findings.ts'

/** One finding for each distinct error, with all the modules and environments that have it. */
export function createErrorFindings(errors: ConfigurationError[]): RootFinding[] {
  const groups = Map.groupBy(errors, ({ message, file, span }) => `${message}\n${file.path}\n${span.start}`)
  return [...groups.values()].map((group) => {
    const { message, file, span } = group[0]!
    const isCertain = group.some(({ conditionalIn }) => !conditionalIn)
    return {
      id: INVALID_CONFIGURATION_ID,
      title: message,
      manual: isCertain
        ? 'Correct it: terraform plan fails with this change.'
        : 'Correct it: terraform plan fails if a value that is unknown here makes it evaluate this.',
      ranges: [ALL_RELEASES_RANGE],
      effect: isCertain ? 'invalid' : undefined,
      possibleEffect: 'invalid',
      location: getSpanLocation(file, span),
      addresses: removeDuplicates(group.map(({ node, calledNode }) => (calledNode ?? node).address).filter(Boolean)),
      environments: removeDuplicates(group.flatMap(({ environment }) => environment ?? [])),
      isFromChange: true,
    }
  })
}
