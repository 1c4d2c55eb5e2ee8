// Keeps the page from hearing what the user does in a card. Its capturing listeners would otherwise treat a key as a
// shortcut, read a note as it is typed, or close a pane on a press. Our listeners run first, because they are added
// before the page can add any. Default actions still happen, so typing and clicking work.
import { focusedElement } from '../text/flat-tree';
import { rootOfHost } from './host';

/** If the next card takes longer than this, the keys that waited for it are dropped. */
const LONGEST_WAIT_MS = 3000;

/** Keys that were pressed between a step and the moment at which the next card has the focus. */
let waitingKeys: KeyboardEvent[] | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** If a closed root of the page holds the card, the event does not show its host, but the focus does. */
function focusedCard(event: Event): ShadowRoot | undefined {
  const [target] = event.composedPath();
  return target instanceof Element ? (rootOfHost(target) ?? rootOfHost(focusedElement())) : undefined;
}

/** The copy is not composed, so it stays inside the card's shadow root. */
function passToCard(event: KeyboardEvent, root: ShadowRoot | undefined): void {
  const { key, code, altKey, ctrlKey, metaKey, shiftKey, repeat } = event;
  const init = { key, code, altKey, ctrlKey, metaKey, shiftKey, repeat, bubbles: true, cancelable: true };
  if (root?.activeElement?.dispatchEvent(new KeyboardEvent('keydown', init)) === false) event.preventDefault();
}

export function dropKeys(): void {
  clearTimeout(timer);
  waitingKeys = undefined;
}

/** From now on, keys wait for the next card. A quick “J, T” must not copy the value that the user has just left. */
export function holdKeys(): void {
  dropKeys();
  waitingKeys = [];
  timer = setTimeout(dropKeys, LONGEST_WAIT_MS);
}

export function releaseKeys(): void {
  const keys = waitingKeys ?? [];
  dropKeys();
  // One of them may be another step, after which the rest wait again.
  for (const event of keys) {
    if (waitingKeys) waitingKeys.push(event);
    else passToCard(event, rootOfHost(focusedElement()));
  }
}

function onKeyDown(event: KeyboardEvent): void {
  if (!event.isTrusted) return;
  if (waitingKeys && event.key.length === 1 && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.stopImmediatePropagation();
    event.preventDefault();
    if (!event.repeat) waitingKeys.push(event);
    return;
  }
  const root = focusedCard(event);
  // Escape closes an open menu. Otherwise it goes on to the listener that closes the card.
  if (!root || (event.key === 'Escape' && !root.activeElement?.closest('.menu:has([role=menu])'))) return;
  event.stopImmediatePropagation();
  passToCard(event, root);
}

function onPress(event: MouseEvent): void {
  const [target] = event.composedPath();
  const root = target instanceof Element ? rootOfHost(target) : undefined;
  if (!root) return;
  event.stopImmediatePropagation();
  // Pressing a button must not take the page's selection or focus away.
  if (event.type === 'mousedown' && root.elementFromPoint(event.clientX, event.clientY)?.closest('button'))
    event.preventDefault();
}

/** Takes each of the events that the first script listens for. */
export function shieldCards(event: Event): void {
  if (event.type === 'keydown' && event instanceof KeyboardEvent) onKeyDown(event);
  else if (event instanceof MouseEvent) return event.type === 'contextmenu' ? undefined : onPress(event);
  else if (focusedCard(event)) event.stopImmediatePropagation();
}
