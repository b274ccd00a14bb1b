import { dirname } from 'node:path'
import { parseConstraint, satisfiesProviderConstraint } from '../../versions/constraint.ts'
import { isConfigurationFile } from '../../workspace/files/file-names.ts'
import { isWithinDirectory } from '../../workspace/files/paths.ts'
import type { Module, ModuleNode, VersionPin, Root } from '../../workspace/model.ts'
import { findUnitFile, listModuleNodes, listUniqueModules } from '../../workspace/modules/module-queries.ts'
import { createReplacementEdit, deduplicateEdits, type FileEdit, getSpanText } from '../file-edit.ts'
import { createGeneratedPinEdits, createNewPinEdits } from './add-pin.ts'
import {
  getNextMajorVersion,
  isOlderVersion,
  isVersionAllowed,
  rewriteModuleConstraint,
  rewriteRootConstraint,
} from './constraints.ts'

export interface PinOptions {
  /** Every known release, oldest first. */
  releases: string[]
  isUnsafe(version: string): boolean
  /** Returns the oldest release on which `module`, as edited, is valid. */
  getLowestValidVersion(module: Module): string
  /** Whether the target differs from the release in use. Only then does a root with no pin get one. */
  isMoving: boolean
  /** Whether the root's new pin allows only the target, as it must when no lock file selects the release. */
  isExact?: boolean
  /** The release in use. When it is later than the target, the new pins exclude it. */
  current?: string
}

/** Returns edits after which `init` can select `target`, but no later major version and no unsafe release. */
export function createPinEdits(root: Root, target: string, options: PinOptions): FileEdit[] {
  const rootPins = listRootPins(root)
  // A file that is linked into both the root and a module contains one pin, which counts as the root's.
  const isRootPin = (pin: VersionPin): boolean =>
    rootPins.some((rootPin) => rootPin.file.path === pin.file.path && rootPin.span.start === pin.span.start)
  const moduleEdits = listUniqueModules(root.tree).flatMap((module) =>
    module.pins
      .filter((pin) => module.installedFrom === undefined && !isRootPin(pin))
      .flatMap((pin) => createModulePinEdits(pin, module, target, options)),
  )
  const mustBeExact = options.isExact === true && (options.isMoving || moduleEdits.length > 0)
  return deduplicateEdits([...createRootPinEdits(root, rootPins, target, { ...options, mustBeExact }), ...moduleEdits])
}

/** Returns the pins of installed modules, which no patch can change, each with its module's node. */
export function listInstalledModulePins(root: Root): { node: ModuleNode; pin: VersionPin }[] {
  const installedNodes = listModuleNodes(root.tree).filter(({ module }) => module.installedFrom !== undefined)
  if (installedNodes.length === 0) return []
  const rootPins = listRootPins(root)
  return [...new Map(installedNodes.map((node) => [node.module, node])).values()].flatMap((node) =>
    node.module.pins.filter((pin) => !rootPins.includes(pin)).map((pin) => ({ node, pin })),
  )
}

/** For a Terragrunt unit, returns the pins that it generates, or those of its source module if it generates none. */
function listRootPins({ tree: { module }, terragruntFile }: Root): VersionPin[] {
  if (terragruntFile === undefined) return module.pins
  if (module.unitFiles) return module.pins.filter(({ file }) => !isWithinDirectory(module.displayDirectory!, file.path))
  const generatedPins = module.pins.filter(
    ({ file }) => !isConfigurationFile(file.path) || dirname(file.path) !== module.directory,
  )
  return generatedPins.length > 0 ? generatedPins : module.pins
}

function isExactPin(text: string): boolean {
  return parseConstraint(text).terms.some(({ operator }) => operator === '=')
}

function getLowerBound(module: Module, target: string, options: PinOptions): string {
  const lowestValidVersion = options.getLowestValidVersion(module)
  return isOlderVersion(target, lowestValidVersion) ? target : lowestValidVersion
}

function createRootPinEdits(
  { tree: { module }, terragruntFile, terragruntConfigFiles }: Root,
  pins: VersionPin[],
  target: string,
  options: PinOptions & { mustBeExact: boolean },
): FileEdit[] {
  const { releases, current = target } = options
  const upperBound = getNextMajorVersion(target)
  const isExcluded = (version: string): boolean =>
    version !== target && ((version === current && isOlderVersion(target, current)) || options.isUnsafe(version))
  const rewriteConstraint = (text: string): string => {
    if (options.isExact && !isExactPin(text)) return target
    const laterReleases = releases.filter(
      (version) => isOlderVersion(target, version) && isOlderVersion(version, upperBound),
    )
    return rewriteRootConstraint(text, target, releases, laterReleases.filter(isExcluded))
  }
  if (pins.length === 0) {
    if (!options.isMoving) return []
    if (module.installedFrom === undefined) return createNewPinEdits(module, rewriteConstraint('~> 1.0'))
    // An override replaces the constraint of the fetched source, so it is written only if no lock file selects `target`.
    const unitFile = options.isExact && findUnitFile({ terragruntFile, terragruntConfigFiles })
    return unitFile ? createGeneratedPinEdits(unitFile, module.provider, target) : []
  }

  const combinedConstraint = parseConstraint(pins.map(({ constraint }) => constraint).join())
  const allowedVersions = [...releases, upperBound, getNextMajorVersion(upperBound)].filter((version) =>
    satisfiesProviderConstraint(version, combinedConstraint),
  )
  const lowerBound = getLowerBound(module, target, options)
  const isInRange = allowedVersions.every(
    (version) => isOlderVersion(version, upperBound) && !isOlderVersion(version, lowerBound),
  )
  const isTooWide = options.mustBeExact && !isExactPin(combinedConstraint.text)
  if (
    satisfiesProviderConstraint(target, combinedConstraint) &&
    isInRange &&
    !isTooWide &&
    !allowedVersions.some(isExcluded)
  )
    return []
  return pins.flatMap((pin) => replacePin(pin, rewriteConstraint(pin.constraint)))
}

function createModulePinEdits(pin: VersionPin, module: Module, target: string, options: PinOptions): FileEdit[] {
  const lowerBound = getLowerBound(module, target, options)
  const constraint = parseConstraint(pin.constraint)
  const isTooLow = options.releases.some(
    (version) => isOlderVersion(version, lowerBound) && satisfiesProviderConstraint(version, constraint),
  )
  return isVersionAllowed(pin.constraint, target) && !isTooLow
    ? []
    : replacePin(pin, rewriteModuleConstraint(pin.constraint, target, lowerBound))
}

function replacePin({ file, span, constraint }: VersionPin, text: string): FileEdit[] {
  if (text === constraint) return []
  // The constraint may be unquoted: a bare number or a heredoc.
  if (file.text[span.start - 1] !== '"') return [createReplacementEdit(file, span, `"${text}"`)]
  return [createReplacementEdit(file, span, getSpanText(file, span).replace(/\S(.*\S)?/, text))]
}
