import { basename, dirname } from 'node:path/posix'
import { runGitInClone } from '../clone.ts'
import { type GoNode, type GoParser, findField, getField, listChildren } from './syntax.ts'

export interface GoFile {
  blob: string
  directory: string
  /** By name; a method is named `Type.Method`. */
  declarations: Map<string, GoDeclaration>
  importTexts: string[]
  importPathsByName?: Map<string, string>
}

export interface GoDeclaration {
  /** Stays the same between revisions while the text and the file's imports do. */
  id: number
  file: GoFile
  text: string
  node?: GoNode
}

const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
const PROVIDER_MODULE = /^github\.com\/[\w-]+\/terraform-provider-\w+\//
/** Tests, and the parts of generated API clients that hold neither constants nor ids. */
const SKIPPED_FILE =
  /\/go-azure-sdk\/.*\/(client|predicates|version)\.go$|_test\.go$|\/(method|model)_\w+\.go$|^vendor\/.*\/(azure-sdk-for-go|kermit)\/.*\/(?!enums|models)\w+\.go$/
/** Client libraries that a `CustomizeDiff` calls. They hold no schema, and exploring them does not end. */
const SKIPPED_LIBRARY = /^vendor\/(helm\.sh|(sigs\.)?k8s\.io)\//
/** Packages that are nearly always needed. Reading them together saves a git process for each. */
const PRELOADED_DIRECTORY = /^(azurerm|internal)\/|\/(go-azure-sdk|azure-sdk-for-go|kermit)\//
// gofmt starts each top-level declaration in the first column, so a file can be indexed without parsing all of it.
const DECLARATION_START = /\n(?:func|var|const|type|import) /g
const DECLARED_NAME = /^(?:func \((?:\w+ )?\*?(\w+)[^)]*\) |\w+ )(\w+)/

function listDeclaredNames(text: string): string[] {
  if (/^(var|const|type) \(/.test(text)) return [...text.matchAll(/^\t(\w+)/gm)].map(([, name]) => name!)
  const [, receiver, name] = DECLARED_NAME.exec(text) ?? []
  return [receiver ? `${receiver}.${name}` : name!]
}

let nextDeclarationId = 0

function indexFile(blob: string, directory: string, text: string, previousFile: GoFile | undefined): GoFile {
  const starts = [...text.matchAll(DECLARATION_START)].map(({ index }) => index + 1)
  const texts = starts.map((start, index) => text.slice(start, starts[index + 1]))
  const importTexts = texts.filter((part) => part.startsWith('import'))
  const file: GoFile = { blob, directory, declarations: new Map(), importTexts }
  const hasSameImports = previousFile?.importTexts.join() === importTexts.join()
  if (hasSameImports) file.importPathsByName = previousFile.importPathsByName
  for (const declarationText of texts.filter((part) => !part.startsWith('import'))) {
    const names = listDeclaredNames(declarationText)
    const candidate = previousFile?.declarations.get(names[0]!)
    const previous = candidate?.text === declarationText ? candidate : undefined
    const id = previous && hasSameImports ? previous.id : nextDeclarationId++
    const declaration: GoDeclaration = { id, file, text: declarationText, node: previous?.node }
    for (const name of names) file.declarations.set(name, declaration)
  }
  return file
}

/** The Go packages of a git repository at one revision. Reads and parses only what is looked up. */
export class GoPackages {
  private readonly repository: string
  private readonly parse: GoParser
  private revision = EMPTY_TREE
  private readonly blobsByDirectory = new Map<string, Map<string, string>>()
  private readonly filesByPath = new Map<string, GoFile>()
  private readonly declarationsByDirectory = new Map<string, Map<string, GoDeclaration>>()

  constructor(repository: string, parse: GoParser) {
    this.repository = repository
    this.parse = parse
  }

  checkOut(revision: string): void {
    const changes = runGitInClone(this.repository, [
      'diff-tree',
      '-r',
      '--no-renames',
      this.revision,
      revision,
    ]).toString()
    // A revision that no longer vendors its dependencies is read with those of the last one that did.
    const isVendored = runGitInClone(this.repository, ['ls-tree', revision, 'vendor']).length > 0
    const staleDirectories = new Set<string>()
    for (const [, blob = '', status, path = ''] of changes.matchAll(/ (\w+) ([A-Z])\t(.*\.go)$/gm)) {
      if (SKIPPED_FILE.test(path) || SKIPPED_LIBRARY.test(path) || (!isVendored && path.startsWith('vendor/'))) continue
      const directory = dirname(path)
      const blobsByPath = this.blobsByDirectory.getOrInsertComputed(directory, () => new Map())
      if (status === 'D') {
        blobsByPath.delete(path)
        this.filesByPath.delete(path)
      } else blobsByPath.set(path, blob)
      if (this.declarationsByDirectory.delete(directory) || PRELOADED_DIRECTORY.test(directory))
        staleDirectories.add(directory)
    }
    this.revision = revision
    this.loadDirectories([...staleDirectories])
  }

  private listSourceFiles(directory: string): [path: string, blob: string][] {
    const blobsByPath = this.blobsByDirectory.get(directory) ?? new Map<string, string>()
    // An API client keeps its constants in models.go, which is very large, only if it has no enums.go.
    const skippedPath = blobsByPath.has(`${directory}/enums.go`) && `${directory}/models.go`
    return [...blobsByPath].filter(([path]) => path !== skippedPath)
  }

  private loadDirectories(directories: string[]): void {
    const unreadFiles = directories
      .flatMap((directory) => this.listSourceFiles(directory))
      .filter(([path, blob]) => this.filesByPath.get(path)?.blob !== blob)
    const output =
      unreadFiles.length > 0
        ? runGitInClone(this.repository, ['cat-file', '--batch'], unreadFiles.map(([, blob]) => blob).join('\n'))
        : Buffer.alloc(0)
    let offset = 0
    for (const [path, blob] of unreadFiles) {
      const start = output.indexOf('\n', offset) + 1
      const size = Number(output.toString('latin1', offset, start).split(' ')[2])
      if (Number.isNaN(size)) throw new Error(`The clone lacks ${path} of ${this.revision}.`)
      const text = output.toString('utf8', start, start + size)
      this.filesByPath.set(path, indexFile(blob, dirname(path), text, this.filesByPath.get(path)))
      offset = start + size + 1
    }
    for (const directory of directories) {
      const files = this.listSourceFiles(directory).map(([path]) => this.filesByPath.get(path)!)
      this.declarationsByDirectory.set(directory, new Map(files.flatMap(({ declarations }) => [...declarations])))
    }
  }

  findDeclaration(directory: string, name: string): GoDeclaration | undefined {
    if (!this.declarationsByDirectory.has(directory)) this.loadDirectories([directory])
    return this.declarationsByDirectory.get(directory)!.get(name)
  }

  parseDeclaration(declaration: GoDeclaration): GoNode | undefined {
    return (declaration.node ??= this.parse(declaration.text))
  }

  /** Returns the directory of the package that `file` imports as `name`. That of a standard package does not exist. */
  resolveImport(file: GoFile, name: string): string | undefined {
    file.importPathsByName ??= new Map(file.importTexts.flatMap((text) => listImports(this.parse(text))))
    const path = file.importPathsByName.get(name)
    return path && (PROVIDER_MODULE.test(path) ? path.replace(PROVIDER_MODULE, '') : `vendor/${path}`)
  }
}

export function getPackageName(path: string): string {
  return basename(path.replace(/\/v\d$/, '')).replace(/^go[-.]/, '')
}

function listImports(node: GoNode | undefined): [name: string, path: string][] {
  if (node?.kind !== 'import_spec') return listChildren(node).flatMap(listImports)
  const path = getField(node, 'path').text!.slice(1, -1)
  return [[findField(node, 'name')?.text ?? getPackageName(path), path]]
}
