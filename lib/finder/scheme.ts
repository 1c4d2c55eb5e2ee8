import { matchEnd } from './characters';

/** http, https and ftp, plain or defanged. */
export const SCHEME = /(?:h[tx*]{2}ps?|f[tx]p):\/\//iy;
export const SCHEME_NAME = /(?:h[tx*]{2}ps?|f[tx]p):/iy;

/** Returns the real scheme for a plain or defanged scheme of this length. */
export function schemeOf(length: number): string {
  if (length === 3) return 'ftp://';
  return length === 4 ? 'http://' : 'https://';
}

/** Replaces a defanged scheme at the start of the text. Returns undefined if there is no scheme. */
export function withRealScheme(text: string): string | undefined {
  const end = matchEnd(SCHEME, text, 0);
  return end < 0 ? undefined : schemeOf(end - 3) + text.slice(end);
}
