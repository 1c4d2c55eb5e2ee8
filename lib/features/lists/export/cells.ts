// Keeps a spreadsheet from running or rewriting what a CSV holds.

// Where Excel splits on semicolons, it sees no quotes around our cells, so a cell can start inside one of them.
const BREAK = '[;\\t\\r\\n]';
const SIGN = '[=+\\-@＝＋－＠﹦﹢﹣﹫−]';
// The padding leaves out the breaks, which have a match of their own, so a long run is read once.
const FORMULA = `(?:(?!${BREAK})[\\s"\\p{Cf}])*${SIGN}`;
const STARTS_FORMULA = new RegExp(`^[\\s"\\p{Cf}]*${SIGN}`, 'u');
const INNER_FORMULA = new RegExp(`${BREAK}(?=${FORMULA})`, 'gu');

// Excel spills what is past 32,767 characters into a new cell, which could start with anything.
const MAX_CELL_LENGTH = 32_000;

const escapeFormulaStart = (text: string): string => (STARTS_FORMULA.test(text) ? `'${text}` : text);

export function textCell(text: string): string {
  const cell = escapeFormulaStart(text.replace(INNER_FORMULA, "$&'"));
  return cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH).toWellFormed()}…` : cell;
}

/** An indicator has to read back as itself, so it is guarded only with what the finder drops. */
export function indicatorCell(written: string): string {
  // Excel would round such a hash to 15 digits. Quotes do not stop that, and `="…"` is a formula.
  if (/^\d+(?:e\d+)?$/i.test(written)) return `[${written}]`;
  // An apostrophe would become part of a URL. A word joiner does not.
  return escapeFormulaStart(written.replace(INNER_FORMULA, '$&\u2060'));
}
