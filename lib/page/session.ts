// Everything that runs in a frame whose site is not Off, under one set of settings.
import { isThreat } from '@/lib/intel/verdict';
import type { Command, FrameSetup, Step } from '@/lib/platform/messages/commands';
import type { Action, Opener } from '@/lib/platform/messages/shapes';
import { checkAutomatically } from './auto-check';
import type { Cards } from './cards/cards';
import { columnOf } from './cards/column';
import { createCollector } from './collector';
import { watchHover } from './hover';
import { createInventory, indicatorsIn } from './inventory';
import { isLinkTarget } from './link-target';
import { rulesFor } from './marks/finds';
import { boxesOf, toneOfMark, type Mark, type MarkHit } from './marks/mark';
import { startMarking } from './marks/marking';
import { rest } from './marks/scan-document';
import { warmUpFinder } from './marks/warm-up';
import { createStepper } from './navigation';
import { lookedUpTone, peekAtVerdicts, updateAnswers } from './verdicts';
import { loadCardRenderer } from './cards/load-renderer';

/** After a scroll, a table needs a few frames to draw its rows. One that draws nothing new is waited for only so long. */
const REDRAW_MS = { least: 50, most: 400 };

export function startSession(setup: FrameSetup, cards: Cards, isAlive: () => boolean, signal: AbortSignal) {
  const isConsole = setup.level === 'console';
  const rules = rulesFor(setup);
  const marks = () => marking.marks();
  const paintedMarks = () => marks().filter(({ painted }) => painted);
  const known = isConsole ? peekAtVerdicts(marks, recolour, signal) : undefined;
  const toneOf = known?.toneOf ?? lookedUpTone;
  const inventory = createInventory(rules, isConsole, () => marking.load(), signal);
  const collector = createCollector(marks);
  const autoCheck = setup.autoCheck ? checkAutomatically(paintedMarks, signal) : undefined;
  const stepper = createStepper({ rules, marks, redrawn }, signal);
  const waitingForMarks: (() => void)[] = [];

  async function redrawn(): Promise<void> {
    await rest(REDRAW_MS.least);
    marking.hurry();
    await Promise.race([new Promise<void>((resolve) => waitingForMarks.push(resolve)), rest(REDRAW_MS.most)]);
  }

  function countThreats(): void {
    // A link's mark has the colour of its worse half, so only red marks can hold a threat.
    const threats = marks()
      .filter(({ painted }) => painted === 'malicious')
      .flatMap(({ key, otherKey }) => [key, otherKey])
      .filter((key) => key !== undefined)
      .filter((key) => toneOf(key) === 'malicious');
    inventory.include(threats);
  }

  function recolour(): void {
    marking.repaint();
    countThreats();
  }

  function onMarks(current: readonly Mark[]): void {
    cards.onMarks(current);
    known?.update();
    autoCheck?.onMarks();
    collector.onMarks();
    countThreats();
    for (const resolve of waitingForMarks.splice(0)) resolve();
  }

  const { onTextChange, onLoadDrop } = inventory;
  const marking = startMarking({ rules, toneOf, isAlive, onMarks, onTextChange, onLoadDrop }, signal);
  // A page can have dozens of frames, and most of them never hold a value.
  if (isConsole && window === top && !document.hidden) warmUpFinder(signal);

  /** Outside Console sites, the card for a link's target shows only what is known and waits for a click. */
  const waitsForClick = (mark: Mark, pointedAt?: Element) => !isConsole && isLinkTarget(mark, pointedAt);

  async function openCard(mark: Mark | undefined, action: Action, opener: Opener, at?: DOMRect): Promise<boolean> {
    const box = at ?? (mark && boxesOf(mark)[0]);
    if (!mark || !box || signal.aborted) return false;
    const content = { kind: 'one', subject: mark.subject, action } as const;
    return cards.open({ content, mark, box, column: columnOf(mark, box, marks()), opener });
  }

  function onHover({ mark, box, top }: MarkHit): void {
    if (isAlive() && !cards.isShowing(mark))
      void openCard(mark, waitsForClick(mark, top) ? 'known' : 'hover', 'pointer', box);
  }
  // The worker is woken during the hover delay, so that it answers at once when the delay is over.
  watchHover(setup, paintedMarks, { onHoverStart: () => void loadCardRenderer(), onHover }, signal);

  addEventListener('keydown', cards.passOnEscape, { capture: true, passive: true, signal });

  const allEntries = async (mayReuse = false) => collector.including(await inventory.all(mayReuse));

  async function step({ by, onlyThreats, entering }: Step & { entering: boolean }): Promise<boolean> {
    const threats = onlyThreats && (await inventory.keysWithTone(indicatorsIn(await allEntries(true)), isThreat));
    const isWanted = (mark: Mark) =>
      threats
        ? isThreat(toneOfMark(mark, (key) => (threats.has(key) ? 'malicious' : toneOf(key))))
        : !mark.isInternal || toneOfMark(mark, toneOf) !== undefined;
    const mark = await stepper.step({ by, entering, isWanted, from: cards.currentMark() });
    return openCard(mark, mark && waitsForClick(mark) ? 'known' : 'step', 'command');
  }

  async function reveal(key: string, opener: Opener): Promise<boolean> {
    let mark = await stepper.search(key);
    if (!mark && collector.scrollBackTo(key)) mark = await redrawn().then(() => stepper.search(key));
    return openCard(mark, 'known', opener);
  }

  async function finds({ collect }: Extract<Command, { type: 'list-finds' }>) {
    if (collect) collector.start(collect === 'restart');
    const entries = await allEntries(collect === 'continue');
    return { entries: [...entries.values()], hasMore: collector.hasMore() };
  }

  /** The user has looked a value up here. */
  function onAnswer(): void {
    if (known) return;
    recolour();
    inventory.recount();
  }

  let isOutdated = false;

  /** A verdict has come, changed or expired somewhere. A hidden tab catches up when it is shown. */
  function onVerdicts(): void {
    if (known) {
      known.outdate();
      return inventory.recount();
    }
    isOutdated = document.hidden;
    if (!isOutdated) void updateAnswers().then((hasChanged) => hasChanged && !signal.aborted && onAnswer());
  }
  document.addEventListener('visibilitychange', () => isOutdated && onVerdicts(), { signal });
  // What was looked up may have changed while the site was Off or a Console.
  if (!known) onVerdicts();

  return {
    marks,
    inventory,
    collector,
    step,
    reveal,
    finds,
    onAnswer,
    onVerdicts,
    /** A new address, key or own domain changes what is known, though not what a frame is told. */
    onSettings(): void {
      onVerdicts();
      autoCheck?.onSettings();
    },
    isConsole,
  };
}
