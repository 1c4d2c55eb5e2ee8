// Paints marks as CSS Custom Highlights, so the page's DOM does not change.
import { toneOfMark, type Mark, type Tone } from './mark';
import { TONES } from './remove-highlights';

/**
 * The text keeps its own colour and the backgrounds are translucent, so the same styles are readable on light and dark
 * pages.
 */
const STYLES: Record<Tone, string> = {
  found: 'text-decoration:underline dotted #7585a3 2px',
  malicious: 'text-decoration:underline solid #ef3b30 2px;background-color:#ef3b3038',
  suspicious: 'text-decoration:underline wavy #cc8400 1px;background-color:#ffb3002e',
  benign: 'text-decoration:underline solid #22a058 1px',
  cleared: 'text-decoration:underline double #3d74f0 1px',
  unknown: 'text-decoration:underline dashed #7f8898 1px;background-color:#7f889826',
};

/**
 * The styles for a document with a huge list. When a list contains an underlined highlight, Chromium walks the whole
 * list at every change of the page. That becomes noticeable at a few thousand rows. So these styles have no underlines,
 * and threats stand out by a solid background and their own text colour.
 */
const FILLS: Record<Tone, string> = {
  found: 'background-color:#6f8fd029',
  malicious: 'background-color:#c5221f;color:#fff',
  suspicious: 'background-color:#f9c04d;color:#000',
  benign: 'background-color:#22a05838',
  cleared: 'background-color:#3d74f052',
  unknown: 'background-color:#7f889852',
};
const HUGE_LIST = ':nth-child(4000)';
/** A block of text that is about as high as such a list costs the same. Only a long text node is worth measuring for that. */
const HUGE_TEXT = { length: 30_000, heightPx: 60_000 };
const RECHECK_MS = 10_000;

/** SVG text draws no underline for a highlight. */
const SVG_RULES = (['found', 'benign', 'cleared'] as const).map(
  (tone) => `text::highlight(loupe-${tone}){${FILLS[tone]}}`,
);

const isLongText = (node?: Node) => node instanceof Text && node.length > HUGE_TEXT.length;

const cssOf = (styles: typeof STYLES) =>
  `@media screen{${[...TONES.map((tone) => `::highlight(loupe-${tone}){${styles[tone]};text-underline-offset:3px}`), ...SVG_RULES].join('')}}`;

export function createPainter(toneOf: (key: string) => Tone | undefined, signal: AbortSignal) {
  const highlights = new Map(TONES.map((tone) => [tone, new Highlight()]));
  const sheet = new CSSStyleSheet();
  /** The shadow roots that have been given the sheet. */
  const styledRoots = new Set<WeakRef<ShadowRoot>>();
  const collected = new FinalizationRegistry<WeakRef<ShadowRoot>>((root) => styledRoots.delete(root));
  let styles: typeof STYLES | undefined;
  let hugeElement: WeakRef<Element> | undefined;
  let checkedAt = -Infinity;
  let painted: readonly Mark[] = [];
  let [painting, hasChanged] = [0, false];

  /**
   * Chooses between `STYLES` and `FILLS`. Changing the rules restyles every element, so this is called before the
   * browser has styled any new elements.
   */
  function chooseStyles(hasGrownMuch: boolean): void {
    if (hugeElement?.deref()?.isConnected || (!hasGrownMuch && performance.now() - checkedAt < RECHECK_MS)) return;
    checkedAt = performance.now();
    styleFor(document.querySelector(HUGE_LIST));
  }

  function styleFor(huge: Element | null): void {
    hugeElement = huge ? new WeakRef(huge) : undefined;
    const wanted = huge ? FILLS : STYLES;
    if (wanted !== styles) sheet.replaceSync(cssOf((styles = wanted)));
  }

  function checkForHugeText(marks: readonly Mark[]): void {
    const long = marks.find(({ ranges }) => isLongText(ranges[0]?.startContainer));
    const block = long?.ranges[0]?.startContainer.parentElement;
    if (block && Math.max(block.scrollHeight, block.offsetHeight) > HUGE_TEXT.heightPx) styleFor(block);
  }

  /**
   * Registers the style sheet and the highlights again if needed. The page can remove them, even by accident: a
   * component library may assign `adoptedStyleSheets`.
   */
  function register(): void {
    if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    for (const [tone, highlight] of highlights) {
      if (CSS.highlights.get(`loupe-${tone}`) !== highlight) CSS.highlights.set(`loupe-${tone}`, highlight);
    }
  }

  function addSheetToShadowRoots({ ranges }: Mark): void {
    for (const { startContainer } of ranges) {
      const root = startContainer.getRootNode();
      if (!(root instanceof ShadowRoot) || root.adoptedStyleSheets.includes(sheet)) continue;
      root.adoptedStyleSheets.push(sheet);
      const styled = new WeakRef(root);
      styledRoots.add(styled);
      collected.register(root, styled);
    }
  }

  function repaint(mark: Mark, tone: Tone | undefined): void {
    const { ranges, painted: before } = mark;
    if (before === tone) return;
    // An index loop is used because this runs for every range, but not often enough for the engine to optimise it.
    for (let at = 0; at < ranges.length; at++) {
      if (before) highlights.get(before)?.delete(ranges[at]!);
      if (tone) highlights.get(tone)?.add(ranges[at]!);
    }
    // Firefox paints a highlight inside a shadow root only if that root has the style rule.
    if (import.meta.env.FIREFOX && tone) addSheetToShadowRoots(mark);
    mark.painted = tone;
    hasChanged = true;
  }

  function draw(mark: Mark): void {
    mark.lastPainting = painting;
    repaint(mark, toneOfMark(mark, toneOf) ?? (mark.isInternal ? undefined : 'found'));
  }

  const eraseIfUnwanted = (mark: Mark) => mark.lastPainting === painting || repaint(mark, undefined);

  /** Updates only the ranges that differ from what is already painted. Returns whether anything changed. */
  function paint(marks: readonly Mark[]): boolean {
    if (signal.aborted) return false;
    if (styles !== FILLS) checkForHugeText(marks);
    painting++;
    hasChanged = false;
    marks.forEach(draw);
    painted.forEach(eraseIfUnwanted);
    painted = marks;
    if (marks.length) register();
    return hasChanged;
  }

  signal.addEventListener('abort', () => {
    for (const [tone, highlight] of highlights) {
      // The page may have kept a reference to the highlight, and could continue to read its ranges.
      highlight.clear();
      if (CSS.highlights.get(`loupe-${tone}`) === highlight) CSS.highlights.delete(`loupe-${tone}`);
    }
    for (const root of [document, ...[...styledRoots].map((each) => each.deref())]) {
      const at = root?.adoptedStyleSheets.indexOf(sheet) ?? -1;
      if (at >= 0) root?.adoptedStyleSheets.splice(at, 1);
    }
    sheet.replaceSync('');
  });
  // The sheet is added now, while the document is small. Adding it with the first mark would freeze a long table for
  // seconds.
  chooseStyles(true);
  document.adoptedStyleSheets.push(sheet);
  return { paint, chooseStyles };
}
