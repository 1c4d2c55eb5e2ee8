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

/**
 * A domain also matches its subdomains. A domain or an address also matches the host of a URL in one of `urlFields`.
 * A URL's value has no scheme and no fragment.
 */
export type Group = { kind: HuntKind; fields: string[]; urlFields: string[]; values: string[] };

/**
 * The scopes and fields have been validated against the language's rules. `name` and `remarks` are safe to put in any
 * comment.
 */
export type Hunt = { name: string; now: number; remarks: string[]; scopes: string[]; span: TimeSpan; groups: Group[] };

/** `hint` tells the user what a name may look like. */
export type NameRule = { form: RegExp; hint: string };

export type Language = {
  name: string;
  fileEnding: string;
  defaults: HuntFields;
  scope: NameRule & { noun: string };
  field: NameRule;
  /** A query fails if it names a field that no index has. */
  needsKnownFields?: boolean;
  write: (hunt: Hunt) => string;
  /** How much of the tool's limit the query takes. Above 1, the hunt is split. */
  load: (hunt: Hunt, query: string) => number;
};

const ESCAPES: Record<string, string> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Writes a string literal for KQL and ES|QL. */
export const quoted = (text: string): string =>
  `"${text.replace(/["\\\t\n\r]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`)}"`;

/** Writes one item per line. The caller adds the brackets around them. */
export const formatList = (items: readonly string[], indent: string): string =>
  `\n${indent}  ${items.join(`,\n${indent}  `)}\n${indent}`;

export const headingOf = ({ kind, values }: Group): string => `${KIND_LABELS[kind]}: ${values.length}`;

export const valueCount = ({ groups }: Hunt): number => groups.reduce((sum, { values }) => sum + values.length, 0);

export const isHashKind = (kind: HuntKind): boolean => kind === 'md5' || kind === 'sha1' || kind === 'sha256';

/**
 * For each number of labels that the hosts have, a regular expression that captures that many labels from the end of a
 * host. The host can stand alone or in a URL. It is written in the syntax that KQL and ES|QL share.
 */
export const suffixPatterns = (hosts: readonly string[]): string[] =>
  [...new Set(hosts.map((host) => host.split('.').length))]
    .toSorted((a, b) => a - b)
    .map(
      (labels) =>
        `^(?:[a-z]+://)?(?:[^/?#]*[.@])?((?:[^./:?#@]+[.]){${labels - 1}}[^./:?#@]+)[.]?(?::[0-9]+)?(?:[/?#].*)?$`,
    );
