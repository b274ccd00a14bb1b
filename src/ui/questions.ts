import type { Project } from '../planner/project.ts'
import type { Finding } from '../planner/result.ts'
import { stripVariablePrefix } from '../report/wording.ts'
import { STRICT_SECRET_NAME_PATTERN } from '../secret-names.ts'
import { getMergedAttribute } from '../workspace/modules/module-queries.ts'
import type { PlannerChoices } from './choices.ts'
import type { TrialVariable } from './trial-variables.ts'

/** A word, a version or a network address. Any other answer may be structured text that contains a secret. */
const PLAIN_ANSWER = /^[\w./-]{0,31}$/

const IMPACTS_BY_URGENCY = ['needs-review', 'unsafe', 'edit', 'not-checked'] as const

/** A prompt for an input (a variable, a root's state or the release in use) that `findings` or a trial needs. */
export interface InputQuestion {
  kind: 'variable' | 'state' | 'from'
  /** The variable's name, or the root's path for a state if there are several roots. */
  name?: string
  label: string
  isSecret: boolean
  findings: Finding[]
  trialVariable?: TrialVariable
}

function isSecretVariable({ workspace }: Project, name: string): boolean {
  const isSensitive = workspace.roots.some((root) => {
    const variable = root.tree.module.variables.get(name)
    return variable !== undefined && getMergedAttribute(variable, 'sensitive') !== undefined
  })
  return isSensitive || STRICT_SECRET_NAME_PATTERN.test(name)
}

function createQuestion(
  project: Project,
  kind: InputQuestion['kind'],
  name: string | undefined,
  trialVariables: TrialVariable[],
): InputQuestion {
  const isVariable = kind === 'variable'
  return {
    kind,
    name,
    label: { variable: `var.${name}`, state: `State file${name ? ` of ${name}` : ''}`, from: 'Release in use' }[kind],
    isSecret: isVariable && isSecretVariable(project, name!),
    findings: [],
    trialVariable: isVariable ? trialVariables.find((variable) => variable.name === name) : undefined,
  }
}

/** Returns one question per missing input of `releases`, and per `trialVariables`. Those that affect the verdict come first. */
export function listInputQuestions(
  project: Project,
  releases: { root: string; findings: Finding[] }[],
  trialVariables: TrialVariable[],
): InputQuestion[] {
  const hasSeveralRoots = project.discoveredPaths.length > 1
  const questions: InputQuestion[] = []
  const questionsByKind = new Map<InputQuestion['kind'], Map<string | undefined, InputQuestion>>()
  const addQuestion = (kind: InputQuestion['kind'], name?: string): InputQuestion =>
    questionsByKind
      .getOrInsertComputed(kind, () => new Map())
      .getOrInsertComputed(name, () => {
        questions.push(createQuestion(project, kind, name, trialVariables))
        return questions.at(-1)!
      })

  for (const { name, hasError } of trialVariables) if (hasError) addQuestion('variable', name)
  const findingsByImpact = new Map<string, { root: string; finding: Finding }[]>(
    IMPACTS_BY_URGENCY.map((impact) => [impact, []]),
  )
  for (const { root, findings } of releases)
    for (const finding of findings) findingsByImpact.get(finding.impact)?.push({ root, finding })
  for (const { root, finding } of [...findingsByImpact.values()].flat()) {
    for (const { kind, name } of finding.settledBy) {
      if (kind === 'variable') addQuestion(kind, stripVariablePrefix(name)).findings.push(finding)
      else if (kind !== 'other')
        addQuestion(kind, kind === 'state' && hasSeveralRoots ? root : undefined).findings.push(finding)
    }
  }
  for (const { name } of trialVariables) addQuestion('variable', name)
  return questions
}

export function withAnswer(
  choices: PlannerChoices,
  { kind, name, isSecret }: InputQuestion,
  text: string,
): PlannerChoices {
  const { projectOptions, options, printableVariables = [] } = choices
  if (kind === 'from') return { ...choices, options: { ...options, from: text.trim() } }
  if (name === undefined)
    return { ...choices, projectOptions: { ...projectOptions, stateFile: text.trim(), stateFilesByRoot: undefined } }
  if (kind === 'state') {
    const stateFilesByRoot = new Map(projectOptions.stateFilesByRoot).set(name, text.trim())
    return { ...choices, projectOptions: { ...projectOptions, stateFilesByRoot } }
  }
  // An earlier value of the variable may be a secret, and would be printed with a plain answer.
  const otherVariables = (projectOptions.variables ?? []).filter(
    (variable) => 'file' in variable || !variable.assignment.startsWith(`${name}=`),
  )
  return {
    ...choices,
    projectOptions: {
      ...projectOptions,
      variables: [...otherVariables, { assignment: `${name}=${text}` }],
    },
    printableVariables:
      isSecret || !PLAIN_ANSWER.test(text)
        ? printableVariables.filter((other) => other !== name)
        : [...printableVariables, name],
  }
}
