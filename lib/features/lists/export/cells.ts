// Escapes CSV cells, so that a spreadsheet does not run them as formulas or change their values.

// When Excel splits on semicolons, it ignores the quotes around our cells. A new cell can then start inside one of
// ours, after any of these characters.
const BREAK = '[;\\t\\r\\n]';
const SIGN = '[=+\\-@＝＋－＠﹦﹢﹣﹫−]';
// The padding before the sign excludes the breaks, which get their own match. That way a long run is scanned only once.
const FORMULA = `(?:(?!${BREAK})[\\s"\\p{Cf}])*${SIGN}`;
const STARTS_FORMULA = new RegExp(`^[\\s"\\p{Cf}]*${SIGN}`, 'u');
const INNER_FORMULA = new RegExp(`${BREAK}(?=${FORMULA})`, 'gu');

// Excel moves everything after 32,767 characters into a new cell, which could start with a formula.
const MAX_CELL_LENGTH = 32_000;

const escapeFormulaStart = (text: string): string => (STARTS_FORMULA.test(text) ? `'${text}` : text);

export function textCell(text: string): string {
  const cell = escapeFormulaStart(text.replace(INNER_FORMULA, "$&'"));
  return cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH).toWellFormed()}…` : cell;
}

/**
 * An indicator must have the same value when the file is imported again, so it is escaped only with characters that the
 * finder ignores.
 */
export function indicatorCell(written: string): string {
  // Excel would read such a hash as a number and round it to 15 digits. Quotes do not prevent that, and `="…"` is a
  // formula.
  if (/^\d+(?:e\d+)?$/i.test(written)) return `[${written}]`;
  // An apostrophe would become part of a URL, but a word joiner (U+2060) does not.
  return escapeFormulaStart(written.replace(INNER_FORMULA, '$&\u2060'));
}
