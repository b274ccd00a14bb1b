import { useState } from 'react'
import type { KeyHint } from './Screen.tsx'
import { useKeys } from './keyboard.tsx'

export const TEXT_INPUT_KEYS: KeyHint[] = [
  ['Enter', 'use it'],
  ['Ctrl-U', 'clear'],
  ['Esc', 'cancel'],
]

/** Returns the text of a one-line input, undefined while it is closed, and a function that opens it with some text. */
export function useTextInput(
  onSubmit: (text: string) => void,
  isActive: boolean,
): [string | undefined, (initialText: string) => void] {
  const [text, setText] = useState<string>()
  useKeys((input, key) => {
    if (text === undefined) return
    if (key.escape || key.return) setText(undefined)
    else if (key.backspace || key.delete) setText([...text].slice(0, -1).join(''))
    else if (key.ctrl && input === 'u') setText('')
    else if (!key.ctrl && !key.meta) setText(text + input)
    if (key.return && text) onSubmit(text)
  }, isActive)
  return [text, setText]
}
