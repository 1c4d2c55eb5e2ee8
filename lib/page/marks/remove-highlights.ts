import type { Tone } from './mark';

export const TONES: readonly Tone[] = ['found', 'malicious', 'suspicious', 'benign', 'cleared', 'unknown'];

const isOurs = ({ cssRules }: CSSStyleSheet) =>
  cssRules.length === 1 && cssRules[0]?.cssText.includes('::highlight(loupe-found)');

/** Removes the highlights and the styles that a script has left which ran before the extension was updated. */
export function removeHighlights(): void {
  // In Firefox a content script cannot iterate over `CSS.highlights`.
  for (const tone of TONES) {
    CSS.highlights.get(`loupe-${tone}`)?.clear();
    CSS.highlights.delete(`loupe-${tone}`);
  }
  const sheets = Array.from(document.adoptedStyleSheets);
  if (sheets.some(isOurs)) document.adoptedStyleSheets = sheets.filter((sheet) => !isOurs(sheet));
}
