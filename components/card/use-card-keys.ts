import { useLayoutEffect, useRef } from 'preact/hooks';
import { commandOf, isTyping, type KeyCommand } from './keys';

/**
 * Gives a card's key listener. A key that needs the answer waits for it, so that a quick “J, T” copies the verdict and
 * not an empty ticket.
 */
export function useCardKeys(commands: Partial<Record<KeyCommand, () => void>>, isPending: boolean) {
  const waiting = useRef<KeyCommand[]>([]);
  useLayoutEffect(() => {
    if (!isPending) for (const command of waiting.current.splice(0)) commands[command]?.();
  });
  return (event: KeyboardEvent): void => {
    const command = isTyping(event) ? undefined : commandOf(event);
    if (!command || !commands[command]) return;
    event.preventDefault();
    if (isPending && (command === 'ticket' || command === 'look-up')) waiting.current.push(command);
    else commands[command]();
  };
}
