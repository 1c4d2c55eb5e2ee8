// A real pointer that rests on a mark. One that passes over, drags or scrolls does not count, nor a scripted one.
import type { FrameSetup } from '@/lib/messages/replies';
import { loadDrawer } from './cards/load';
import { markAt, type Mark } from './marks/mark';

/** A hand at rest still moves this much. */
const TREMOR_PX = 4;
/** Waking the worker and loading the card's views this early hides both in the rest of the delay. */
const WAKE_MS = 80;

type Keys = Pick<MouseEvent, 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

function holdsKey(key: FrameSetup['hoverKey'], event: Keys): boolean {
  return key === 'none' || event[`${key}Key`] || (key === 'ctrl' && event.metaKey);
}

export function watchHover(
  { hoverKey, hoverDelayMs }: FrameSetup,
  currentMarks: () => readonly Mark[],
  onRest: (mark: Mark, box: DOMRect) => void,
  signal: AbortSignal,
): void {
  let pointer: { x: number; y: number } | undefined;
  let restingAt: typeof pointer;
  let timers: ReturnType<typeof setTimeout>[] = [];

  const under = () => pointer && markAt(currentMarks(), pointer.x, pointer.y);

  function cancel(): void {
    timers.forEach((timer) => clearTimeout(timer));
    [timers, restingAt] = [[], undefined];
  }

  function rest(): void {
    cancel();
    restingAt = pointer;
    let early: Mark | undefined;
    const wake = () => {
      early = under()?.mark;
      if (early) void loadDrawer();
    };
    const confirm = () => {
      const hit = under();
      restingAt = hit && restingAt;
      // In a live table another row may have slid under the pointer, and the user did not point at that.
      if (hit && (!early || early.key === hit.mark.key)) onRest(hit.mark, hit.box);
    };
    timers = [setTimeout(wake, WAKE_MS), setTimeout(confirm, hoverDelayMs)];
  }

  function onMove(event: PointerEvent): void {
    if (!event.isTrusted) return;
    pointer = event.buttons || event.pointerType === 'touch' ? undefined : { x: event.clientX, y: event.clientY };
    if (!pointer || !holdsKey(hoverKey, event)) return cancel();
    if (!restingAt || Math.hypot(pointer.x - restingAt.x, pointer.y - restingAt.y) > TREMOR_PX) rest();
  }

  function onKey(event: KeyboardEvent): void {
    if (!event.isTrusted || event.repeat) return;
    const isModifier = ['Alt', 'Control', 'Meta', 'Shift'].includes(event.key);
    if (hoverKey !== 'none' && isModifier && pointer && holdsKey(hoverKey, event)) rest();
    else cancel();
  }

  function onOut({ relatedTarget }: PointerEvent): void {
    if (relatedTarget) return;
    pointer = undefined;
    cancel();
  }

  const options = { capture: true, passive: true, signal };
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerout', onOut, options);
  addEventListener('keydown', onKey, options);
  addEventListener('keyup', onKey, options);
  for (const type of ['pointerdown', 'wheel']) addEventListener(type, cancel, options);
  signal.addEventListener('abort', cancel);
}
