// Decodes the host names of proxies and caches that include the name of the site that they serve. Only suffixes that
// one known operator controls are listed. Any other name, such as `own-domain.com.evil.net`, is a look-alike that the
// user must be able to look up.
import { toASCII, toUnicode } from 'punycode/';

/**
 * A host that is encoded in a proxy's name. If `hasLostDashes` is true, each dot in it may originally have been a dash.
 */
export type ProxiedHost = { host: string; hasLostDashes?: boolean };

const asWritten = (prefix: string): ProxiedHost[] => [{ host: prefix }];

/** `my--site-com` stands for `my-site.com`. */
const decodeDashes = (label: string) => label.replace(/--?/g, (dashes) => (dashes === '-' ? '.' : '-'));

/**
 * Decodes a Google Translate label, which may start with a hash. `1-` is padding, and `0-` stands for the `xn--` of an
 * international name.
 */
function fromTranslate(prefix: string): ProxiedHost[] {
  const label = prefix.replace(/^[a-z2-7]{26}(?:-[a-z\d]{15})?--?/, '');
  const unpadded = label.replace(/^1-/, '');
  return [label, unpadded, unpadded.replace(/^0-/, 'xn----')].map((each) => ({ host: decodeDashes(each) }));
}

/** An AMP cache encodes an international name as one label, and wraps some labels in `0-` and `-0`. */
function fromAmp(prefix: string): ProxiedHost[] {
  try {
    return [{ host: toASCII(decodeDashes(toUnicode(prefix).replace(/^0-(.+)-0$/, '$1'))) }];
  } catch {
    // The label is not valid punycode, so no cache made it.
    return [];
  }
}

/**
 * A university library's proxy keeps the dots over HTTP. Over HTTPS it turns dots into dashes, and does not escape the
 * original dashes.
 */
const fromLibrary = (prefix: string): ProxiedHost[] =>
  prefix.includes('.') ? asWritten(prefix) : [{ host: prefix.replaceAll('-', '.'), hasLostDashes: true }];

const PROXIES: [suffix: RegExp, read: (prefix: string) => ProxiedHost[]][] = [
  // Microsoft Defender for Cloud Apps. Its older names have a region.
  [/\.(?:admin-)?(?:(?:rs-)?mcas(?:-df)?\.ms|mcas-gov(?:-df)?\.(?:ms|us))$/, asWritten],
  [/\.(?:admin-)?[a-z]{2}\d?\.cas\.ms$/, asWritten],
  [/\.cas\.ms$/, asWritten],
  // Netskope's reverse proxy.
  [/\.rproxy\.goskope\.com$/, asWritten],
  // The names that Cloudflare and Akamai give to a site that they serve.
  [/\.(?:cdn\.cloudflare|edgekey|edgesuite)\.net$/, asWritten],
  [/\.translate\.goog$/, fromTranslate],
  // The AMP caches of Google and Bing, and Yandex's Turbo pages.
  [/\.(?:cdn\.ampproject\.org|(?:www\.)?bing-amp\.com|turbopages\.org)$/, fromAmp],
  // Hosted EZproxy, and OpenAthens.
  [/\.[^.]+\.(?:idm\.oclc\.org|proxy\.openathens\.net)$/, fromLibrary],
  // A university's own EZproxy. Only academic bodies can register under these suffixes.
  [/\.(?:ez|lib)?proxy\d*\.(?:[^.]+\.){1,3}(?:edu|(?:ac|edu)\.[a-z]{2})$/, fromLibrary],
];

/** Returns the hosts that a known proxy's name may stand for. Returns an empty list for any other name. */
export function proxiedHosts(host: string): ProxiedHost[] {
  for (const [suffix, read] of PROXIES) {
    const at = host.search(suffix);
    if (at > 0) return read(host.slice(0, at));
  }
  return [];
}
