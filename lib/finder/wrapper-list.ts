// The mail gateways and redirectors that wrap a link, and where each keeps its target.
import { proofpointTarget } from './proofpoint';

/**
 * A link-rewriting service. If it has no `target`, it keeps the destination on its own servers or in a form that we do
 * not decode.
 */
export type Wrapper = { name: string; host: RegExp; path?: RegExp; target?: (url: URL) => string | undefined };

/** Avoids `searchParams`, which would turn a `+` in the target into a space and hide damaged escapes. */
function parameter(url: URL, name: string): string | undefined {
  const pairs = url.search.slice(1).split('&');
  const values = pairs.filter((pair) => pair.startsWith(`${name}=`)).map((pair) => pair.slice(name.length + 1));
  // If there are two targets, we cannot know which one the service follows.
  return values.length === 1 ? decodeURIComponent(values[0]!) : undefined;
}

const fromBase64 = (encoded = ''): string =>
  decodeURIComponent(
    atob(encoded.replaceAll('-', '+').replaceAll('_', '/')).replace(
      /[%\x80-\xff]/g,
      (byte) => `%${byte.charCodeAt(0).toString(16)}`,
    ),
  );

/** The query and fragment of a URL, without the parameters that the service added. */
function restWithout(url: URL, added: RegExp): string {
  const pairs = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !added.test(pair));
  return (pairs.length ? `?${pairs.join('&')}` : '') + url.hash;
}

/** AMP puts the target after the first folder of the path, behind `s/` if it is https. */
function ampTarget(url: URL): string {
  const [, secure, rest] = /^\/\w+\/(?:\w\/(?=s\/))?(s\/)?(.*)/.exec(url.pathname)!;
  const target = rest!.includes('/') ? rest : decodeURIComponent(rest!);
  return `${secure ? 'https' : 'http'}://${target}${restWithout(url, /^(?:amp_\w+|usqp)=/)}`;
}

/** Google Translate writes the host as one label, with a hyphen for a dot and two hyphens for a hyphen. */
function translateTarget(url: URL): string | undefined {
  // Long and international names are written in other ways.
  if (/_x_tr_(?:enc|hp)=/.test(url.search)) return undefined;
  const host = url.hostname.split('.')[0]!.replace(/--?/g, (hyphens) => (hyphens === '-' ? '.' : '-'));
  const scheme = parameter(url, '_x_tr_sch') === 'http' ? 'http' : 'https';
  return `${scheme}://${host}${url.pathname}${restWithout(url, /^_x_tr_/)}`;
}

/** The target is one encoded folder of the path. */
const folder = (index: number) => (url: URL) => decodeURIComponent(url.pathname.split('/')[index] ?? '');

/** Check Point can hide the target by replacing letters, which it marks with asterisks. */
function checkPointTarget({ href }: URL): string | undefined {
  const [, target] = /\/___([^*]+)___\./.exec(href) ?? [];
  return target?.replace(/^(\w+)(?::|%3A)\/\/?/i, '$1://');
}

// The suffixes are listed because anyone may own `google` under another suffix. Such a host could hide behind a harmless
// target.
const GOOGLE =
  /^(?:www\.)?google\.(?:com|a[et]|b[eg]|c[ahlz]|d[ek]|e[es]|f[ir]|gr|h[ru]|i[et]|l[tuv]|n[lo]|p[lt]|r[osu]|s[eik]|co\.(?:i[dln]|jp|k[er]|nz|th|uk|za)|com\.(?:a[ru]|br|co|eg|hk|m[xy]|ng|p[ehk]|s[ag]|t[rw]|ua|vn))$/;

export const WRAPPERS: Wrapper[] = [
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
    host: GOOGLE,
    path: /^\/url$/,
    // A target that starts with `amp/` is a path on Google's own host.
    target: (url) => (parameter(url, 'q') || parameter(url, 'url'))?.replace(/^\/?amp\//, `${url.origin}/amp/`),
  },
  { name: 'Barracuda', host: /^linkprotect\.cudasvc\.com$/, path: /^\/url$/, target: (url) => parameter(url, 'a') },
  { name: 'Mimecast', host: /^protect(?:-\w+)?\.mimecast\.com$|\.mimecastprotect\.com$/, path: /^\/./ },
  { name: 'Cisco', host: /^secure-web\.cisco\.com$/, path: /^\/./, target: folder(2) },
  { name: 'Sophos', host: /\.protection\.sophos\.com$/, target: (url) => fromBase64(parameter(url, 'u')) },
  { name: 'Symantec', host: /^clicktime\.symantec\.com$/, path: /^\/./, target: (url) => parameter(url, 'u') },
  {
    name: 'Trend Micro',
    host: /\.trendmicro\.com$/,
    path: /^\/wis\/clicktime\//,
    target: (url) => parameter(url, 'url'),
  },
  { name: 'EdgePilot', host: /^link\.edgepilot\.com$/, path: /^\/./, target: (url) => parameter(url, 'u') },
  { name: 'FireEye', host: /^protect2\.fireeye\.com$/, path: /^(?:\/v1)?\/url$/, target: (url) => parameter(url, 'u') },
  {
    name: 'Check Point',
    host: /^(?:protect\.checkpoint\.com|url\.avanan\.click)$/,
    path: /^\/v2\//,
    target: checkPointTarget,
  },
  { name: 'Amazon SES', host: /\.awstrack\.me$/, path: /^\/L0\//, target: folder(2) },
  { name: 'Google AMP', host: GOOGLE, path: /^\/amp\/./, target: ampTarget },
  { name: 'AMP cache', host: /(?:^|\.)cdn\.ampproject\.org$/, path: /^\/[civ]\/./, target: ampTarget },
  { name: 'Google Translate', host: /^[^.]+\.translate\.goog$/, target: translateTarget },
  {
    name: 'Bing',
    host: /^(?:www\.)?bing\.com$/,
    path: /^\/ck\/a$/,
    target: (url) => fromBase64(/^a1(.*)/.exec(parameter(url, 'u') ?? '')?.[1]),
  },
  { name: 'Instagram', host: /^l\.instagram\.com$/, target: (url) => parameter(url, 'u') },
  {
    name: 'Facebook',
    host: /^(?:(?:l|lm|m|www)\.)?facebook\.com$/,
    path: /^\/l\.php$/,
    target: (url) => parameter(url, 'u'),
  },
  {
    name: 'YouTube',
    host: /^(?:(?:m|www)\.)?youtube\.com$/,
    path: /^\/redirect$/,
    target: (url) => parameter(url, 'q'),
  },
  {
    name: 'Steam',
    host: /^steamcommunity\.com$/,
    path: /^\/linkfilter\//,
    target: (url) => parameter(url, 'url') || parameter(url, 'u'),
  },
];

/** The start of one label from each host above. It lets ordinary URLs be rejected without parsing them. */
export const WRAPPER_LABELS =
  'safelinks|statics|urldefense|google|cudasvc|mimecast|cisco|sophos|symantec|trendmicro|edgepilot|fireeye|checkpoint|' +
  'avanan|awstrack|ampproject|translate|bing|instagram|facebook|youtube|steamcommunity';
