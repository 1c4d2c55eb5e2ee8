// Lenient readers for the properties of a STIX object. A property with the wrong shape is treated as missing.
export type StixObject = Record<string, unknown>;

const MAX_ID_LENGTH = 120;
export const MAX_NAME_LENGTH = 120;

export const isRecord = (value: unknown): value is StixObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

/** A shortened text is copied into a new string, because a slice would keep the whole original in memory. */
export function textOf(value: unknown, maxLength: number): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (value.length <= maxLength) return value.trim() || undefined;
  return [...value.slice(0, maxLength - 1).toWellFormed(), '…'].join('').trim();
}

/** Returns the first `maxCount` distinct texts in these properties. Each property is a list or a single text. */
export function textsOf(properties: unknown[], maxCount: number, maxLength: number): string[] {
  const texts: string[] = [];
  for (const property of properties) {
    for (const value of listOf(property)) {
      const text = textOf(value, maxLength);
      if (text && !texts.includes(text) && texts.push(text) === maxCount) return texts;
    }
  }
  return texts;
}

export const idOf = (value: unknown): string | undefined => textOf(value, MAX_ID_LENGTH);

export function timeOf(value: unknown): number | undefined {
  if (typeof value !== 'string' || value.length > 40 || !/^\d{4}-\d\d-\d\d/.test(value)) return undefined;
  // STIX times are in UTC, but Date.parse reads a time without a zone as local time.
  const time = Date.parse(/^.{10}[T ][\d:.]+$/.test(value) ? `${value}Z` : value);
  return Number.isNaN(time) ? undefined : time;
}

export const dateOf = (object: StixObject): number | undefined =>
  timeOf(object.modified) ?? timeOf(object.created) ?? timeOf(object.valid_from);

export const isRevoked = ({ revoked }: StixObject): boolean => revoked === true || revoked === 'true';
