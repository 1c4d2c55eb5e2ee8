// The types and helpers that all query languages share.
import type { TimeSpan } from './range';

export const KIND_LABELS = {
  ip: 'IP addresses',
  domain: 'domains',
  url: 'URLs',
  md5: 'MD5 hashes',
  sha1: 'SHA-1 hashes',
  sha256: 'SHA-256 hashes',
  cve: 'CVE ids',
};

export type HuntKind = keyof typeof KIND_LABELS;

/** Comma-separated names. `scope` is the index, table or log source. */
export type HuntFields = Record<'scope' | HuntKind, string>;

export type Group = { kind: HuntKind; fields: string[]; values: string[] };

/**
 * The scopes and fields have been validated against the language's rules. `name` and `remarks` are safe to put in any
 * comment.
 */
export type Hunt = { name: string; now: number; remarks: string[]; scopes: string[]; span: TimeSpan; groups: Group[] };

/** `hint` tells the user what a name may look like. */
export type NameRule = { form: RegExp; hint: string };

export type Language = {
  name: string;
  defaults: HuntFields;
  scope: NameRule & { noun: string };
  field: NameRule;
  write: (hunt: Hunt) => string;
};

const ESCAPES: Record<string, string> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Writes a string literal for KQL and ES|QL. */
export const quoted = (text: string): string =>
  `"${text.replace(/["\\\t\n\r]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`)}"`;

/** Writes one item per line. The caller adds the brackets around them. */
export const formatList = (items: readonly string[], indent: string): string =>
  `\n${indent}  ${items.join(`,\n${indent}  `)}\n${indent}`;

export const headingOf = ({ kind, values }: Group): string => `${KIND_LABELS[kind]}: ${values.length}`;
