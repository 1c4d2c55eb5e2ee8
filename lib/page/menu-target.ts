// Works out what the user asked about with a context menu item or a shortcut: the selection, a link, or whatever is
// under the pointer.
import { contentOf, listOf, subjectOf } from '@/lib/platform/messages/card-content';
import type { Indicator } from '@/lib/finder';
import { untruncatedIndicators } from '@/lib/intel/truncated';
import { hostOf } from '@/lib/intel/indicator';
import type { Show } from '@/lib/platform/messages/commands';
import type { Box, CardContent } from '@/lib/platform/messages/shapes';
import { columnOf } from './cards/column';
import type { CardRequest } from './cards/open-card';
import { subjectInLink, linkSubject, targetOf } from './marks/links';
import { markAt, type Mark } from './marks/mark';
import { ancestorsOf, elementAt, focusedElement } from './text/flat-tree';
import { overlaps, viewport } from './text/geometry';

type Page = { marks: () => readonly Mark[]; indicators: () => Promise<Indicator[]> };

const withoutSpaces = (text: string) => text.replace(/\s+/g, '');

type EditContext = { text: string; selectionStart: number; selectionEnd: number };

/** An editor such as Monaco draws its own selection, and tells the browser about it only through an edit context. */
function selectionInField(field: (Element & { editContext?: EditContext | null }) | null): string | undefined {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)
    return field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  const context = field?.editContext;
  return context?.text.substring(context.selectionStart, context.selectionEnd);
}

/**
 * Returns the selected text. The copy that the browser passes in has no line breaks, and a long one is truncated, so
 * the text is read from the page when possible.
 */
export function selectedText(browserText: string | undefined): string {
  const field = focusedElement();
  if (field instanceof HTMLInputElement && field.type === 'password') return '';
  const pageText = selectionInField(field) || String(getSelection() ?? '');
  // The page may have moved the selection since the user chose the menu item.
  return browserText === undefined || (browserText && withoutSpaces(pageText) === withoutSpaces(browserText))
    ? pageText
    : browserText;
}

function selectionBox(): Box | undefined {
  const selection = getSelection();
  const lines = selection?.rangeCount ? [...selection.getRangeAt(0).getClientRects()] : [];
  const field = focusedElement();
  const fieldBoxes = field && field !== document.body ? [field.getBoundingClientRect()] : [];
  return [...fieldBoxes, ...lines].findLast((box) => box.height > 0 && box.width > 0 && overlaps(box, viewport()));
}

function linkContent(href: string, clicked: Element | null): CardContent {
  const target = targetOf(href);
  if (!target) return listOf('link', [], 'click');
  const link = clicked && [clicked, ...ancestorsOf(clicked)].find((each) => each instanceof HTMLAnchorElement);
  const text = link?.href === href ? link.innerText.trim() : '';
  const [valueInText, ...others] = untruncatedIndicators(text);
  if (!valueInText || others.length) {
    return {
      kind: 'one',
      subject: text ? linkSubject(text, target) : { ...subjectOf(target.indicator), via: target.via },
      action: 'click',
    };
  }
  // A console may link a value to its own page about that value. The card is then about the value, not about the link's
  // target.
  const isOwn = hostOf(target.indicator)?.value === location.hostname;
  const subject = { written: text, indicator: valueInText };
  return { kind: 'one', subject: isOwn ? subject : subjectInLink(subject, target, true), action: 'click' };
}

/** Turns a command into the card to open. `point` is where the user last right-clicked. */
export async function openingFor(
  { from, text }: Show,
  page: Page,
  point?: { x: number; y: number },
): Promise<CardRequest> {
  const clicked = point && { ...point, width: 0, height: 8 };
  const box = clicked ?? { x: innerWidth / 2 - 192, y: innerHeight / 5, width: 0, height: 0 };
  if (from === 'selection')
    return { content: contentOf(selectedText(text), 'click'), box: selectionBox() ?? box, opener: 'command' };
  if (from === 'link') return { content: linkContent(text ?? '', elementAt(box.x, box.y)), box, opener: 'command' };
  const hit = clicked && markAt(page.marks(), clicked.x, clicked.y, elementAt(clicked.x, clicked.y));
  if (hit) {
    const content = { kind: 'one', subject: hit.mark.subject, action: 'click' } as const;
    return {
      content,
      mark: hit.mark,
      box: hit.box,
      column: columnOf(hit.mark, hit.box, page.marks()),
      opener: 'command',
    };
  }
  return { content: listOf('page', await page.indicators(), 'known'), box, opener: 'command' };
}
