// Splits and joins the values of a report filter, which the user types into one field.
import type { ListFilter } from './threat-reports';

/** Names of companies and products often contain a comma, as in “Example, Inc.”. */
const mayHoldCommas = (filter: ListFilter) => filter === 'org' || filter === 'product';

/** Matches a comma that separates values. A comma inside a name such as “Korea, Republic of” does not match. */
const COMMA = /,(?![^,]*\bof(?: the)?\s*(?:,|$))/i;

/**
 * Semicolons always separate values. Commas separate them only if the field has no semicolon, and never in company or
 * product names.
 */
export const splitValues = (filter: ListFilter, typed: string): string[] =>
  typed
    .split(mayHoldCommas(filter) || typed.includes(';') ? ';' : COMMA)
    .map((value) => value.trim())
    .filter(Boolean);

/** Returns text that `splitValues` splits into these same values. */
export function joinValues(filter: ListFilter, values: readonly string[]): string {
  const text = values.join('; ');
  return splitValues(filter, text).length > values.length ? `${text};` : text;
}
