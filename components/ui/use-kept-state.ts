// What a view keeps with its entry in the browser's history, so that Back and a reload show it as it was left.
import { useState } from 'preact/hooks';

export const readKept = <Value>(name: string): Value | undefined => history.state?.kept?.[name];

export function keep(name: string, value: unknown): void {
  try {
    history.replaceState({ ...history.state, kept: { ...history.state?.kept, [name]: value } }, '');
  } catch {
    // Firefox refuses too many changes in a few seconds. The next one that it takes catches up.
  }
}

/** Like `useState`. The name must be the only one of its kind in the view. */
export function useKeptState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => readKept<Value>(name) ?? initial);
  return [value, (next) => (keep(name, next), setValue(next))];
}
