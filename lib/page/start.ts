// The main content script. The worker injects it where the first script asks for it. On an Off site it only draws the
// cards that the user asks for.
import type { Indicator } from '@/lib/finder';
import { keyOf } from '@/lib/intel/indicator';
import type { Answer } from '@/lib/intel/findings';
import { isLowered, type Command, type FrameSetup, type Show } from '@/lib/platform/messages/commands';
import { send } from '@/lib/platform/messages/send';
import { openingFor, selectedText } from './menu-target';
import { createCards } from './cards/cards';
import { shieldCards } from './cards/shield';
import { entriesForList } from './entries';
import type { Page, Shell } from './first/shell';
import { createInventory, indicatorsIn } from './inventory';
import { rulesFor } from './marks/finds';
import { startSession } from './session';
import { enterClosedRoots } from './text/flat-tree';
import { forgetAnswers, noteAnswer } from './verdicts';

const canDrawCards = () =>
  document.contentType !== 'application/pdf' && document.documentElement instanceof HTMLElement;

export function runPage(shell: Shell, first: FrameSetup): Page {
  const { signal, isAlive } = shell;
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

  function onSetup(next: FrameSetup): void {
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

  async function show(command: Show): Promise<boolean> {
    const page = { marks: () => session?.marks() ?? [], indicators };
    return canDrawCards() && cards.open(await openingFor(command, page, shell.rightClick));
  }

  function obey(command: Command): unknown {
    switch (command.type) {
      case 'changed':
        if (command.what === 'erased') forgetVerdicts();
        if (command.what === 'verdicts') session?.onVerdicts();
        return undefined;
      case 'show':
        return show(command);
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
        return undefined;
    }
  }

  addEventListener(
    'pagehide',
    () => session?.inventory.threats().length && send({ type: 'report' }).catch(() => undefined),
    { signal },
  );
  onSetup(first);
  return {
    onSetup,
    obey,
    onEarlyEvent: shieldCards,
    reset(): void {
      setup = undefined;
      forgetVerdicts();
    },
  };
}
