// The content script. Until the worker says that the site is not Off, it does nothing that a page could notice.
import { browser } from 'wxt/browser';
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import { isLowered, type Command, type Notice, type Show } from '@/lib/platform/messages/commands';
import type { FrameSetup } from '@/lib/platform/messages/commands';
import { send } from '@/lib/platform/messages/send';
import { selectedText, watchRightClicks } from './menu-target';
import { createCards } from './cards/cards';
import { shieldCards } from './cards/shield';
import { entriesForList } from './entries';
import { createInventory, indicatorsIn } from './inventory';
import { rulesFor } from './marks/finds';
import { removeHighlights } from './marks/highlights';
import { startSession } from './session';
import { enterClosedRoots, isFocusInFrame } from './text/flat-tree';
import { forgetAnswers, noteAnswer } from './verdicts';
import { world } from './world';

const hasFocus = () => document.hasFocus() && !isFocusInFrame();

const canDrawCards = () =>
  document.contentType !== 'application/pdf' && document.documentElement instanceof HTMLElement;

function run(signal: AbortSignal, isAlive: () => boolean): void {
  let setup: FrameSetup | undefined;
  let session: ReturnType<typeof startSession> | undefined;
  let sessionLife = new AbortController();

  function onAnswer(answer: Answer): void {
    noteAnswer(answer);
    session?.onAnswer();
  }

  /** The top frame gets that card's answer, so this frame must ask for its mark's colour. */
  function onRelayed(indicator: Indicator): void {
    if (!session?.isConsole) send({ type: 'look-up', indicator, action: 'known' }).then(onAnswer, () => undefined);
  }

  const cards = createCards({ isConsole: () => setup?.level === 'console', onAnswer, onRelayed }, signal);

  /** Takes every mark and style out of the page, and marks it afresh unless its site is Off. */
  function restart(): void {
    sessionLife.abort();
    sessionLife = new AbortController();
    enterClosedRoots(setup?.level === 'console');
    session =
      setup && setup.level !== 'off'
        ? startSession(setup, cards, isAlive, AbortSignal.any([signal, sessionLife.signal]))
        : undefined;
  }

  function forgetVerdicts(): void {
    cards.closeAll();
    forgetAnswers();
    restart();
  }

  async function greet(): Promise<void> {
    const next = await send({ type: 'greet' }).catch(() => setup);
    if (signal.aborted || !next) return;
    if (JSON.stringify(next) === JSON.stringify(setup)) return session?.onSettings();
    if (setup && isLowered(setup.level, next.level)) cards.closeAll();
    setup = next;
    restart();
  }

  /** An Off site is read only when the user asks for its indicators. */
  async function indicators(): Promise<Indicator[]> {
    const inventory = session?.inventory ?? (setup && createInventory(rulesFor(setup), false, () => 'none', signal));
    return inventory ? indicatorsIn(await inventory.all()) : [];
  }

  async function listEntries() {
    const entries = setup ? await entriesForList(setup, signal) : new Map();
    const { collector } = session ?? {};
    return { entries: [...(collector?.including(entries) ?? entries).values()], hasMore: collector?.hasMore() };
  }
  const openingFor = watchRightClicks({ marks: () => session?.marks() ?? [], indicators }, signal);

  async function show(command: Show): Promise<boolean> {
    return canDrawCards() && cards.open(await openingFor(command));
  }

  function onNotice({ what }: Notice): void {
    if (what === 'settings') return void greet();
    if (what === 'erased') return forgetVerdicts();
    if (what === 'verdicts') session?.onVerdicts();
  }

  /** A page that the browser kept for Back has heard no notice meanwhile, so it starts again as if newly loaded. */
  function onPageShow({ isTrusted, persisted }: PageTransitionEvent): void {
    if (!isTrusted || !persisted) return;
    setup = undefined;
    forgetVerdicts();
    greet()
      .then(() => send({ type: 'report' }))
      .catch(() => undefined);
  }

  /** Gives nothing where this frame is not the one to answer. */
  function obey(command: Command): unknown {
    switch (command.type) {
      case 'changed':
        return onNotice(command);
      case 'show':
        return command.ifFocused && !hasFocus() ? undefined : show(command);
      case 'relayed':
        return canDrawCards() && cards.onRelayed(command.relayed, command.guest);
      case 'close-cards':
        return cards.closeGuest(command.guest);
      case 'step':
        return session?.step(command) ?? false;
      case 'reveal':
        return session?.reveal(keyOf(command.indicator), command.takesFocus ? 'command' : 'panel') ?? false;
      case 'list-finds':
        return session?.finds(command) ?? { entries: [] };
      case 'list-entries':
        return listEntries();
      case 'read-selection':
        return selectedText(command.text);
      case 'list-threats':
        return session?.inventory.threats() ?? [];
      case 'has-focus':
        return hasFocus();
    }
  }

  const onMessage: Parameters<typeof browser.runtime.onMessage.addListener>[0] = (command: Command, _, respond) => {
    const reply = obey(command);
    if (reply === undefined) return undefined;
    Promise.resolve(reply).then(respond, () => respond(false));
    return true;
  };
  browser.runtime.onMessage.addListener(onMessage);
  signal.addEventListener('abort', () => browser.runtime?.onMessage?.removeListener(onMessage));
  addEventListener('pageshow', onPageShow, { signal });
  addEventListener(
    'pagehide',
    () => session?.inventory.threats().length && send({ type: 'report' }).catch(() => undefined),
    { signal },
  );
  for (const type of ['pointerdown', 'keydown'])
    addEventListener(type, isAlive, { capture: true, passive: true, signal });
  shieldCards(signal);
  void greet();
}

export function startPage(): void {
  if (world.loupeIsRunning?.()) return;
  let life = new AbortController();
  let root = document.documentElement;
  const { runtime } = browser;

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

  world.loupeIsRunning = isAlive;
  removeHighlights();
  run(life.signal, isAlive);
}
