import { VARIABLE_FILE_EXTENSION_PATTERN } from '../../files/file-names.ts'
import { getRelativePath } from '../../files/paths.ts'

export function listNormalizedSegments(ancestor: string, path: string): string[] {
  return getRelativePath(ancestor, path).toLowerCase().replaceAll('_', '-').split('/')
}

/**
 * Lists each sequence of words in each segment of `path`: `team-a-prod.tfvars` may name the root `team-a`, or `prod`.
 */
export function listRootNameCandidatesInPath(ancestor: string, path: string): Set<string> {
  return new Set(
    listNormalizedSegments(ancestor, path.replace(VARIABLE_FILE_EXTENSION_PATTERN, '')).flatMap((segment) => {
      const words = segment.split(/[-.]/).slice(0, 8)
      return [
        segment,
        ...words.flatMap((_, end) => words.slice(0, end + 1).map((_, start) => words.slice(start, end + 1).join('-'))),
      ]
    }),
  )
}
