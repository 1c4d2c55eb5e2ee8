// Fluent UI's Panel and the Monaco editor, which Microsoft's consoles are built from.
import { cardIn, hover, noCardIn, press } from './support/cards.js';
import { expect, longEnough, test } from './support/fixtures.js';
import { markedTexts } from './support/marks.js';

test.use({ usesOptions: false });

test('a card in Fluent’s Panel takes clicks, a note and Escape, and the panel stays open', async ({ loupe }) => {
  const page = await loupe.visit('fluent.html');
  await page.getByRole('button', { name: 'Open the incident' }).click();
  const heading = page.getByText('Incident 4411');
  await expect(heading).toBeVisible();
  await longEnough();
  await hover(page, '203.0.113.44', { words: 'Malicious' });
  await press(page, 'Add to list');
  const { buttons } = await cardIn(page, 'Added to your list');
  const save = buttons.find(({ name }) => name === 'Save').box;
  await page.mouse.click(save.x - 60, save.y + save.height / 2);
  await page.keyboard.type('jump host');
  await page.keyboard.press('Enter');
  await cardIn(page, 'with the note');
  await page.keyboard.press('Escape');
  await noCardIn(page);
  await longEnough();
  await expect(heading).toBeVisible();
  await page.mouse.click(200, 600);
  await expect(heading).toBeHidden();
});

test('a read-only Monaco editor is marked, a writable one is not, and the shortcut reads the selection of both', async ({
  loupe,
}) => {
  const page = await loupe.visit('monaco.html');
  await expect.poll(() => markedTexts(page)).toEqual(['203.0.113.44', 'sync.example.net']);
  await hover(page, '203.0.113.44', { words: 'Malicious' });
  for (const [name, value] of [
    ['result', 'sync.example.net'],
    ['query', '198.51.100.61'],
  ]) {
    await page.keyboard.press('Escape');
    await noCardIn(page);
    await page.evaluate(
      ([editor, text]) => {
        window[editor].focus();
        window[editor].setSelection(window[editor].getModel().findMatches(text)[0].range);
        return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      },
      [name, value],
    );
    await loupe.shortcut(page, 'look-up-selection');
    expect((await cardIn(page)).name).toBe(value);
  }
});

test('the browser grants every default shortcut, and none uses an arrow key', async ({ loupe }) => {
  const commands = await loupe.worker.evaluate(() => chrome.commands.getAll());
  expect(Object.fromEntries(commands.map(({ name, shortcut }) => [name, shortcut]))).toMatchObject({
    'look-up-selection': 'Alt+Shift+L',
    'next-mark': 'Alt+Shift+J',
    'previous-mark': 'Alt+Shift+U',
    'open-panel': 'Alt+Shift+Q',
  });
});
