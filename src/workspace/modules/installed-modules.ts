import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { getLiteralString } from '../../hcl/walk.ts'
import { satisfiesRequiredVersion } from '../../versions/constraint.ts'
import { readTextFile, tryParseJson } from '../files/text-file.ts'
import type { ModuleCall, RemoteModuleCall } from '../model.ts'
import { getMergedAttribute } from './module-queries.ts'
import { withoutCredentials } from './source-credentials.ts'

export const INSTALL_MODULES_NEXT_STEP = 'Run `terraform init` or `terraform get` in the root.'

/** An entry of the manifest that `terraform init` writes. `Key` is the chain of call names, joined by dots. */
export interface InstalledModule {
  Key: string
  Source: string
  Version?: string
  Dir: string
}

export function getDataDirectory(rootDirectory: string, env: NodeJS.ProcessEnv): string {
  return resolve(rootDirectory, env.TF_DATA_DIR || '.terraform')
}

function isManifestEntry(entry: Partial<InstalledModule> | null): boolean {
  return [entry?.Key, entry?.Source, entry?.Dir].every((field) => typeof field === 'string')
}

export function readModuleManifest(dataDirectory: string): InstalledModule[] {
  const path = join(dataDirectory, 'modules', 'modules.json')
  if (!existsSync(path)) return []
  const entries = (tryParseJson(readTextFile(path)) as { Modules?: InstalledModule[] } | undefined)?.Modules
  if (Array.isArray(entries) && entries.every(isManifestEntry)) return entries
  throw new UserError('The list of installed modules is damaged.', `Delete it. ${INSTALL_MODULES_NEXT_STEP}`, {
    file: path,
  })
}

/** Terraform records `source` in an expanded form, with a host, a scheme or `.git`; this removes those parts. */
function normalizeModuleSource(source: string): string {
  return withoutCredentials(source)
    .replace(/%2F/gi, '/')
    .toLowerCase()
    .replace(/^(\w+::)?(\w+:\/\/)?(git@)?(registry\.(terraform\.io|opentofu\.org)\/)?/, '')
    .replace(/\.git\b|\/\.(?=\/|\?|$)|[/:]/g, '')
}

/** Returns undefined if the `version` of `call` is not a literal string, since a fetch could select another version. */
export function toRemoteModuleCall(call: ModuleCall): RemoteModuleCall | undefined {
  const assignment = getMergedAttribute(call, 'version')
  const version = assignment && getLiteralString(assignment.attribute.value)
  return assignment && version === undefined ? undefined : { source: call.source, version }
}

export function getModuleFetchKey({ source, version }: RemoteModuleCall): string {
  return JSON.stringify([source, version])
}

/** False if `call` has changed since `terraform init`, so that `installed` is not the module that would be deployed. */
export function isInstalledModuleCurrent(installed: InstalledModule, call: ModuleCall): boolean {
  if (normalizeModuleSource(installed.Source) !== normalizeModuleSource(call.source)) return false
  const constraint = toRemoteModuleCall(call)?.version
  return !constraint || !installed.Version || satisfiesRequiredVersion(installed.Version, constraint)
}
