import type { ResourceDraft, SourceRange } from '../../../assess/model.ts'
import { isSpanWithin } from '../../../hcl/location.ts'
import { removeDuplicatesByKey } from '../../../lists.ts'
import type { Matrix, MatrixEntry, MatrixRule, RuleEditOfKind } from '../../../matrix/entries/model.ts'
import { findIgnoreChangesArgument, parseIgnoreChanges } from '../../../rewrite/draft/ignore-changes.ts'
import { findBlocksByName } from '../../../rewrite/draft/tree.ts'
import { getSpanText } from '../../../rewrite/file-edit.ts'
import { formatIgnoreNote } from '../../../rewrite/steps/write-value.ts'

/** An edit of the matrix that may add its path to `ignore_changes`. */
export interface IgnoringEdit {
  entry: MatrixEntry
  edit: RuleEditOfKind<'ignore' | 'fromState'>
}

/** An `ignore_changes` member that a patch added. */
export interface IgnoredArgument extends IgnoringEdit {
  draft: ResourceDraft
  location: SourceRange
  /** The comment that the patch wrote. JSON syntax has no comments, so there the member may be the user's own. */
  comment?: SourceRange
}

function listIgnoringEdits(rules: MatrixRule[]): IgnoringEdit[] {
  const edits = rules.flatMap(({ entry, edits }) =>
    edits.flatMap((edit) =>
      edit.kind === 'ignore' || (edit.kind === 'fromState' && edit.otherwise === 'ignore') ? { entry, edit } : [],
    ),
  )
  return removeDuplicatesByKey(edits, ({ entry, edit }) => [entry.id, edit.path])
}

const editsByRules = new WeakMap<MatrixRule[], IgnoringEdit[]>()

export function listDeclaredIgnoringEdits(matrix: Matrix, subject: string): IgnoringEdit[] {
  return editsByRules.getOrInsertComputed(matrix.getRules(subject), listIgnoringEdits)
}

const editsByMatrix = new WeakMap<Matrix, Map<string, IgnoringEdit[]>>()

/** Includes the edits of each removed type that migrates to `subject`. */
function listSubjectIgnoringEdits(matrix: Matrix, subject: string): IgnoringEdit[] {
  return editsByMatrix
    .getOrInsertComputed(matrix, () => new Map())
    .getOrInsertComputed(subject, () => {
      const migrationRules = matrix
        .listEntries()
        .filter(({ successorType }) => successorType === subject)
        .flatMap(({ affects }) => affects.flatMap((affected) => matrix.getRules(affected.subject)))
        .filter(({ successor }) => successor?.to === subject)
      return listIgnoringEdits([...matrix.getRules(subject), ...migrationRules])
    })
}

function listLifecycleComments({ body }: ResourceDraft): SourceRange[] {
  return findBlocksByName(body, 'lifecycle').flatMap(({ origin }) =>
    origin
      ? origin.file.comments.flatMap((span) => (isSpanWithin(span, origin.node) ? { file: origin.file, span } : []))
      : [],
  )
}

/** Finds the members by their path and by the comment that the patch wrote above them. */
export function findIgnoredArguments(matrix: Matrix, draft: ResourceDraft): IgnoredArgument[] {
  const argument = findIgnoreChangesArgument(draft.body)
  if (!argument?.origin || draft.module.installedFrom !== undefined) return []
  const { file, node } = argument.origin
  const comments = listLifecycleComments(draft)
  if (comments.length === 0 && file.syntax !== 'json') return []
  const ignoredPaths = new Set(parseIgnoreChanges(argument.value).map(({ path }) => path.join('.')))
  return listSubjectIgnoringEdits(matrix, draft.subject).flatMap(({ entry, edit }) => {
    const comment = comments.find((range) => getSpanText(range.file, range.span).includes(formatIgnoreNote(edit)))
    const isAddedByPatch = ignoredPaths.has(edit.path) && (comment !== undefined || file.syntax === 'json')
    return isAddedByPatch ? { entry, edit, draft, comment, location: { file, span: node } } : []
  })
}
