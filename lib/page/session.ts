// Everything that runs in a frame whose site is not Off, under one set of settings.
import type { FrameSetup } from '@/lib/platform/messages/commands';
import type { Action } from '@/lib/platform/messages/shapes';
import { checkAutomatically } from './auto-check';
import type { Cards } from './cards/cards';
import type { CardRequest } from './cards/open-card';
import { watchHover } from './hover';
import { createInventory } from './inventory';
import { isLinkTarget } from './link-target';
import { rulesFor } from './marks/finds';
import { boxesOf, bringIntoView, type Mark, type MarkHit } from './marks/mark';
import { startMarking } from './marks/marking';
import { warmUpFinder } from './marks/warm-up';
import { createStepper } from './navigation';
import { lookedUpTone, peekAtVerdicts, updateAnswers } from './verdicts';

/** Marks that the user steps past quicker than this get no card, and so cost nothing. */
const STEP_REST_MS = 180;
/** Enough for a frame's first card. Reading ahead counts against a Mark site's hovers, so it begins no earlier. */
const CARD_LEAD_MS = 100;

export function startSession(setup: FrameSetup, cards: Cards, isAlive: () => boolean, signal: AbortSignal) {
  const isConsole = setup.level === 'console';
  const rules = rulesFor(setup);
  const marks = () => marking.marks();
  const known = isConsole ? peekAtVerdicts(marks, recolour, signal) : undefined;
  const toneOf = known?.toneOf ?? lookedUpTone;
  const inventory = createInventory(rules, isConsole, () => marking.load(), signal);
  const autoCheck = setup.autoCheck ? checkAutomatically(marks, signal) : undefined;
  const stepper = createStepper(rules, marks, signal);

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

  function onMarks(current: readonly Mark[], isHurried: boolean): void {
    cards.onMarks(current);
    known?.update(isHurried);
    autoCheck?.onMarks();
    countThreats();
  }

  const { onTextChange, onLoadDrop } = inventory;
  const onLayout = cards.checkPreload;
  const marking = startMarking({ rules, toneOf, isAlive, onLayout, onMarks, onTextChange, onLoadDrop }, signal);
  // A page can have dozens of frames, and most of them never hold a value.
  if (isConsole && window === top && !document.hidden) warmUpFinder(signal);

  /** Outside Console sites, the card for a link's target shows only what is known and waits for a click. */
  const actionOn = (mark: Mark, pointedAt?: Element): Action =>
    !isConsole && isLinkTarget(mark, pointedAt) ? 'known' : 'hover';

  const hoverOn = ({ mark, box, top }: MarkHit): CardRequest => ({
    content: { kind: 'one', subject: mark.subject, action: actionOn(mark, top) },
    mark,
    box,
    byPointer: true,
  });

  function onHoverStart(hit: MarkHit, endsAt: number, wanted: AbortSignal): void {
    // On a huge page Chromium needs all the time that there is to paint a card.
    const buildAt = marking.isHuge() ? 0 : endsAt - CARD_LEAD_MS;
    const timing = import.meta.env.FIREFOX ? undefined : { buildAt, showsAt: endsAt };
    if (!cards.isShowing(hit.mark)) void cards.prepare(hoverOn(hit), timing, wanted);
  }

  function onHover(hit: MarkHit): void {
    if (isAlive() && !cards.isShowing(hit.mark)) void cards.open(hoverOn(hit));
  }
  watchHover(setup, marks, { onHoverStart, onHover }, signal);

  addEventListener('keydown', cards.passOnEscape, { capture: true, passive: true, signal });

  let arriving: ReturnType<typeof setTimeout> | undefined;
  function goTo(mark: Mark | undefined, actionFor: (mark: Mark) => Action): boolean {
    if (!mark) return false;
    bringIntoView(mark);
    clearTimeout(arriving);
    arriving = setTimeout(() => {
      const [box] = boxesOf(mark);
      const content = { kind: 'one', subject: mark.subject, action: actionFor(mark) } as const;
      if (box && !signal.aborted) void cards.open({ content, mark, box, byPointer: false });
    }, STEP_REST_MS);
    return true;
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
    step: async (by: 1 | -1, entering: boolean) => goTo(await stepper.step(by, entering), actionOn),
    reveal: async (key: string) => goTo(await stepper.search(key), () => 'known'),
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
