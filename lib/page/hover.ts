// Detects that the pointer has stopped on a mark. Passing over a mark, dragging, scrolling and scripted events do not
// count.
import type { FrameSetup } from '@/lib/platform/messages/commands';
import { markAt, type Mark, type MarkHit } from './marks/mark';
import { elementAt } from './text/flat-tree';

/** A hand that holds the mouse still can move it by this much. */
const JITTER_PX = 4;

type Keys = Pick<MouseEvent, 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

function isHoverKeyDown(key: FrameSetup['hoverKey'], event: Keys): boolean {
  return key === 'none' || event[`${key}Key`] || (key === 'ctrl' && event.metaKey);
}

type Listeners = {
  /** Called early in the hover delay, when a card will probably open. */
  onHoverStart: () => void;
  /** Called when the pointer has stayed on the mark for the whole delay. */
  onHover: (hit: MarkHit) => void;
};

export function watchHover(
  { hoverKey, hoverDelayMs }: FrameSetup,
  currentMarks: () => readonly Mark[],
  { onHoverStart, onHover }: Listeners,
  signal: AbortSignal,
): void {
  let pointer: { x: number; y: number } | undefined;
  let restingAt: typeof pointer;
  let target: Element | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const markUnderPointer = (marks = currentMarks()) =>
    pointer &&
    markAt(marks, pointer.x, pointer.y, elementAt(pointer.x, pointer.y, target?.isConnected ? target : undefined));

  function cancel(): void {
    clearTimeout(timer);
    restingAt = undefined;
  }

  function startDelay(): void {
    cancel();
    restingAt = pointer;
    const endsAt = performance.now() + hoverDelayMs;
    timer = setTimeout(() => {
      const firstHit = markUnderPointer();
      if (firstHit) onHoverStart();
      timer = setTimeout(() => {
        // In a live table, another row may have moved under the pointer. The user did not point at that row.
        const hit = markUnderPointer(firstHit && currentMarks().filter(({ key }) => key === firstHit.mark.key));
        if (hit) onHover(hit);
        else cancel();
      }, endsAt - performance.now());
    }, hoverDelayMs / 3);
  }

  function onOver(event: PointerEvent): void {
    const [first] = event.composedPath();
    if (event.isTrusted && first instanceof Element) target = first;
  }

  function onMove(event: PointerEvent): void {
    if (!event.isTrusted) return;
    onOver(event);
    pointer = event.buttons || event.pointerType === 'touch' ? undefined : { x: event.clientX, y: event.clientY };
    if (!pointer || !isHoverKeyDown(hoverKey, event)) return cancel();
    if (!restingAt || Math.hypot(pointer.x - restingAt.x, pointer.y - restingAt.y) > JITTER_PX) startDelay();
  }

  function onKey(event: KeyboardEvent): void {
    if (!event.isTrusted || event.repeat) return;
    const isModifier = ['Alt', 'Control', 'Meta', 'Shift'].includes(event.key);
    if (hoverKey !== 'none' && isModifier && pointer && isHoverKeyDown(hoverKey, event)) startDelay();
    else cancel();
  }

  function onOut({ relatedTarget }: PointerEvent): void {
    if (relatedTarget) return;
    pointer = undefined;
    cancel();
  }

  const options = { capture: true, passive: true, signal };
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerover', onOver, options);
  addEventListener('pointerout', onOut, options);
  addEventListener('keydown', onKey, options);
  addEventListener('keyup', onKey, options);
  for (const type of ['pointerdown', 'wheel']) addEventListener(type, cancel, options);
  signal.addEventListener('abort', cancel);
}
