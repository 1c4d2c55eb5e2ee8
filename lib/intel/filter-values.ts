// How several values of a report filter are typed into one field.
import type { ListFilter } from './threat-reports';

/** Names of companies and products often hold a comma, as “Example, Inc.” does. */
const mayHoldCommas = (filter: ListFilter) => filter === 'org' || filter === 'product';

/** A comma separates, unless it begins the end of a name such as “Korea, Republic of”. */
const COMMA = /,(?![^,]*\bof(?: the)?\s*(?:,|$))/i;

/** Semicolons always separate values. Commas do only in a field with no semicolon, and never in a company's name. */
export const splitValues = (filter: ListFilter, typed: string): string[] =>
  typed
    .split(mayHoldCommas(filter) || typed.includes(';') ? ';' : COMMA)
    .map((value) => value.trim())
    .filter(Boolean);

/** The text that `splitValues` reads as these values. */
export function joinValues(filter: ListFilter, values: readonly string[]): string {
  const text = values.join('; ');
  return splitValues(filter, text).length > values.length ? `${text};` : text;
}
