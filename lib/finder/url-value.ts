import { encodeDefangTokens } from './refang';

/** Patterns for text that the URL parser would not change: lower-case ASCII labels, and a path without dot segments. */
export const SIMPLE_LABEL = '(?!xn--)[a-z\\d-]+\\.';
export const SIMPLE_PATH = '(?:/(?!\\.|%2[Ee])[\\w.%=@-]*){1,40}(?:\\?[\\w.%=/-]+(?:&[\\w.%=/-]+){0,40})?';

const SIMPLE = new RegExp(`^(?:https?|ftp)://(?:${SIMPLE_LABEL}){1,9}[a-z]+(?:${SIMPLE_PATH})?$`);

/** The canonical form of a refanged http, https or ftp URL. */
export function urlValue(url: string): string | undefined {
  if (SIMPLE.test(url)) return url.includes('/', 8) ? url : `${url}/`;
  let href: string;
  try {
    href = new URL(url.replace(/&(?:amp;)+/g, '&')).href;
  } catch {
    return undefined;
  }
  return /^(?:https?|ftp):/.test(href) ? encodeDefangTokens(href) : undefined;
}

/**
 * Whether a host is an IPv4 address with a number missing or masked. A browser would fill `203.0.113` up to
 * `203.0.0.113`. The short forms of the loopback address are in real use.
 */
export const isDamagedAddress = (host: string): boolean =>
  /^(?!127\.|0\.)(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?:25[0-5]|2[0-4]\d|1?\d?\d)){1,2}\.?$|^(?=\d.*\.x)(?:[\dx]{1,3}\.){3}[\dx]{1,3}$/i.test(
    host,
  );
