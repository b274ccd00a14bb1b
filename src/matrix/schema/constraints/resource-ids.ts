// An id template is an id with `*` for each name, and `**` for a scope of several segments.

const patternsByTemplate = new Map<string, RegExp>()

/** Returns a regular expression for the ids of `template`, in syntax that JavaScript and RE2 share. */
export function convertIdTemplateToPattern(template: string): string {
  const segments = template.replace(/^\//, '').split('/')
  const source = segments.map((segment) => {
    if (segment === '**') return '.+'
    return segment === '*' ? '[^/]+' : `(?:${segment.replaceAll(/[^\w|]/g, '[$&]')})`
  })
  return `^/?${source.join('/')}/?$`
}

export function matchesIdTemplate(id: string, template: string, flags = ''): boolean {
  return patternsByTemplate
    .getOrInsertComputed(flags + template, () => new RegExp(convertIdTemplateToPattern(template), flags))
    .test(id)
}

/** Returns the names in `id` by segment key, as azurerm's older parsers read them. Undefined if they reject `id`. */
export function parseIdSegments(id: string): Map<string, string> | undefined {
  const segments = /^(?:\w+:\/\/[^/]*)?\/([^?]*)/.exec(id)?.[1]!.replace(/\/$/, '').split('/')
  if (!segments || segments.length % 2 !== 0 || segments.includes('')) return undefined
  const namesByKey = new Map<string, string>()
  for (let index = 0; index < segments.length; index += 2)
    namesByKey.set(segments[index]!.replace(/^resourcegroups$/, 'resourceGroups'), segments[index + 1]!)
  return namesByKey.has('subscriptions') ? namesByKey : undefined
}
