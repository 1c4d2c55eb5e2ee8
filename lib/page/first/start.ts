// The first script, which runs in every frame. It is small, and has the worker inject the rest only where that is needed:
// where the site is not Off and there may be something to mark, or where the user asks for a card. It does nothing that a
// page could notice.
import type { browser } from 'wxt/browser';
import type { Command, FrameSetup } from '@/lib/platform/messages/commands';
import type { Envelope } from '@/lib/platform/messages/send';
import { removeHighlights } from '../marks/remove-highlights';
import { isFocusInFrame } from '../text/flat-tree';
import { EARLY_EVENTS, world, type Page, type Shell } from './shell';
import { isWorthMarking } from './worth-marking';

/** The browser's own object. The polyfill would be most of this script. */
declare const chrome: typeof browser;

const OBSERVED = { subtree: true, childList: true, characterData: true, attributeFilter: ['href'] };
/** A frame that changes more often than this is not looked through again. */
const MOST_LOOKS = 50;

async function ask<Value>(request: object): Promise<Value | undefined> {
  const reply: Envelope<Value> | undefined = await chrome.runtime.sendMessage(request).catch(() => undefined);
  return reply && 'value' in reply ? reply.value : undefined;
}

const isEscape = (event: Event) =>
  event instanceof KeyboardEvent && event.isTrusted && event.type === 'keydown' && event.key === 'Escape';

function run(signal: AbortSignal, isAlive: () => boolean): void {
  const shell: Shell = { signal, isAlive };
  const hasFocus = () => document.hasFocus() && !isFocusInFrame();
  let page: Page | undefined;
  let [hasGreeted, wantsScript, looks] = [false, false, 0];

  async function greet(isAsked = false): Promise<void> {
    hasGreeted = true;
    const script = world.loupeRunPage ? undefined : isAsked ? 'now' : wantsScript ? 'unless-off' : 'if-console';
    const setup = await ask<FrameSetup>({ type: 'greet', script });
    if (signal.aborted || !setup) return;
    if (page) page.onSetup(setup);
    else if (isAsked || setup.level !== 'off') page = world.loupeRunPage?.(shell, setup);
    if (page) changes.disconnect();
  }

  function wantScript(isAsked = false): Promise<void> {
    wantsScript = true;
    changes.disconnect();
    return greet(isAsked);
  }

  function look(): void {
    if (wantsScript || page || !isAlive()) return;
    if (++looks > MOST_LOOKS || isWorthMarking()) void wantScript();
    // The top frame always greets, so that the popup can tell an empty page from one that it cannot read.
    else if (window === top && !hasGreeted && document.readyState !== 'loading') void greet();
  }
  const changes = new MutationObserver(look);

  /** Gives nothing where this frame is not the one to answer. */
  function obey(command: Command): unknown {
    if (command.type === 'changed' && command.what === 'settings') return void (hasGreeted && greet());
    if (command.type === 'has-focus') return hasFocus();
    if (command.type === 'show' && command.ifFocused && !hasFocus()) return undefined;
    if (page) return page.obey(command);
    const needsScript =
      ['show', 'list-entries', 'read-selection'].includes(command.type) ||
      (command.type === 'relayed' && command.relayed.step === 'open');
    if (needsScript) return wantScript(true).then(() => page?.obey(command));
    return command.type === 'list-finds' ? { entries: [] } : undefined;
  }

  const onMessage: Parameters<typeof chrome.runtime.onMessage.addListener>[0] = (command: Command, _, respond) => {
    const reply = obey(command);
    if (reply === undefined) return undefined;
    Promise.resolve(reply).then(respond, () => respond(false));
    return true;
  };
  chrome.runtime.onMessage.addListener(onMessage);
  signal.addEventListener('abort', () => {
    changes.disconnect();
    chrome.runtime?.onMessage?.removeListener(onMessage);
  });

  function onEarlyEvent(event: Event): void {
    if (!isAlive()) return;
    if (event instanceof MouseEvent && event.type === 'contextmenu' && event.isTrusted)
      shell.rightClick = { x: event.clientX, y: event.clientY };
    if (page) page.onEarlyEvent(event);
    // Keys go to the frame that has the focus, but a card may be open in another.
    else if (isEscape(event) && (window !== top || window.length > 0))
      void ask({ type: 'relay', relayed: { step: 'escape' } });
  }
  for (const type of EARLY_EVENTS) addEventListener(type, onEarlyEvent, { capture: true, signal });

  /** A page that the browser kept for Back has heard no notice meanwhile, so it starts again as if newly loaded. */
  function onPageShow({ isTrusted, persisted }: PageTransitionEvent): void {
    if (!isTrusted || !persisted || !hasGreeted) return;
    page?.reset();
    void greet().then(() => ask({ type: 'report' }));
  }
  addEventListener('pageshow', onPageShow, { signal });
  addEventListener('DOMContentLoaded', look, { capture: true, signal });
  // A shadow root can be attached with no change that an observer hears of.
  addEventListener('pointerover', look, { capture: true, passive: true, signal });
  changes.observe(document, OBSERVED);
  look();
}

export function startFirstScript(): void {
  if (world.loupeIsRunning?.()) return;
  let life = new AbortController();
  let root = document.documentElement;
  const { runtime } = chrome;

  /** After an update or a removal the old script lives on without its extension, and must clear up and stop. */
  function isAlive(): boolean {
    if (!runtime.id) life.abort();
    return !life.signal.aborted;
  }

  // `document.open()`, by which consoles fill `about:blank` frames, takes every listener away with the old content.
  new MutationObserver(() => {
    if (!document.documentElement || document.documentElement === root || !isAlive()) return;
    root = document.documentElement;
    life.abort();
    life = new AbortController();
    run(life.signal, isAlive);
  }).observe(document, { childList: true });

  Object.assign(world, { loupeIsRunning: isAlive, loupeRunPage: undefined, loupeCardRenderer: undefined });
  // In a tab that was open before an update, the old script may have left its marks.
  if (document.readyState !== 'loading') removeHighlights();
  run(life.signal, isAlive);
}
