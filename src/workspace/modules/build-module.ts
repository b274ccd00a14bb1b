import { basename } from 'node:path'
import type { UserError } from '../../errors.ts'
import { getSpanLocation } from '../../hcl/location.ts'
import type { SourceFile, Span } from '../../hcl/syntax.ts'
import { findBodyAttribute, getLiteralString } from '../../hcl/walk.ts'
import { findSubjectProvider } from '../../providers.ts'
import { isOverrideFile, selectConfigurationFileNames } from '../files/file-names.ts'
import type { BlockDeclaration, MergedBlock, Module, Resource } from '../model.ts'
import { createSourceError } from '../user-errors.ts'
import { getMergedAttribute } from './module-queries.ts'
import {
  type ConstraintFinder,
  getProviderSource,
  getRequiredProviders,
  isProviderLocalName,
  listProviderPins,
  listRequiredVersions,
} from './pins.ts'

interface DeclarationSpan {
  file: SourceFile
  span: Span
}

function createDuplicateError(description: string, { file, span }: DeclarationSpan, first: DeclarationSpan): UserError {
  const firstLocation = `${basename(first.file.path)} on line ${getSpanLocation(first.file, first.span).line}`
  return createSourceError(
    file,
    span,
    `${description} is already declared in ${firstLocation}.`,
    'Rename or remove one of the two.',
  )
}

function requireLabels({ file, block }: BlockDeclaration, labelCount: 1 | 2): [string, string] {
  if (block.labels.length === labelCount) return block.labels as [string, string]
  const message = `A ${block.type} block takes ${labelCount === 1 ? 'one label' : 'two labels'}.`
  throw createSourceError(file, block, message, 'Correct the first line of the block.')
}

function createResource(
  declaration: BlockDeclaration,
  mode: 'managed' | 'data' | 'ephemeral',
  { provider }: Module,
): Resource {
  const [type, name] = requireLabels(declaration, 2)
  const kind = mode === 'managed' ? type : `${mode}.${type}`
  const subject = findSubjectProvider(type) === provider ? kind : undefined
  return { mode, type, name, subject, address: `${kind}.${name}`, declarations: [declaration] }
}

function createProvider(declaration: BlockDeclaration, module: Module): Resource {
  const [type] = requireLabels(declaration, 1)
  const alias = findBodyAttribute(declaration.block.body, 'alias')
  const name = (alias && getLiteralString(alias.value)) ?? ''
  const subject = isProviderLocalName(module, type) ? module.provider.blockSubject : undefined
  const address = name ? `provider.${type}.${name}` : `provider.${type}`
  return { mode: 'provider', type, name, subject, address, declarations: [declaration] }
}

function addBlock(module: Module, declaration: BlockDeclaration, isOverrideBlock: boolean): void {
  const { file, block } = declaration
  const addItem = <Item extends MergedBlock>(items: Map<string, Item>, key: string, item: Item): void => {
    const { declarations } = items.get(key) ?? {}
    const first = declarations?.[0]
    if (!first) items.set(key, item)
    else if (isOverrideBlock) declarations.push(declaration)
    else
      throw createDuplicateError(
        key.includes('.') ? key : `The ${block.type} ${key}`,
        { file, span: block },
        { file: first.file, span: first.block },
      )
  }
  const addResource = (resource: Resource): void => addItem(module.resources, resource.address, resource)
  const addNamedBlock = (items: Map<string, MergedBlock>, extraFields = {}): void => {
    const [name] = requireLabels(declaration, 1)
    addItem(items, name, { name, declarations: [declaration], ...extraFields })
  }

  switch (block.type) {
    case 'resource':
      return addResource(createResource(declaration, 'managed', module))
    case 'data':
    case 'ephemeral':
      return addResource(createResource(declaration, block.type, module))
    case 'provider':
      return addResource(createProvider(declaration, module))
    case 'variable':
      return addNamedBlock(module.variables)
    case 'output':
      return addNamedBlock(module.outputs)
    case 'module':
      return addNamedBlock(module.calls, { source: '' })
    case 'locals':
      return addLocals(module, declaration, isOverrideBlock)
    case 'check':
      for (const nestedBlock of block.body.blocks) {
        if (nestedBlock.type === 'data') addResource(createResource({ file, block: nestedBlock }, 'data', module))
      }
  }
}

function addLocals({ locals }: Module, { file, block }: BlockDeclaration, isOverrideBlock: boolean): void {
  for (const attribute of block.body.attributes) {
    const first = locals.get(attribute.name)
    if (first && !isOverrideBlock) {
      const description = `The local value ${attribute.name}`
      throw createDuplicateError(description, { file, span: attribute }, { file: first.file, span: first.attribute })
    }
    locals.set(attribute.name, { file, attribute })
  }
}

/** Merges `filesByName`, keyed by the file names that Terraform sees, into one module. */
export function buildModule(
  directory: string,
  filesByName: Map<string, SourceFile>,
  {
    provider,
    installedFrom,
    findConstraint,
  }: Pick<Module, 'provider' | 'installedFrom'> & { findConstraint?: ConstraintFinder },
): Module {
  const fileNames = new Map(
    selectConfigurationFileNames([...filesByName.keys()]).map((name) => [filesByName.get(name)!, name]),
  )
  const files = [...fileNames.keys()]
  const module: Module = {
    directory,
    provider,
    files,
    fileNames,
    resources: new Map(),
    variables: new Map(),
    outputs: new Map(),
    locals: new Map(),
    calls: new Map(),
    pins: [],
    requiredVersions: [],
    providerSources: new Map(
      [...getRequiredProviders({ files })].map(([name, entry]) => [name, getProviderSource(entry)]),
    ),
    installedFrom,
  }
  for (const [file, name] of fileNames) {
    const isOverrideBlock = isOverrideFile(name)
    for (const block of file.body.blocks) addBlock(module, { file, block }, isOverrideBlock)
  }
  for (const call of module.calls.values()) {
    const source = getMergedAttribute(call, 'source')
    call.source = (source && getLiteralString(source.attribute.value)) ?? ''
  }
  module.pins = listProviderPins(module, findConstraint)
  module.requiredVersions = listRequiredVersions(module)
  return module
}
