// Which frame a change is marked in, when the page draws it inside a frame.
import { hover } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { markedTexts, toneOf } from './support/marks.js';

test.use({ usesOptions: false });

const [BAD, OTHER] = ['203.0.113.44', '203.0.113.45'];

async function restingRedCell(loupe) {
  const page = await loupe.visit('drawn-in-frames.html');
  await hover(page, BAD);
  await expect.poll(() => toneOf(page, BAD)).toBe('malicious');
  await page.keyboard.press('Escape');
  await page.mouse.move(900, 600);
  await longEnough();
  return page;
}

async function expectQuietRedraw(frame) {
  await expect.poll(() => markedTexts(frame)).toEqual([BAD]);
  await longEnough();
  expect(await frame.evaluate((text) => drawOnResize(text), OTHER)).toEqual([]);
  await expect.poll(() => markedTexts(frame)).toEqual([OTHER]);
  expect(await frame.evaluate(() => errors)).toEqual([]);
}

test('what a page at rest draws from a frame callback loses its colour in that frame, and is marked soon after', async ({
  loupe,
}) => {
  const page = await restingRedCell(loupe);
  expect(await page.evaluate((text) => drawInFrame(text), OTHER)).toEqual([]);
  await expect.poll(() => toneOf(page, OTHER)).toBe('found');
  expect(await page.evaluate(() => errors)).toEqual([]);
});

test('a cell drawn from a resize callback loses its colour at once, and the page hears only its own errors', async ({
  loupe,
}) => {
  const page = await restingRedCell(loupe);
  const session = await page.context().newCDPSession(page);
  const logged = [];
  session.on('Runtime.exceptionThrown', ({ exceptionDetails }) => logged.push(exceptionDetails.text));
  await session.send('Runtime.enable');
  await expectQuietRedraw(page);
  expect(logged).toEqual([]);

  // The page's own errors all arrive, also while its text changes in the same frames.
  for (let count = 1; count <= 8; count++) {
    await page.evaluate((octet) => {
      errors.length = 0;
      resizeInALoop();
      return drawInFrame(`203.0.113.${octet}`);
    }, count);
    await longEnough(200);
    expect(await page.evaluate(() => errors)).toContainEqual(expect.stringContaining('ResizeObserver loop'));
  }
});
