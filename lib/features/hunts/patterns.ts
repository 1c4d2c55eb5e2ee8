// What a value can look like in a log, for the languages that match with wildcards.
import { isHashKind, type Group } from './language';

/** `text` is literal. Any text can stand before or after it where that is set. */
export type Pattern = { text: string; before?: boolean; after?: boolean };

/** A host, its subdomains, and both with the final dot that DNS logs write. */
const hostPatterns = (host: string): Pattern[] =>
  [host, `${host}.`].flatMap((text) => [{ text }, { text: `.${text}`, before: true }]);

/** A host or its subdomains, with or without a scheme, a port and a path. */
export const hostInUrlPatterns = (host: string): Pattern[] =>
  ['', '.', '//'].flatMap((start) =>
    ['', '/', ':'].map((end) => ({ text: start + host + end, before: start !== '', after: end !== '' })),
  );

/** Proxies log a URL with or without its scheme, and the root with or without its slash. */
export function spellingsOf(url: string): string[] {
  const bare = url.indexOf('/') === url.length - 1 ? [url, url.slice(0, -1)] : [url];
  return ['', 'http://', 'https://', 'ftp://'].flatMap((scheme) => bare.map((each) => scheme + each));
}

/** Mail logs keep a URL's fragment. */
const urlPatterns = (url: string): Pattern[] => [
  ...spellingsOf(url).map((text) => ({ text })),
  ...['http', 'https'].map((scheme) => ({ text: `${scheme}://${url}#`, after: true })),
];

/** The patterns for a value in one of its group's own fields. A hash can be one of several, as in Sysmon's `Hashes`. */
export function patternsOf({ kind }: Pick<Group, 'kind'>, value: string): Pattern[] {
  if (kind === 'domain') return hostPatterns(value);
  if (kind === 'url') return urlPatterns(value);
  return [{ text: value, before: isHashKind(kind), after: isHashKind(kind) }];
}
