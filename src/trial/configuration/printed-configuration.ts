import { listModuleNodes } from '../../workspace/modules/module-queries.ts'
import { listEditedTemplates } from './edited-templates.ts'
import { type ConfigurationCopyRequest, type ConfigurationLine, MAIN_FILE, type TrialConfiguration } from './model.ts'
import { createModuleLines, getCopyDirectory } from './module.ts'

export class PrintedConfiguration implements TrialConfiguration {
  readonly request: ConfigurationCopyRequest
  readonly files = new Map<string, string>()
  readonly placeholderSymbols = new Set<string>()
  readonly lines: ConfigurationLine[] = []
  rootLines: ConfigurationLine[] = []
  readonly stubSymbols = new Set<string>()
  /** The symbols of the resources and module calls that are declared and not copied. */
  private readonly omittedSymbols: string[] = []
  private readonly linesByPath = new Map<string, ConfigurationLine[]>()
  private readonly linesBySymbol = new Map<string, ConfigurationLine[]>()

  constructor(request: ConfigurationCopyRequest) {
    this.request = request
    for (const { copyName, text } of listEditedTemplates(request.root)) this.files.set(copyName, text)
    for (const node of listModuleNodes(request.root.tree)) {
      const toSymbol = (address: string): string => (node.address ? `${node.address}.${address}` : address)
      const stubReferences = new Map()
      const lines = createModuleLines({
        ...request,
        node,
        toSymbol,
        stubReferences,
        placeholderSymbols: this.placeholderSymbols,
      })
      for (const address of stubReferences.keys()) this.stubSymbols.add(toSymbol(address))
      this.addFile(`${getCopyDirectory(node)}${MAIN_FILE}`, lines)
      if (!node.caller) this.rootLines = lines
      const { resources, calls } = node.module
      const unreadCalls = [...calls.keys()].filter((name) => !node.children.has(name)).map((name) => `module.${name}`)
      const omittedResources = [...resources.keys()].filter((address) =>
        request.adjustments.omissions.has(toSymbol(address)),
      )
      this.omittedSymbols.push(...[...unreadCalls, ...omittedResources].map(toSymbol))
    }
  }

  private addFile(path: string, lines: ConfigurationLine[]): void {
    this.files.set(path, lines.map(({ text }) => `${text}\n`).join(''))
    this.linesByPath.set(
      path,
      lines.flatMap((line) => line.text.split('\n').map(() => line)),
    )
    for (const line of lines) {
      this.lines.push(line)
      for (const symbol of [line.owner, line.member]) if (symbol) this.linesBySymbol.getOrInsert(symbol, []).push(line)
    }
  }

  isSymbolOmitted(symbol: string): boolean {
    return this.omittedSymbols.some((omittedSymbol) => `${symbol}.`.startsWith(`${omittedSymbol}.`))
  }

  findLine(path: string, lineNumber: number): ConfigurationLine | undefined {
    return this.linesByPath.get(path.replaceAll('\\', '/'))?.[lineNumber - 1]
  }

  getSymbolLines(symbol: string): ConfigurationLine[] {
    return this.linesBySymbol.get(symbol) ?? []
  }

  collectUpstreamSymbols(lines: ConfigurationLine[]): Set<string> {
    const symbols = new Set(lines.flatMap(({ uses = [] }) => uses))
    for (const symbol of symbols) {
      for (const { uses = [], owner, member } of this.getSymbolLines(symbol)) {
        for (const usedSymbol of uses) symbols.add(usedSymbol)
        if (member && owner === symbol) symbols.add(member)
      }
    }
    return symbols
  }
}
