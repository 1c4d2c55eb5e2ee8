// Keeps a spreadsheet from running or rewriting what a CSV holds.

// Where Excel splits on semicolons, it sees no quotes around our cells, so a cell can start inside one of them.
const BREAK = '[;\\t\\r\\n]';
const SIGN = '[=+\\-@＝＋－＠﹦﹢﹣﹫−]';
// The padding leaves out the breaks, which have a match of their own, so a long run is read once.
const FORMULA = `(?:(?!${BREAK})[\\s"\\p{Cf}])*${SIGN}`;
const STARTS_FORMULA = new RegExp(`^[\\s"\\p{Cf}]*${SIGN}`, 'u');
const INNER_FORMULA = new RegExp(`${BREAK}(?=${FORMULA})`, 'gu');

// Excel spills what is past 32,767 characters into a new cell, which could start with anything.
const LONGEST_CELL = 32_000;

const guardStart = (text: string): string => (STARTS_FORMULA.test(text) ? `'${text}` : text);

export function textCell(text: string): string {
  const cell = guardStart(text.replace(INNER_FORMULA, "$&'"));
  return cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL).toWellFormed()}…` : cell;
}

/** An indicator has to read back as itself, so it is guarded only with what the finder drops. */
export function indicatorCell(written: string): string {
  // Excel would round such a hash to 15 digits. Quotes do not stop that, and `="…"` is a formula.
  if (/^\d+(?:e\d+)?$/i.test(written)) return `[${written}]`;
  // An apostrophe would become part of a URL. A word joiner does not.
  return guardStart(written.replace(INNER_FORMULA, '$&\u2060'));
}
