/** A position or range in a file. Lines and columns start at 1. */
export interface FileLocation {
  file: string
  line: number
  column?: number
  endLine?: number
  endColumn?: number
}

/** An error that the user can fix by following `nextStep`. `message` states the cause and never contains a secret. */
export class UserError extends Error {
  readonly nextStep: string
  readonly location?: { file: string; line?: number }

  constructor(message: string, nextStep: string, location?: { file: string; line?: number }) {
    super(message)
    this.nextStep = nextStep
    this.location = location
  }
}
