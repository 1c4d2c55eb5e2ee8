// Marks, read as any page can read them: from the highlight registry.
import { expect } from '@playwright/test';

/** Each painted range as `{ tone, text, box }`, from top to bottom. */
export const marksIn = (frame) =>
  frame.evaluate(() =>
    [...CSS.highlights]
      .filter(([name]) => name.startsWith('loupe-'))
      .flatMap(([name, highlight]) =>
        [...highlight].map(({ startContainer: node, startOffset, endOffset }) => {
          const range = new Range();
          range.setStart(node, Math.min(startOffset, node.length));
          range.setEnd(node, Math.min(endOffset, node.length));
          const box = (range.getClientRects()[0] ?? new DOMRect()).toJSON();
          return { tone: name.slice(6), text: range.toString(), box };
        }),
      )
      .toSorted((a, b) => Math.round((a.box.bottom - b.box.bottom) / 8) || a.box.x - b.box.x),
  );

export const markedTexts = async (frame) => (await marksIn(frame)).map(({ text }) => text);

export const toneOf = async (frame, text) => (await marksIn(frame)).find((mark) => mark.text === text)?.tone;

export async function originOf(frame) {
  const box = frame.parentFrame?.() && (await (await frame.frameElement()).boundingBox());
  return box ?? { x: 0, y: 0 };
}

/** Waits for a mark with this text, and gives its middle in the window. */
export async function pointOf(frame, text) {
  await expect.poll(() => markedTexts(frame), { message: `a mark on ${text}` }).toContain(text);
  const { box } = (await marksIn(frame)).find((mark) => mark.text === text);
  const origin = await originOf(frame);
  return { x: origin.x + box.x + box.width / 2, y: origin.y + box.y + box.height / 2 };
}

export async function pointAt(frame, text) {
  const { x, y } = await pointOf(frame, text);
  await (frame.page?.() ?? frame).mouse.move(x, y);
}
