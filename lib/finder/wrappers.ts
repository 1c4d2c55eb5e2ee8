import { proofpointTarget } from './proofpoint';
import { refang } from './refang';
import { withRealScheme } from './scheme';
import { urlValue } from './url-value';

/**
 * A link-rewriting service. If it has no `target`, it keeps the destination on its own servers or in a form that we do
 * not decode.
 */
type Wrapper = { name: string; host: RegExp; path?: RegExp; target?: (url: URL) => string | undefined };

const MAX_DEPTH = 8;

/** Avoids `searchParams`, which would turn a `+` in the target into a space and hide damaged escapes. */
function parameter(url: URL, name: string): string | undefined {
  const pairs = url.search.slice(1).split('&');
  const values = pairs.filter((pair) => pair.startsWith(`${name}=`)).map((pair) => pair.slice(name.length + 1));
  // If there are two targets, we cannot know which one the service follows.
  return values.length === 1 ? decodeURIComponent(values[0]!) : undefined;
}

const WRAPPERS: Wrapper[] = [
  {
    name: 'Safe Links',
    host: /(?:^|\.)safelinks\.protection\.(?:outlook\.com|office365\.us|partner\.outlook\.cn)$/,
    target: (url) => parameter(url, 'url'),
  },
  {
    name: 'Safe Links',
    host: /^statics\.teams\.cdn\.office\.net$/,
    path: /^\/evergreen-assets\/safelinks\//,
    target: (url) => parameter(url, 'url'),
  },
  {
    name: 'Proofpoint',
    host: /^urldefense\.(?:proofpoint\.com|com|us)$/,
    path: /^\/v\d/,
    target: (url) => proofpointTarget(url, parameter(url, 'u')),
  },
  {
    name: 'Google',
    // The suffixes are listed because anyone may own `google` under another suffix. Such a host could hide behind a
    // harmless target.
    host: /^(?:www\.)?google\.(?:com|a[et]|b[eg]|c[ahlz]|d[ek]|e[es]|f[ir]|gr|h[ru]|i[et]|l[tuv]|n[lo]|p[lt]|r[osu]|s[eik]|co\.(?:i[dln]|jp|k[er]|nz|th|uk|za)|com\.(?:a[ru]|br|co|eg|hk|m[xy]|ng|p[ehk]|s[ag]|t[rw]|ua|vn))$/,
    path: /^\/url$/,
    target: (url) => parameter(url, 'q') || parameter(url, 'url'),
  },
  { name: 'Barracuda', host: /^linkprotect\.cudasvc\.com$/, path: /^\/url$/, target: (url) => parameter(url, 'a') },
  { name: 'Mimecast', host: /^protect(?:-\w+)?\.mimecast\.com$|\.mimecastprotect\.com$/, path: /^\/./ },
  { name: 'Cisco', host: /^secure-web\.cisco\.com$/, path: /^\/./ },
  { name: 'Sophos', host: /\.protection\.sophos\.com$/ },
  { name: 'Symantec', host: /^clicktime\.symantec\.com$/, path: /^\/./ },
  { name: 'Trend Micro', host: /\.trendmicro\.com$/, path: /^\/wis\/clicktime\// },
];

/** The start of one label from each host above. It lets ordinary URLs be rejected without parsing them. */
export const WRAPPER_LABELS = 'safelinks|statics|urldefense|google|cudasvc|mimecast|cisco|sophos|symantec|trendmicro';
const MAY_WRAP = new RegExp(WRAPPER_LABELS);

function match(href: string): { wrapper: Wrapper; url: URL } | undefined {
  if (!MAY_WRAP.test(href)) return undefined;
  const url = new URL(href);
  const hostname = url.hostname.replace(/\.$/, '');
  const wrapper = WRAPPERS.find(({ host, path }) => host.test(hostname) && (!path || path.test(url.pathname)));
  return wrapper && { wrapper, url };
}

function targetOf(wrapper: Wrapper, url: URL): string | undefined {
  try {
    const target = wrapper.target?.(url);
    if (!target) return undefined;
    const { text } = refang(target.trim());
    // Mail gateways also wrap links that were written without a scheme.
    return urlValue(withRealScheme(text) ?? (/^[\w-]+(?:\.[\w-]+)+(?:[/?]|$)/.test(text) ? `http://${text}` : text));
  } catch {
    // A broken percent escape: the link was cut short or tampered with.
    return undefined;
  }
}

/** The name of the service that wraps a canonical URL. */
export const wrapperName = (href: string): string | undefined => match(href)?.wrapper.name;

/** Returns the innermost target of a canonical URL. A wrapper that cannot be decoded is returned unchanged. */
export function unwrap(href: string): string {
  let current = href;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const wrapped = match(current);
    const target = wrapped && targetOf(wrapped.wrapper, wrapped.url);
    if (!target) return current;
    current = target;
  }
  // The nesting is too deep. Return the outermost URL, so that reading the value again gives the same result.
  return href;
}
