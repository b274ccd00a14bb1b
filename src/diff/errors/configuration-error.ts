import type { AttributeAssignment, ModuleNode } from '../../workspace/model.ts'
import type { SourceFile, Span } from '../../hcl/syntax.ts'

/** An error that Terraform reports for a configuration, whatever the provider. */
export interface ConfigurationError {
  /** One sentence without its full stop. It has no value, which may be a secret, and no line number. */
  message: string
  file: SourceFile
  span: Span
  /** The module that contains `file`. */
  node: ModuleNode
  /** Set if the error depends on the values of an environment. */
  environment?: string
  /** Set if the error is in a part of this argument that Terraform evaluates only under a condition. */
  conditionalIn?: AttributeAssignment['attribute']
  /** For an error in the call of `node`'s child: that child. */
  calledNode?: ModuleNode
}
