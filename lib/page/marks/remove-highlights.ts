const isOurs = ({ cssRules }: CSSStyleSheet) =>
  cssRules.length === 1 && cssRules[0]?.cssText.includes('::highlight(loupe-found)');

/** Removes the highlights and the styles that a script has left which ran before the extension was updated. */
export function removeHighlights(): void {
  for (const [name, highlight] of CSS.highlights) {
    if (!name.startsWith('loupe-')) continue;
    highlight.clear();
    CSS.highlights.delete(name);
  }
  const sheets = Array.from(document.adoptedStyleSheets);
  if (sheets.some(isOurs)) document.adoptedStyleSheets = sheets.filter((sheet) => !isOurs(sheet));
}
