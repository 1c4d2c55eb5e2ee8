// Paints marks as CSS Custom Highlights, which leaves the page's DOM as it is.
import type { Verdict } from '@/lib/intel/model';
import type { Mark } from './mark';

type Tone = Verdict | 'found';

/** The text keeps its own colour and the fills are translucent, so one set is legible on light and dark pages. */
const STYLES: Record<Tone, string> = {
  found: 'text-decoration:underline dotted #7585a3 2px',
  malicious: 'text-decoration:underline solid #ef3b30 2px;background-color:#ef3b3038',
  suspicious: 'text-decoration:underline wavy #cc8400 1px;background-color:#ffb3002e',
  benign: 'text-decoration:underline solid #22a058 1px',
  unknown: 'text-decoration:underline dashed #7f8898 1px;background-color:#7f889826',
};

const TONES = Object.keys(STYLES) as Tone[];
const rule = (tone: Tone) => `::highlight(loupe-${tone}){${STYLES[tone]};text-underline-offset:3px}`;

/** Also clears up after the script that ran here before the extension was updated. */
export function removeHighlights(): void {
  for (const tone of TONES) CSS.highlights.delete(`loupe-${tone}`);
  const isOurs = ({ cssRules }: CSSStyleSheet) =>
    cssRules.length === 1 && cssRules[0]?.cssText.includes('::highlight(loupe-found)');
  const sheets = Array.from(document.adoptedStyleSheets);
  if (sheets.some(isOurs)) document.adoptedStyleSheets = sheets.filter((sheet) => !isOurs(sheet));
}

export function createPainter(toneOf: (key: string) => Verdict | undefined, signal: AbortSignal) {
  const highlights = new Map(TONES.map((tone) => [tone, new Highlight()]));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@media screen{${TONES.map(rule).join('')}}`);
  let painted = new Map<Mark, Tone>();

  /** The page can take these away, by accident too: a component library may assign `adoptedStyleSheets`. */
  function register(): void {
    if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    for (const [tone, highlight] of highlights) {
      if (CSS.highlights.get(`loupe-${tone}`) !== highlight) CSS.highlights.set(`loupe-${tone}`, highlight);
    }
  }

  /** Touches only the ranges that differ from what is painted, and says whether any did. */
  function paint(marks: readonly Mark[]): boolean {
    const wanted = new Map(marks.map((mark): [Mark, Tone] => [mark, (mark.key && toneOf(mark.key)) || 'found']));
    let hasChanged = false;
    for (const [mark, tone] of painted) {
      if (wanted.get(mark) === tone) continue;
      for (const range of mark.ranges) highlights.get(tone)?.delete(range);
      hasChanged = true;
    }
    for (const [mark, tone] of wanted) {
      if (painted.get(mark) === tone) continue;
      for (const range of mark.ranges) highlights.get(tone)?.add(range);
      hasChanged = true;
    }
    painted = wanted;
    if (marks.length) register();
    return hasChanged;
  }

  signal.addEventListener('abort', () => {
    for (const [tone, highlight] of highlights) {
      if (CSS.highlights.get(`loupe-${tone}`) === highlight) CSS.highlights.delete(`loupe-${tone}`);
    }
    const at = document.adoptedStyleSheets.indexOf(sheet);
    if (at >= 0) document.adoptedStyleSheets.splice(at, 1);
  });
  return paint;
}
