import { resolve } from 'node:path'
import { addAbortSignal } from 'node:stream'
import { UserError } from '../../errors.ts'
import type { PlanJsonDocument } from '../../trial/plan/plan-json.ts'
import { decodeDataText, readFileBytes } from '../../workspace/files/text-file.ts'
import { formatMegabytes, LIMITS } from '../../workspace/limits.ts'
import { parseSavedPlan, SAVE_PLAN_NEXT_STEP } from './parse-saved-plan.ts'
import type { PlanRoot } from './plan-root.ts'
import type { ShowPlanOptions } from './show-plan.ts'

export const STANDARD_INPUT_NAME = 'standard input'

const ZIP_START_SIGNATURE = 'PK\x03\x04'
const ZIP_END_SIGNATURE = 'PK\x05\x06'
/** The end record of a ZIP archive without a comment has this length. */
const ZIP_END_RECORD_BYTES = 22
/** The start of a plan that OpenTofu encrypted, or of a reference to a run in HCP Terraform. */
const OPAQUE_PLAN_START = /^\{"(meta|encrypted_data|remote_plan_format)":/

async function readStandardInput(signal: AbortSignal | undefined): Promise<Buffer> {
  const chunks: Buffer[] = []
  let byteCount = 0
  for await (const chunk of (signal ? addAbortSignal(signal, process.stdin) : process.stdin) as AsyncIterable<Buffer>) {
    if ((byteCount += chunk.length) > LIMITS.stateBytes)
      throw new UserError(
        `Standard input is larger than the limit of ${formatMegabytes(LIMITS.stateBytes)}.`,
        'Check that it is the JSON of one plan.',
      )
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Reads the plan at `path`, or from standard input if `path` is `-`. Terraform converts a binary plan, in `root`. */
export async function readSavedPlan(path: string, root: PlanRoot, options: ShowPlanOptions): Promise<PlanJsonDocument> {
  const file = path === '-' ? STANDARD_INPUT_NAME : resolve(path)
  const bytes = path === '-' ? await readStandardInput(options.signal) : readFileBytes(file, LIMITS.stateBytes)
  const head = bytes.toString('latin1', 0, 32)
  const isArchive = head.startsWith(ZIP_START_SIGNATURE)
  if (!isArchive && !OPAQUE_PLAN_START.test(head)) return parseSavedPlan(decodeDataText(file, bytes), file)
  if (path === '-')
    throw new UserError(
      'A binary plan cannot be read from standard input.',
      'Give its path, or run `terraform show -json PLAN | aks-upgrade check -`.',
    )
  if (isArchive && !bytes.includes(ZIP_END_SIGNATURE, -ZIP_END_RECORD_BYTES))
    throw new UserError('The binary plan is truncated or damaged.', SAVE_PLAN_NEXT_STEP, { file })
  const { showPlanAsJson } = await import('./show-plan.ts')
  return parseSavedPlan(await showPlanAsJson(file, root, head.includes('"meta"'), options), file)
}
