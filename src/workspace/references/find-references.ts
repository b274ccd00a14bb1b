import type { ModuleNode, Root } from '../model.ts'
import { listModuleNodes } from '../modules/module-queries.ts'
import { catchStackOverflow } from '../user-errors.ts'
import { getReferenceTextKey } from './consumers.ts'
import { createDerivedFlow } from './flow.ts'
import type { AttributeReference, ReferenceTrace } from './model.ts'
import { ModuleTracer } from './module-tracer.ts'
import { TemplateTracer } from './template-tracer.ts'
import { haveSameSubjectAndPath } from './traversal.ts'

const tracesByTree = new WeakMap<ModuleNode, ReferenceTrace>()

/** Traces the modules of `root`, with their templates and test files. Only the paths of templates are evaluated. */
export function getReferenceTrace(root: Root): ReferenceTrace {
  return tracesByTree.getOrInsertComputed(root.tree, ({ module }) =>
    catchStackOverflow(module.directory, () => traceReferences(root)),
  )
}

/** Frees the memory of the trace of `root`. A later use traces the root again. */
export function discardReferenceTrace(root: Root): void {
  tracesByTree.delete(root.tree)
}

/**
 * Lists the expressions in `root` that read an attribute of an azurerm resource or data source, once per reachable
 * resource and module call. The result applies to every environment.
 */
export function findAttributeReferences(root: Root): AttributeReference[] {
  return getReferenceTrace(root).references
}

/** Lists the paths of the templates of `root`, and of the other files in which it has references. */
export function listReferencingPaths(root: Root): string[] {
  const { references, templates } = getReferenceTrace(root)
  const files = new Set([...references.map(({ file }) => file), ...templates.values()])
  return [...files].map(({ path }) => path)
}

/** Lists the paths of the templates to which `root` passes no resource, so that an edit of their references breaks it. */
export function listUntrackedTemplatePaths(root: Root): string[] {
  const paths = new Set(
    getReferenceTrace(root)
      .loadUntrackedTemplates()
      .map(({ path }) => path),
  )
  return [...paths.difference(new Set(listReferencingPaths(root)))]
}

function traceReferences(root: Root): ReferenceTrace {
  const { tree } = root
  const trace: ReferenceTrace = {
    references: [],
    consumers: [],
    templates: new Map(),
    unreadFiles: [],
    loadUntrackedTemplates: () => templateTracer.loadUntrackedTemplates(),
  }
  const templateTracer = new TemplateTracer(root, trace)
  const tracer = new ModuleTracer(tree, {
    root,
    trace,
    traceTemplateCall: templateTracer.traceCall.bind(templateTracer),
  })
  tracer.traceAll()
  for (const output of tree.module.outputs.values())
    for (const variant of createDerivedFlow(tracer.traceArgument(output, 'value')))
      if (variant.kind === 'derived' && !variant.reference.outputs.includes(output))
        variant.reference.outputs.push(output)
  markMixedAcrossCalls(tree, trace.references)
  templateTracer.markMixedReferences()
  return trace
}

/**
 * Marks a reference as `mixed` if the calls of its module pass it different kinds of value, since they share its source
 * text.
 */
function markMixedAcrossCalls(tree: ModuleNode, references: AttributeReference[]): void {
  const referencesBySpan = new Map<string, AttributeReference[]>()
  for (const reference of references) {
    if (reference.syntax.context.node === reference.node || reference.file.syntax === 'template') continue
    referencesBySpan.getOrInsert(getReferenceTextKey(reference), []).push(reference)
  }
  const nodes = listModuleNodes(tree)
  for (const spanReferences of referencesBySpan.values()) {
    const { syntax } = spanReferences[0]!
    const callers = new Set(spanReferences.map((reference) => reference.syntax.context.node))
    const isMixed =
      !haveSameSubjectAndPath(spanReferences) ||
      spanReferences.some((reference) => reference.syntax.sources === 'mixed') ||
      nodes.some((node) => node.module === syntax.context.node.module && !callers.has(node))
    if (isMixed) for (const reference of spanReferences) reference.syntax.sources = 'mixed'
  }
}
