import { expect, test } from 'vitest'
import { runCli } from '../../support/cli.ts'
import { createTemporaryDirectory } from '../../support/directories.ts'
import { generateLines, NODE_POOL, ROOT_CONFIGURATION, UPGRADE_ARGS } from './support.ts'

/** Limits the heap to 512 MB. Without the product's limits, each input below would exceed that or time out. */
const runWithHeapLimit = (files, ...args) =>
  runCli(args, { cwd: createTemporaryDirectory(files), env: { NODE_OPTIONS: '--max-old-space-size=512' } })

const renderLocals = (body) => `locals {\n${body}\n}\n`
const renderPool = (body) => NODE_POOL.replace('"web" {', `"more" {\n${body}`)
const renderDynamicBlock = (name, body) => `dynamic "${name}" {\nfor_each = range(1000)\ncontent {\n${body}\n}\n}`

function createModuleChain(depth, callsPerModule, argument = '') {
  const renderCalls = (source) =>
    generateLines(callsPerModule, (index) => `module "m${index}" {\nsource = "${source}"\n${argument}\n}`)
  const modules = Array.from({ length: depth }, (_, index) => [
    `bad/m${index}/main.tf`,
    index === depth - 1 ? NODE_POOL : renderCalls(`../m${index + 1}`),
  ])
  return { 'bad/more.tf': renderCalls('./m0'), ...Object.fromEntries(modules) }
}

const createBadRootFile = (text, name = 'more.tf') => ({ [`bad/${name}`]: text })

test.each([
  ['file size', () => createBadRootFile('#'.repeat(11_000_000)), 'larger than the limit of 10 MB'],
  [
    'tokens',
    () => createBadRootFile(renderLocals(`a = [${'1,'.repeat(2e6)}]`)),
    'more than the limit of 1,000,000 tokens',
  ],
  [
    'JSON tokens',
    () => createBadRootFile(`{"locals":{"a":[${'1,'.repeat(4e6)}1]}}`, 'a.tf.json'),
    'limit of 1,000,000 tokens',
  ],
  ['nesting', () => createBadRootFile(renderLocals(`a = ${'('.repeat(1e5)}`)), 'deeper than the limit of 100 levels'],
  ['steps', () => createBadRootFile(renderLocals(`a = var${'.a'.repeat(2e5)}`)), 'chains too many'],
  ['indexes', () => createBadRootFile(renderLocals(`a = var.a${'[0]'.repeat(2000)}`)), 'chains too many'],
  ['count', () => createBadRootFile(renderPool('count = 1e9')), 'more instances than the limit of 10000'],
  [
    'for_each',
    () =>
      createBadRootFile(
        renderPool('for_each = { for pair in setproduct(range(200), range(100)) : join("-", pair) => 1 }'),
      ),
    'more instances than the limit of 10000',
  ],
  [
    'dynamic blocks',
    () =>
      createBadRootFile(
        renderPool(`count = 1000\n${renderDynamicBlock('linux_os_config', renderDynamicBlock('sysctl_config', ''))}`),
      ),
    'dynamic blocks than the limit of 100000',
  ],
  ['module depth', () => createModuleChain(40, 1), 'deeper than the limit of 32'],
  ['module calls', () => createModuleChain(30, 3), 'the limit of 5000 module calls'],
  ['module instances', () => createModuleChain(4, 1, 'count = 1000'), 'than the limit of 100000'],
  [
    'references',
    () => createBadRootFile(renderLocals(generateLines(20_000, (index) => `a${index} = local.a${index + 1}`))),
    'too deep to follow',
  ],
  [
    'modules in state',
    () => {
      const nestedModules = '{"child_modules":['.repeat(1e5) + ']}'.repeat(1e5)
      return createBadRootFile(
        `{"format_version":"1.0","values":{"root_module":${nestedModules}}}`,
        'terraform.tfstate',
      )
    },
    'too deep to follow',
  ],
])('a root that exceeds the limit on %s is rejected, and the next is assessed', async (_name, createFiles, message) => {
  const files = { 'bad/main.tf': ROOT_CONFIGURATION, 'good/main.tf': ROOT_CONFIGURATION, ...createFiles() }
  const { exitCode, stdout } = await runWithHeapLimit(files, 'report', ...UPGRADE_ARGS, '--format', 'json')
  expect(JSON.parse(stdout)).toMatchObject({
    roots: [{ path: 'good', recommendation: { version: '4.74.0' } }],
    unreadable: [{ path: 'bad', message: expect.stringContaining(message) }],
  })
  expect(exitCode).toBe(2)
})

test('an infinite stream is rejected', async () => {
  const { stderr } = await runWithHeapLimit(
    { 'main.tf': ROOT_CONFIGURATION },
    'report',
    ...UPGRADE_ARGS,
    '--var-file',
    '/dev/zero',
  )
  expect(stderr).toContain('larger than the limit of 10 MB')
})

test('a value that exceeds the evaluation budget is unknown for every instance', async () => {
  const expensiveExpression = 'length([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]])'
  const files = { 'main.tf': ROOT_CONFIGURATION + renderPool(`count = 10000\nnode_count = ${expensiveExpression}`) }
  const { stdout } = await runWithHeapLimit(files, 'inventory', '--format', 'json')
  expect(stdout).toContain('an expression that is too large')
})

test.each([
  ['a list of 200,000 values', `a = [${'1,'.repeat(2e5)}]`],
  ['a value that doubles 60 times', generateLines(60, (index) => `a${index + 1} = [local.a${index}, local.a${index}]`)],
  [
    'a value 20,000 lists deep',
    `${generateLines(2e4, (index) => `a${index + 1} = [local.a${index}]`)}\nb = flatten(local.a20000)`,
  ],
])('%s does not stop a patch', async (_name, body) => {
  const files = {
    'main.tf': ROOT_CONFIGURATION.replace('"Basic"', 'local.a0'),
    'more.tf': renderLocals(`a0 = "Basic"\n${body}`),
  }
  const { exitCode, stdout } = await runWithHeapLimit(files, 'patch', ...UPGRADE_ARGS)
  expect(stdout).toContain('load_balancer_sku must be in lower case')
  expect(exitCode).toBe(0)
})
