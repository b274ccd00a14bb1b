/** Quotes `text` as one shell argument. Single quotes are literal in both sh and PowerShell. */
export function quoteShellText(text: string): string {
  if (/^[\w./:=+-]+$/.test(text)) return text
  return `'${text.replaceAll("'", process.platform === 'win32' ? "''" : "'\\''")}'`
}

/** Prepends `./` if a program would parse `path` as a flag. */
export function disambiguatePath(path: string): string {
  return path.startsWith('-') ? `./${path}` : path
}
