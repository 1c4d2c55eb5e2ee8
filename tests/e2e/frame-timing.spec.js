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

test('what a page at rest draws from a frame callback is marked in that frame', async ({ loupe }) => {
  const page = await restingRedCell(loupe);
  expect(await page.evaluate((text) => drawInFrame(text), OTHER)).toEqual([`loupe-found ${OTHER}`]);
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

  await page.evaluate(() => resizeInALoop());
  await expect.poll(() => page.evaluate(() => errors.join())).toContain('ResizeObserver loop');
});

test('a frame that is written anew, and so loses our listener, gets no error either', async ({ loupe, site }) => {
  const page = await loupe.list(`<iframe src="${site.serve(`<p>${OTHER}</p>`)}" width="600" height="200"></iframe>`);
  await expect.poll(() => markedTexts(page.frames()[1])).toEqual([OTHER]);
  await page.evaluate(async (url) => {
    const html = await (await fetch(url)).text();
    frames[0].document.open();
    frames[0].document.write(html);
    frames[0].document.close();
  }, site.url('drawn-in-frames.html'));
  await expectQuietRedraw(page.frames()[1]);
});

test.describe('after an update', () => {
  test.use({ launch: { byProtocol: true } });

  test('an open page, whose own listeners come before ours, gets no error', async ({ loupe }) => {
    const page = await restingRedCell(loupe);
    await loupe.reinstall();
    await expect.poll(() => toneOf(page, BAD)).toBe('found');
    // The old script, whose listener is still the first, stops at the next key.
    await page.keyboard.press('Shift');
    await expectQuietRedraw(page);
  });
});
