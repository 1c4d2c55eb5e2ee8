// Four dotted numbers are an IP address, unless the text around them shows that they are a version, a section number or
// an OID.
import { HYPHEN, SLASH, codeAt, isLetter, matchesAt } from './characters';

const PORT = /:\d/y;
const BAR = 0x7c;
// A word that announces a version: `version 4.2.1.3`, `"FileVersion": "1.0.0.1"`, `AssemblyVersion("1.0.0.0")`.
const AFTER_CUE =
  /(?<=(?:version\w{0,7}(?: is| of| to|:)?|(?<![a-z])(?:ver|v|rev|revision|build|release|firmware|oid|section|clause|chapter))\.?(?:\\?["']|\*\*?|&quot;)?[ \t]{0,8}(?:[:=(>]|&gt;|\\u003e)?[ \t]{0,8}(?:\\?["'`]|\*\*?|&quot;){0,2})/iy;
// The other end of a range: `versions 2.4.0.1 through 2.4.9.3`.
const AFTER_VERSION = /(?<=versions? [\d.]{3,15}(?: through| and| or| -) )/iy;
// A quick first test for the two patterns above, at the last letter before the number.
const END_OF_CUE = /(?<=[defnorstv]|gh|ion\w{1,7})/iy;
// A user agent's product token: `Chrome/120.0.0.0`. A folder (`/Logs/`) or Squid's `DIRECT/` is not a product.
const AFTER_PRODUCT = /(?<=(?<![\w/.\\])[A-Z][A-Za-z]{0,30}[a-z]\/)/y;
// These also come before addresses, so they count only before numbers shaped like a release.
const AFTER_WEAK_CUE =
  /(?<=[A-Za-z][-/_]|\w[=<>~]=|\b(?:[Uu]p(?:grad|dat)\w{1,3} (?:to|from)|prior to|before|(?:fix|patch)ed in|[Cc]ontrol|Table|Figure) )/y;
const RELEASE_SHAPED = /(?!([189])\.\1\.\1\.\1|8\.8\.)[1-9]\.\d\d?\.|(?!10\.|127\.)[1-9]\d{0,2}\.0\.0\./y;
// The fourth field of a CEF or LEEF header is the product's version.
const IN_EVENT_HEADER = /(?<=(?:CEF|LEEF): ?[\d.]{1,3}(?:\|[^|]{0,60}){2}\|)/y;
// `1.2.3.4-beta`, `2.4.1.0-1ubuntu2`
const BEFORE_QUALIFIER = /-(?:alpha|beta|rc|dev|snapshot|release|\d{1,3}(?:ubuntu|\.el|\+deb))/iy;

export function isVersion(text: string, start: number, end: number): boolean {
  if (codeAt(text, end) === HYPHEN && matchesAt(BEFORE_QUALIFIER, text, end)) return true;
  if (codeAt(text, end) === BAR && matchesAt(IN_EVENT_HEADER, text, start)) return true;
  // Every cue has a letter shortly before the number. Columns of numbers have none, so the patterns can be skipped
  // there.
  let at = start - 1;
  while (at > start - 8 && !isLetter(codeAt(text, at))) at--;
  if (at === start - 8 && codeAt(text, start - 2) !== 0x20) return false;

  const mayFollowCue = at === start - 8 || matchesAt(END_OF_CUE, text, at + 1);
  if (mayFollowCue && (matchesAt(AFTER_CUE, text, start) || matchesAt(AFTER_VERSION, text, start))) return true;
  if (codeAt(text, start - 1) === SLASH && matchesAt(AFTER_PRODUCT, text, start)) return !matchesAt(PORT, text, end);
  return matchesAt(RELEASE_SHAPED, text, start) && matchesAt(AFTER_WEAK_CUE, text, start);
}
