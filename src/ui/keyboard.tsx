import { type Key, useInput } from 'ink'
import {
  createContext,
  type ReactElement,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'

type KeyHandler = (input: string, key: Key) => void
type KeyPress = Parameters<KeyHandler>

const KeyHandlersContext = createContext(new Set<{ current?: KeyHandler }>())

const CONTROL_KEYS = new Map<string, [input: string, key: Partial<Key>]>([
  ['\r', ['', { return: true }]],
  ['\n', ['', { return: true }]],
  ['\t', ['', { tab: true }]],
  ['\u007f', ['', { backspace: true }]],
  ['\u0003', ['c', { ctrl: true }]],
])

/** ink delivers pasted or quickly typed text as one `input` that includes its control characters. */
function splitKeyPresses(input: string, key: Key): KeyPress[] {
  if (input.length <= 1) return [[input, key]]
  return (input.match(/\r\n|\p{Cc}|\P{Cc}+/gu) ?? []).map((chunk) => {
    const [text, control] = CONTROL_KEYS.get(chunk[0]!) ?? [chunk]
    return [text, { ...key, ...control }]
  })
}

/**
 * Dispatches one key press per render, so that each handler sees the state that the previous press produced. A press
 * that follows no other is dispatched at once.
 */
export function Keyboard({ children }: { children: ReactNode }): ReactElement {
  const [handlers] = useState(() => new Set<{ current?: KeyHandler }>())
  /** Its first press has been dispatched, and waits for its render. */
  const [queue] = useState<KeyPress[]>([])
  const [dispatchCount, setDispatchCount] = useState(0)
  const dispatchFirstPress = useCallback(() => {
    const [press] = queue
    if (!press) return
    for (const handler of [...handlers].map(({ current }) => current)) handler?.(...press)
    setDispatchCount((count) => count + 1)
  }, [queue, handlers])
  useInput((input, key) => {
    const isIdle = queue.length === 0
    queue.push(...splitKeyPresses(input, key))
    if (isIdle) dispatchFirstPress()
  })
  useEffect(() => {
    if (dispatchCount === 0) return
    const immediate = setImmediate(() => {
      queue.shift()
      dispatchFirstPress()
    })
    return () => clearImmediate(immediate)
  }, [dispatchCount, queue, dispatchFirstPress])
  return <KeyHandlersContext value={handlers}>{children}</KeyHandlersContext>
}

export function useKeys(handler: KeyHandler, isActive = true): void {
  const handlers = useContext(KeyHandlersContext)
  const handlerRef = useRef<KeyHandler>(undefined)
  // A layout effect, so that a key that answers a new frame never reaches the handler of the previous one.
  useLayoutEffect(() => {
    handlerRef.current = isActive ? handler : undefined
    handlers.add(handlerRef)
    return () => void handlers.delete(handlerRef)
  })
}
