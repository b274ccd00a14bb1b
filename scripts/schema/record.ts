import {
  createChildNode,
  createSubjectNode,
  type SchemaAttribute,
  type SchemaNode,
  type SchemaSourceReleases,
  type SchemaHistoryStep,
} from '../../src/matrix/schema/model.ts'
import { printSchemaAttribute } from '../../src/matrix/schema/tsv-format.ts'
import {
  getFirstReleaseOfMajor,
  getMajorVersion,
  parseOrdinal,
  type ReleaseOrdinal,
} from '../../src/versions/ordinal.ts'
import { type BySchemaSource, discardUnstableDefault, mergeAttributeSources } from './combine.ts'
import type { EditableSchemaHistory } from './history.ts'
import type { SchemaSnapshot } from './snapshot.ts'
import { findDistrustReason } from './trust.ts'

interface SchemaObservation {
  release: ReleaseOrdinal
  releases: ReleaseOrdinal[]
  /** The earliest release that can have introduced a change first observed in `release`. */
  earliest: ReleaseOrdinal
  isNewMajor: boolean
  lastBuild: ReleaseOrdinal
}

export function getNewestRecordedRelease({ builds, files }: SchemaSourceReleases): ReleaseOrdinal {
  return Math.max(0, ...[...builds, ...files].map(parseOrdinal))
}

/** Omits the fields that only one schema source reports, since they change whenever that source first appears. */
function formatAttributeShape(attribute: SchemaAttribute): string {
  return printSchemaAttribute({
    ...attribute,
    sensitive: false,
    deprecated: false,
    forceNew: false,
    default: undefined,
  })
}

function createStep(
  attribute: SchemaAttribute | undefined,
  node: SchemaNode,
  observation: SchemaObservation,
): SchemaHistoryStep {
  const { release, releases, isNewMajor } = observation
  const lastStep = node.steps.at(-1)
  const isOptionalAddition = !lastStep?.attribute && !attribute?.required
  const from = isNewMajor && !isOptionalAddition ? getFirstReleaseOfMajor(release) : release
  const keepsShape =
    lastStep?.attribute && attribute && formatAttributeShape(lastStep.attribute) === formatAttributeShape(attribute)
  const hasNewDefault = lastStep?.attribute?.default !== undefined && lastStep.attribute.default !== attribute?.default
  if ((isNewMajor && !attribute) || (keepsShape && !hasNewDefault)) return { earliest: from, from, attribute }
  const earliest = releases.find((candidate) => candidate >= observation.earliest && candidate > (lastStep?.from ?? 0))!
  return { earliest, from, attribute }
}

function recordMembers(
  nodes: Map<string, SchemaNode>,
  parent: SchemaNode | undefined,
  { build, file }: BySchemaSource<SchemaSnapshot>,
  observation: SchemaObservation,
  { isParentNew, isParentNewSinceLastBuild }: { isParentNew: boolean; isParentNewSinceLastBuild: boolean },
): void {
  const primarySchema = (build ?? file)!
  for (const [name, node] of nodes) {
    if (!primarySchema.has(name) && node.steps.at(-1)!.attribute)
      node.steps.push(createStep(undefined, node, observation))
  }
  for (const name of primarySchema.keys()) {
    const [buildDeclaration, fileDeclaration] = [build?.get(name), file?.get(name)]
    const isNew = !nodes.has(name)
    if (isNew) nodes.set(name, parent ? createChildNode(parent, name) : createSubjectNode(name))
    const node = nodes.get(name)!
    const attribute = mergeAttributeSources(
      node,
      { build: buildDeclaration?.attribute, file: fileDeclaration?.attribute },
      observation.isNewMajor,
    )
    const isNewSinceLastBuild = isParentNewSinceLastBuild || (node.steps[0]?.from ?? 0) > observation.lastBuild
    // Only builds report `sensitive`, so it also applies to the steps before the first build that has the path.
    if (isNewSinceLastBuild && attribute.sensitive)
      for (const step of node.steps) if (step.attribute) step.attribute.sensitive = true

    if (isParentNew) node.steps.push({ earliest: 0, from: 0, attribute })
    else if (printSchemaAttribute(attribute) !== printSchemaAttribute(node.steps.at(-1)?.attribute)) {
      node.steps.push(createStep(attribute, node, observation))
      discardUnstableDefault(node)
    }
    const members = { build: buildDeclaration?.members, file: fileDeclaration?.members }
    recordMembers(node.children, node, members, observation, {
      isParentNew: isNew,
      isParentNewSinceLastBuild: isNewSinceLastBuild,
    })
  }
}

/** Appends `version`, which must be newer than every recorded release. `releases` lists all releases, oldest first. */
export function recordReleaseSchema(
  { sources, subjects }: EditableSchemaHistory,
  version: string,
  schemas: BySchemaSource<SchemaSnapshot>,
  releases: ReleaseOrdinal[],
): void {
  const [release, previousRelease] = [parseOrdinal(version), getNewestRecordedRelease(sources)]
  const isNewMajor = getMajorVersion(release) > getMajorVersion(previousRelease)
  const isPatch = !version.endsWith('.0')
  const distrustReason = schemas.file && findDistrustReason(subjects, schemas.file, { isNewMajor, isPatch })
  if (distrustReason) sources.distrusted[version] = distrustReason
  const { build, file } = distrustReason ? { build: schemas.build, file: undefined } : schemas
  if (!build && !file) return

  const lastBuild = parseOrdinal(sources.builds.at(-1) ?? '0')
  // A schema file can predate the last changes of its release, so only a build excludes `previousRelease`.
  const earliest = lastBuild === previousRelease ? previousRelease + 1 : previousRelease
  const observation = { release, releases, earliest, isNewMajor, lastBuild }
  recordMembers(subjects, undefined, { build, file }, observation, {
    isParentNew: !previousRelease,
    isParentNewSinceLastBuild: false,
  })
  if (build) sources.builds.push(version)
  if (file) sources.files.push(version)
}
