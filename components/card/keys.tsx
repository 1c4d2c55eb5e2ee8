// The single keys that work while a card or the side panel has the focus.
import { Fragment } from 'preact';

const KEYS = [
  { key: 'j', command: 'next', words: 'Next value' },
  { key: 'k', command: 'previous', words: 'Previous value' },
  { key: 'm', command: 'next-threat', words: 'Next threat' },
  { key: 'l', command: 'look-up', words: 'Look up' },
  { key: 'c', command: 'copy', words: 'Copy' },
  { key: 'd', command: 'copy-defanged', words: 'Copy defanged' },
  { key: 't', command: 'ticket', words: 'Copy for ticket' },
  { key: 'a', command: 'add', words: 'Add to list' },
  { key: 'r', command: 'report', words: 'Full report' },
  { key: '?', command: 'help', words: 'Show or hide keys' },
] as const;

export type KeyCommand = (typeof KEYS)[number]['command'];
export type Move = Extract<KeyCommand, 'next' | 'previous' | 'next-threat'>;

const isMove = (command: KeyCommand): command is Move =>
  command === 'next' || command === 'previous' || command === 'next-threat';

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'altKey' | 'ctrlKey' | 'metaKey' | 'repeat'>;

/** On a keyboard with another script, a letter is known by its place. Only a move repeats while its key is held. */
export function commandOf({ key, code, altKey, ctrlKey, metaKey, repeat }: Press): KeyCommand | undefined {
  if (altKey || ctrlKey || metaKey) return undefined;
  const name = (/^[^ -~]$/.test(key) ? code.replace(/^Key/, '') : key).toLowerCase();
  const command = KEYS.find((each) => each.key === name)?.command;
  return command && (!repeat || isMove(command)) ? command : undefined;
}

export const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('input:not([type=radio], [type=checkbox]), textarea');

export function KeyHelp({ canMove }: { canMove: boolean }) {
  return (
    <dl class="keys" aria-label="Keys">
      {KEYS.filter(({ command }) => canMove || !isMove(command)).map(({ key, words }) => (
        <Fragment key={key}>
          <dt>
            <kbd>{key.toUpperCase()}</kbd>
          </dt>
          <dd>{words}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
