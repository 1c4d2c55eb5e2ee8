// Cards in a page. Their shadow roots are closed, so they are read through the DevTools protocol.
import { expect } from '@playwright/test';
import { originOf, pointAt } from './marks.js';

const sessions = new WeakMap();

function dialogsUnder(node, isInClosedRoot = false) {
  const isInside = isInClosedRoot || node.shadowRootType === 'closed';
  if (isInside && node.attributes?.includes('dialog')) return [node];
  const below = [
    ...(node.shadowRoots ?? []),
    ...(node.children ?? []),
    ...(node.contentDocument ? [node.contentDocument] : []),
  ];
  return below.flatMap((child) => dialogsUnder(child, isInside));
}

function describeCard() {
  const buttons = [...this.querySelectorAll('button')].map((button) => ({
    name: button.ariaLabel ?? button.innerText.replace(/\s+/g, ' ').trim(),
    box: button.getBoundingClientRect().toJSON(),
  }));
  return {
    name: this.ariaLabel,
    theme: getComputedStyle(this).backgroundColor === 'rgb(255, 255, 255)' ? 'light' : 'dark',
    isBusy: this.ariaBusy === 'true',
    verdict: this.querySelector('header .pill')?.innerText.replace(/\s+/g, ' '),
    isGreen: Boolean(this.querySelector('header .pill.benign')),
    text: this.innerText.replace(/\s+/g, ' '),
    elements: [...new Set([...this.querySelectorAll('*')].map(({ localName }) => localName))],
    box: this.getBoundingClientRect().toJSON(),
    isScrolled: [this, ...this.children].some((part) => part.scrollHeight > part.clientHeight + 1),
    hasDetails: Boolean(this.querySelector('.details')),
    hasFocus: this.matches(':focus-within'),
    buttons,
  };
}

/** Every open card of a page, or of a frame that has a process of its own. */
export async function cardsIn(frame) {
  const page = frame.page?.() ?? frame;
  if (!sessions.has(frame)) sessions.set(frame, await page.context().newCDPSession(frame));
  const session = sessions.get(frame);
  const { root } = await session.send('DOM.getDocument', { depth: -1, pierce: true });
  const cards = [];
  for (const { backendNodeId } of dialogsUnder(root)) {
    // A card may close between the two questions.
    const { object } = await session.send('DOM.resolveNode', { backendNodeId }).catch(() => ({}));
    const call = { objectId: object?.objectId, functionDeclaration: String(describeCard), returnByValue: true };
    const card = object && (await session.send('Runtime.callFunctionOn', call)).result.value;
    if (card?.box.width) cards.push(card);
  }
  return cards;
}

/** Waits for the newest card to have its answer and to hold `words`. */
export async function cardIn(frame, words = '', { timeout } = {}) {
  let card;
  const settledText = async () => {
    card = (await cardsIn(frame)).at(-1);
    return card && !card.text.includes('Checking…') ? card.text : undefined;
  };
  await expect
    .poll(settledText, { timeout, intervals: [40, 60, 100], message: 'a card' })
    .toEqual(expect.stringContaining(words));
  return card;
}

export const noCardIn = (frame) => expect.poll(() => cardsIn(frame), { intervals: [40, 60, 100] }).toEqual([]);

/** The button of the row that holds each of the other actions. */
const HOLDERS = Object.entries({
  Copy: /^(Copy (value|defanged|for)|Ticket as)/,
  Add: /^(Add to list|Watch|Team note|Mark as|Clear…|Ignore)/,
  'Open in': /^(Hunt for|Reports that)/,
  More: /^(Refresh|Check for compromise|Upload)/,
});

/** Presses a button of the card. A menu that holds it is opened first. */
export async function press(frame, name) {
  const [holder] = HOLDERS.find(([, items]) => items.test(name)) ?? [];
  if (holder && !(await cardIn(frame)).buttons.some((each) => each.name.startsWith(name))) await click(frame, holder);
  await click(frame, name);
}

/** Opens the card's details, and gives the card. */
export async function more(frame, words) {
  await click(frame, 'More');
  await expect.poll(async () => (await cardIn(frame)).hasDetails).toBe(true);
  return cardIn(frame, words);
}

async function click(frame, name) {
  let button;
  await expect(async () => {
    const { buttons } = await cardIn(frame);
    button = buttons.find((each) => each.name === name) ?? buttons.find((each) => each.name.startsWith(name));
    expect(button, `a button “${name}” among ${buttons.map((each) => each.name).join(', ')}`).toBeDefined();
  }).toPass({ timeout: 10_000, intervals: [40, 60, 100] });
  const [{ x, y, width, height }, origin] = [button.box, await originOf(frame)];
  await (frame.page?.() ?? frame).mouse.click(origin.x + x + width / 2, origin.y + y + height / 2);
}

/** Takes the pointer away, rests it on a mark, and gives the card that opens. */
export async function hover(frame, text, { cardFrom = frame.page?.() ?? frame, words, timeout } = {}) {
  const page = frame.page?.() ?? frame;
  await page.mouse.move(1, 1);
  if ((await cardsIn(cardFrom)).length) await page.keyboard.press('Escape');
  await noCardIn(cardFrom);
  await pointAt(frame, text);
  return cardIn(cardFrom, words, { timeout });
}
