import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import typescript from 'typescript-eslint'
import { noImportCycle } from './scripts/lint/no-import-cycle.ts'
import { noUpwardImport } from './scripts/lint/no-upward-import.ts'
import { noVerdictLiteral } from './scripts/lint/no-verdict-literal.ts'

const projectRules = {
  'no-import-cycle': noImportCycle,
  'no-upward-import': noUpwardImport,
  'no-verdict-literal': noVerdictLiteral,
}

export default defineConfig(
  { ignores: ['dist', '.toolchain'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } } },
  {
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { ignoreRestSiblings: true, argsIgnorePattern: '^_', ignoreUsingDeclarations: true },
      ],
    },
  },
  {
    files: ['src/**', 'scripts/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'fc.assert is asynchronous: await or return it.',
        },
      ],
    },
  },
  { plugins: { project: { rules: projectRules } } },
  { files: ['src/**', 'scripts/**'], rules: { 'project/no-import-cycle': 'error' } },
  { files: ['src/**'], rules: { 'project/no-upward-import': 'error' } },
  { files: ['src/**'], ignores: ['src/verdict/**'], rules: { 'project/no-verdict-literal': 'error' } },
)
