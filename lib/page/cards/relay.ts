// A frame that is too small for a card asks the top frame to draw it. The message goes through the worker, so a page
// cannot forge it.
import type { Box, Relayed } from '@/lib/platform/messages/shapes';
import { send } from '@/lib/platform/messages/send';
import { innermostElement, focusedElement, isFocusInFrame } from '../text/flat-tree';
import { plainBox } from '../text/geometry';
import type { Host } from './host';

const MIN_WIDTH = 400;
const MIN_HEIGHT = 440;

/** The part of this frame that is visible within its parent frames. The browser reports this even across origins. */
export function frameArea({ attach, layer }: Host): Promise<Box | undefined> {
  attach();
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(([entry]) => {
      observer.disconnect();
      resolve(entry && plainBox(entry.intersectionRect));
    });
    observer.observe(layer);
  });
}

export const isTooSmall = ({ width, height }: Box): boolean => width < MIN_WIDTH || height < MIN_HEIGHT;

export const relay = (relayed: Relayed): Promise<boolean> => send({ type: 'relay', relayed }).catch(() => false);

/** Converts a box inside a frame to the coordinates of the document that contains the frame. */
function toParentCoordinates(box: Box, frame: Element): Box {
  const outer = frame.getBoundingClientRect();
  return { ...box, x: box.x + outer.x + frame.clientLeft, y: box.y + outer.y + frame.clientTop };
}

/**
 * Describes a box for the top frame. `place` is the index of the top frame's child that contains it. `box` is its
 * position in that child, as exactly as the same-origin policy allows.
 */
export function locateForTopFrame(inner: Box): { box: Box; place: number } {
  let [view, box]: [Window, Box] = [window, inner];
  for (; view.parent !== view.top; view = view.parent) {
    try {
      if (view.frameElement) box = toParentCoordinates(box, view.frameElement);
    } catch {
      // The parent has another origin. The card then opens relative to the outer frame's corner.
    }
  }
  const siblings = Array.from({ length: view.parent.length }, (_, at) => view.parent[at]);
  return { box, place: siblings.indexOf(view) };
}

/**
 * Runs in the top frame, and converts a relayed box to its coordinates. A frame inside a shadow root has no index, so
 * it is found by the pointer or the focus. If that shadow root is closed to us, its host is used instead of the frame.
 */
export function toTopCoordinates(box: Box, place: number): Box {
  const listed = [...document.querySelectorAll<HTMLIFrameElement>('iframe, frame')].find(
    (each) => each.contentWindow === window[place],
  );
  const hovered = innermostElement((root) => [...root.querySelectorAll(':hover')].at(-1) ?? null);
  const focused = isFocusInFrame() ? focusedElement() : null;
  const frame = listed ?? [hovered, focused].find((each) => each instanceof HTMLIFrameElement) ?? hovered ?? focused;
  return frame ? toParentCoordinates(box, frame) : box;
}
