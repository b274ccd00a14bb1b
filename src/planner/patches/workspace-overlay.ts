import { preserveAlignment } from '../../hcl/printer/align.ts'
import { applyTextEdits } from '../../hcl/printer/text-edits.ts'
import { compareText, groupByKey } from '../../lists.ts'
import { mapInterruptibly, type ProgressOptions } from '../../progress.ts'
import type { FileChange } from '../../rewrite/file-change.ts'
import { deduplicateEdits, type FileEdit } from '../../rewrite/file-edit.ts'
import type { Root, Workspace } from '../../workspace/model.ts'

/**
 * Copies the original root's states to `reloaded`. A state that was pulled from a backend or migrated is in no file, so
 * a reload loses it, along with any environment that was inferred from it.
 */
function withOriginalStates({ environments }: Root, reloaded: Root): Root {
  if (environments.every(({ state }, index) => !state || reloaded.environments[index]?.state === state)) return reloaded
  return {
    ...reloaded,
    environments: environments.map((original) => ({
      ...(reloaded.environments.find(({ name }) => name === original.name) ?? original),
      state: original.state,
    })),
  }
}

/** An in-memory view of roots with edits applied. Nothing is written to disk. */
export class WorkspaceOverlay {
  private readonly workspace: Workspace
  readonly originalRoots: Root[]
  /** The unedited text of each changed file, by path. */
  readonly originalTexts = new Map<string, string>()
  texts: ReadonlyMap<string, string> = new Map()
  /** The value of `texts` that `originalRoots` were loaded with. */
  private initialTexts = this.texts
  private readonly reloadedRoots = new Map<number, Root>()

  constructor(workspace: Workspace, originalRoots: Root[]) {
    this.workspace = workspace
    this.originalRoots = originalRoots
  }

  get roots(): Root[] {
    return this.originalRoots.map((_root, index) => this.getRoot(index))
  }

  /** Like `roots`, but yields to the event loop between reloads. */
  loadRoots(options: ProgressOptions): Promise<Root[]> {
    return mapInterruptibly(this.originalRoots, options, (_root, index) => this.getRoot(index))
  }

  getRoot(index: number): Root {
    const root = this.originalRoots[index]!
    if (this.texts === this.initialTexts) return root
    if (!this.reloadedRoots.has(index))
      this.reloadedRoots.set(index, withOriginalStates(root, this.workspace.reload(root, this.texts)))
    return this.reloadedRoots.get(index)!
  }

  /** Returns an overlay whose original roots are the edited ones of this, with the states that `mapRoot` gives them. */
  fork(mapRoot: (root: Root, index: number) => Root): WorkspaceOverlay {
    return this.copyEdits(this.roots.map(mapRoot), this.texts)
  }

  /** Returns an overlay with the same edits, to which further ones can be applied. */
  clone(): WorkspaceOverlay {
    const copy = this.copyEdits(this.originalRoots, this.initialTexts)
    this.reloadedRoots.forEach((root, index) => copy.reloadedRoots.set(index, root))
    return copy
  }

  /** Returns an overlay without the edits to the paths that `isOmitted` selects. */
  omitPaths(isOmitted: (path: string) => boolean): WorkspaceOverlay {
    const copy = this.copyEdits(this.originalRoots, this.initialTexts)
    copy.texts = new Map(this.texts.entries().filter(([path]) => !isOmitted(path)))
    return copy
  }

  /** Takes the texts of `paths` from `other`, an overlay of the current `roots`. */
  adoptEdits(other: WorkspaceOverlay, paths: string[]): void {
    if (paths.length === 0) return
    for (const path of paths) this.originalTexts.getOrInsert(path, other.originalTexts.get(path)!)
    this.texts = new Map([...this.texts, ...paths.map((path) => [path, other.texts.get(path)!] as const)])
    this.reloadedRoots.clear()
  }

  private copyEdits(originalRoots: Root[], initialTexts: ReadonlyMap<string, string>): WorkspaceOverlay {
    const copy = new WorkspaceOverlay(this.workspace, originalRoots)
    copy.texts = this.texts
    copy.initialTexts = initialTexts
    this.originalTexts.forEach((text, path) => copy.originalTexts.set(path, text))
    return copy
  }

  /** Applies `edits`, whose offsets must refer to the current `roots`. */
  apply(edits: FileEdit[]): void {
    if (edits.length === 0) return
    const texts = new Map(this.texts)
    for (const fileEdits of groupByKey(deduplicateEdits(edits), ({ file }) => file.path)) {
      const { file } = fileEdits[0]
      const { path } = file
      if (!this.originalTexts.has(path)) this.originalTexts.set(path, file.text)
      const text = applyTextEdits(
        file.text,
        fileEdits.map(({ edit }) => edit),
      )
      texts.set(path, preserveAlignment(file, text))
    }
    this.texts = texts
    this.reloadedRoots.clear()
  }
}

export function diffOverlays(earlier: WorkspaceOverlay | undefined, later: WorkspaceOverlay): FileChange[] {
  const originalTexts = new Map([...(earlier?.originalTexts ?? []), ...later.originalTexts])
  return [...originalTexts]
    .map(([path, original]) => ({
      path,
      before: earlier?.texts.get(path) ?? original,
      after: later.texts.get(path) ?? original,
    }))
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => compareText(a.path, b.path))
}
