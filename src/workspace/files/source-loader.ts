import { existsSync, readdirSync, statSync, type Dirent } from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { UserError } from '../../errors.ts'
import { parseHclFile, parseTemplateFile } from '../../hcl/parser/parse.ts'
import type { JsonLabelCountResolver, SourceFile } from '../../hcl/syntax.ts'
import { removeDuplicates } from '../../lists.ts'
import { type CatalogProvider, PRIMARY_PROVIDER } from '../../providers.ts'
import type { Module, State } from '../model.ts'
import { buildModule } from '../modules/build-module.ts'
import { readStateFile } from '../state/parse-state.ts'
import { TerragruntStackDirectoryMap } from '../terragrunt/stacks/mounts.ts'
import { catchUserError } from '../user-errors.ts'
import { isTofuFile, selectConfigurationFileNames, VARIABLE_FILE_EXTENSION_PATTERN } from './file-names.ts'
import { resolveRealPath } from './paths.ts'
import { createUnreadablePathError, readTextFile } from './text-file.ts'

/** A directory's entries, sorted. A symbolic link is listed by the type of its target, and also in `links`. */
export interface DirectoryListing {
  files: string[]
  directories: string[]
  links: Set<string>
}

function resolveEntryType(directory: string, entry: Dirent): Pick<Dirent, 'isFile' | 'isDirectory'> | undefined {
  if (!entry.isSymbolicLink()) return entry
  const target = resolveRealPath(join(directory, entry.name))
  return target === undefined ? undefined : statSync(target)
}

function readListing(directory: string): DirectoryListing {
  const listing: DirectoryListing = { files: [], directories: [], links: new Set() }
  try {
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      const entryType = resolveEntryType(directory, entry)
      if (entry.isSymbolicLink()) listing.links.add(entry.name)
      if (entryType?.isDirectory()) listing.directories.push(entry.name)
      // A broken link is listed as a file, so that reading it reports the cause.
      else if (!entryType || entryType.isFile()) listing.files.push(entry.name)
    }
  } catch (error) {
    throw createUnreadablePathError(directory, error)
  }
  listing.files.sort()
  listing.directories.sort()
  return listing
}

/** Every root of a group is reloaded with the same texts, which may be those of thousands of files. */
const pathIndexesByTexts = new WeakMap<ReadonlyMap<string, string>, Map<string, string[]>>()

function listEditedPaths(editedTexts: ReadonlyMap<string, string>, directory: string): string[] {
  const index = pathIndexesByTexts.getOrInsertComputed(editedTexts, () =>
    Map.groupBy(editedTexts.keys(), (path) => dirname(path)),
  )
  return index.get(directory) ?? []
}

class SourceCache {
  readonly listings = new Map<string, DirectoryListing>()
  readonly files = new Map<string, SourceFile>()
  /** The latest edited form of each file: roots that share a module reload it with the same text. */
  readonly editedFiles = new Map<string, SourceFile>()
  /** Keyed by path, then by text. */
  readonly templates = new Map<string, Map<string, SourceFile>>()
  /** Keyed by directory and display path, since every version of a module has the same display paths. */
  readonly fetchedFiles = new Map<string, SourceFile>()
  readonly modules = new Map<string, Module>()
  readonly states = new Map<string, State>()
  readonly mounts = new TerragruntStackDirectoryMap()
  /** Includes files that could not be parsed. */
  readonly inputPaths = new Set<string>()
}

/** Loads the files of a workspace, reading and parsing each once. `editedTexts` overrides file contents by path. */
export class SourceLoader {
  /** Directory listings that include the new files in `editedTexts`. */
  private readonly listings = new Map<string, DirectoryListing>()
  /** The modules that have a file in `editedTexts`. All calls of a module must share one, as for an unedited module. */
  private readonly editedModules = new Map<string, Module>()

  readonly blockLabels: JsonLabelCountResolver
  /** The provider that modules are read for. */
  readonly provider: CatalogProvider
  private readonly editedTexts: ReadonlyMap<string, string>
  private readonly cache: SourceCache
  private readonly omitsTofuFiles: boolean

  constructor(
    blockLabels: JsonLabelCountResolver,
    provider = PRIMARY_PROVIDER,
    editedTexts: ReadonlyMap<string, string> = new Map(),
    cache = new SourceCache(),
    omitsTofuFiles = false,
  ) {
    this.blockLabels = blockLabels
    this.provider = provider
    this.editedTexts = editedTexts
    this.cache = cache
    this.omitsTofuFiles = omitsTofuFiles
  }

  withEditedTexts(editedTexts: ReadonlyMap<string, string>, provider = this.provider): SourceLoader {
    return new SourceLoader(
      this.blockLabels,
      provider,
      this.editedTexts.size === 0 ? editedTexts : new Map([...this.editedTexts, ...editedTexts]),
      this.cache,
      this.omitsTofuFiles,
    )
  }

  /** Returns a loader that ignores `.tofu` files, as Terraform does. */
  omitTofuFiles(): SourceLoader {
    return new SourceLoader(this.blockLabels, this.provider, this.editedTexts, this.cache, true)
  }

  get mounts(): TerragruntStackDirectoryMap {
    return this.cache.mounts
  }

  /** Lists a mounted `directory`: the entries of its mount source, plus its entries on disk if it exists. */
  private listMounted(directory: string): DirectoryListing {
    const listings = [this.mounts.getSourceDirectory(directory) ?? [], existsSync(directory) ? directory : []]
      .flat()
      .map((path) => this.listWithEditedFiles(path))
    const mergeEntries = (key: keyof DirectoryListing): string[] =>
      removeDuplicates(listings.flatMap((listing) => [...listing[key]])).sort()
    return {
      files: mergeEntries('files'),
      directories: mergeEntries('directories'),
      links: new Set(mergeEntries('links')),
    }
  }

  listDirectory(directory: string): DirectoryListing {
    const listing = this.mounts.has(directory)
      ? this.listMounted(directory)
      : this.listings.getOrInsertComputed(directory, () => this.listWithEditedFiles(directory))
    return this.omitsTofuFiles ? { ...listing, files: listing.files.filter((name) => !isTofuFile(name)) } : listing
  }

  /** A module without `.tofu` files has the same key for Terraform and OpenTofu, so their roots share it. */
  private getModuleKey(directory: string, ...origin: (string | undefined)[]): string {
    const hasOmittedFiles = this.omitsTofuFiles && this.listWithEditedFiles(directory).files.some(isTofuFile)
    return [directory, this.provider.name, hasOmittedFiles, ...origin].join('\0')
  }

  private listWithEditedFiles(directory: string): DirectoryListing {
    const listing = this.cache.listings.getOrInsertComputed(directory, () => readListing(directory))
    const addedNames = listEditedPaths(this.editedTexts, directory).map((path) => basename(path))
    return addedNames.length === 0
      ? listing
      : { ...listing, files: removeDuplicates([...listing.files, ...addedNames]).sort() }
  }

  /** Resolves a symbolic link to its target, so that every directory that links a file shares it and sees its edits. */
  resolvePath(directory: string, name: string): string {
    const path = this.mounts.resolveOriginalPath(join(directory, name))
    return (this.listDirectory(directory).links.has(name) && resolveRealPath(path)) || path
  }

  loadText(path: string): string {
    this.cache.inputPaths.add(path)
    return this.editedTexts.get(path) ?? readTextFile(path)
  }

  listInputFiles(): string[] {
    return [...this.cache.inputPaths].sort()
  }

  loadFile(path: string): SourceFile {
    const parseText = (): SourceFile =>
      parseHclFile(path, this.loadText(path), VARIABLE_FILE_EXTENSION_PATTERN.test(path) ? undefined : this.blockLabels)
    const text = this.editedTexts.get(path)
    if (text === undefined) return this.cache.files.getOrInsertComputed(path, parseText)
    const { files, editedFiles } = this.cache
    const file = [files.get(path), editedFiles.get(path)].find((cachedFile) => cachedFile?.text === text) ?? parseText()
    editedFiles.set(path, file)
    return file
  }

  /** A template of the fetched module `caller` reports its path under that module's `displayDirectory`. */
  loadTemplate(path: string, caller: Module): SourceFile {
    const { directory, displayDirectory } = caller
    const realPath = resolveRealPath(this.mounts.resolveOriginalPath(path)) ?? path
    const text = displayDirectory ? readTextFile(path) : this.loadText(realPath)
    const filePath = displayDirectory ? resolve(displayDirectory, relative(directory, path)) : realPath
    return this.cache.templates
      .getOrInsertComputed(filePath, () => new Map())
      .getOrInsertComputed(text, () => parseTemplateFile(filePath, text))
  }

  /** Returns the parsed configuration files of `directory`, keyed by file name. */
  loadConfigurationFiles(directory: string): Map<string, SourceFile> {
    const names = selectConfigurationFileNames(this.listDirectory(directory).files)
    return new Map(names.map((name) => [name, this.loadFile(this.resolvePath(directory, name))]))
  }

  loadModule(directory: string, installedFrom?: string): Module {
    const buildDirectoryModule = (): Module =>
      buildModule(directory, this.loadConfigurationFiles(directory), { provider: this.provider, installedFrom })
    const isEdited =
      this.editedTexts.size > 0 &&
      selectConfigurationFileNames(this.listDirectory(directory).files).some((name) =>
        this.editedTexts.has(this.resolvePath(directory, name)),
      )
    const modules = isEdited ? this.editedModules : this.cache.modules
    return modules.getOrInsertComputed(this.getModuleKey(directory, installedFrom), buildDirectoryModule)
  }

  /**
   * Parses the configuration files of a fetched module. Their paths are under `displayDirectory`, so that no message or
   * report contains a temporary path.
   */
  loadFetchedFiles(directory: string, displayDirectory: string): Map<string, SourceFile> {
    const parseNamedFile = (name: string): SourceFile => {
      const path = join(displayDirectory, name)
      const editedText = this.editedTexts.get(path)
      if (editedText !== undefined) return parseHclFile(path, editedText, this.blockLabels)
      return this.cache.fetchedFiles.getOrInsertComputed(`${directory}\0${path}`, () => {
        const text = catchUserError(() => readTextFile(join(directory, name)))
        if (text instanceof UserError)
          throw new UserError(text.message, text.nextStep, { ...text.location, file: path })
        return parseHclFile(path, text, this.blockLabels)
      })
    }
    const names = selectConfigurationFileNames(this.listDirectory(directory).files)
    return new Map(names.map((name) => [name, parseNamedFile(name)]))
  }

  loadFetchedModule(directory: string, installedFrom: string, displayDirectory: string): Module {
    const buildFetchedModule = (): Module => ({
      ...buildModule(directory, this.loadFetchedFiles(directory, displayDirectory), {
        provider: this.provider,
        installedFrom,
      }),
      displayDirectory,
    })
    if (listEditedPaths(this.editedTexts, displayDirectory).length > 0) return buildFetchedModule()
    const key = this.getModuleKey(directory, installedFrom, displayDirectory)
    return this.cache.modules.getOrInsertComputed(key, buildFetchedModule)
  }

  loadState(path: string): State {
    this.cache.inputPaths.add(path)
    return this.cache.states.getOrInsertComputed(path, () => readStateFile(path))
  }
}
