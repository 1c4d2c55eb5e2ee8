// A frame too small for a card has the top frame draw it. The worker carries the message, so no page can forge one.
import type { Box, Relayed } from '@/lib/platform/messages/requests';
import { send } from '@/lib/platform/messages/send';
import { innermostElement, focusedElement, isFocusInFrame } from '../text/flat-tree';
import { plainBox } from '../text/geometry';
import type { Host } from './host';

const MIN_WIDTH = 400;
const MIN_HEIGHT = 440;

/** The part of a frame that its parents leave visible. The browser tells this even across origins. */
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

/** A box in a frame, as the document around the frame's element measures it. */
function toParentCoordinates(box: Box, frame: Element): Box {
  const outer = frame.getBoundingClientRect();
  return { ...box, x: box.x + outer.x + frame.clientLeft, y: box.y + outer.y + frame.clientTop };
}

/** Says where a box is for the top frame: in which of its frames, and where in that as far as origins let us see. */
export function locateForTopFrame(inner: Box): { box: Box; place: number } {
  let [view, box]: [Window, Box] = [window, inner];
  for (; view.parent !== view.top; view = view.parent) {
    try {
      if (view.frameElement) box = toParentCoordinates(box, view.frameElement);
    } catch {
      // Another origin's frame. The card then opens by the outer frame's corner.
    }
  }
  const siblings = Array.from({ length: view.parent.length }, (_, at) => view.parent[at]);
  return { box, place: siblings.indexOf(view) };
}

/**
 * In the top frame: where a relayed box is. A frame inside a shadow root has no place, but has the pointer or focus.
 * Where that root is closed to us, its host stands in for the frame.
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
