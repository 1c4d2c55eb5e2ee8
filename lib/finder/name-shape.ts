// Classifies a dotted name by its shape alone, as a host, a file or code.
import { isDigit } from './characters';
import type { HostLikelihood } from './name-evidence';
import { lazyWordSet, type TldKind } from './tlds';

/** Everyday names for objects in code and for the parents of fields in log schemas. */
const isObjectName = lazyWordSet(
  'account action actor agent alert android app args attr body box browser btn button cache cfg child client cloud cls cmd ' +
    'config conn connection console consumer container context ctx current customer data db dest destination device df ' +
    'div dns doc document dst el element email entity entry env err error event field file first form frame geo group ' +
    'header host http index indicator info input instance ip item java job last link local location log logger logging main ' +
    'margin match message meta metadata model module msg network node obj object offset option opts order os output ' +
    'package page param parent parser path payload pos position post process product project prop query range record ' +
    'rect ref req request res resource response result root route row rule schema scope screen self server service ' +
    'session setting source span src state status style sys system tag target task tcp this threat tls token udp url ' +
    'user util value var view window',
);

/** First labels that are common in hosts and rare in files and objects. */
const SERVICE_LABEL =
  /^(?:admin|api|c2|cdn|dl|download|files|ftp|gate|login|mail|mx|ns|panel|portal|secure|smtp|static|update|vpn)\d*\..+\./;
// `com.pl`, `co.in` and `my.id` are registries. The others are services that give a subdomain to anyone.
const UNDER_REGISTRY =
  /\.(?:(?:com?|net|org|gov|edu|ac|go|or|biz)\.\w\w|(?:my|web)\.id|(?:vercel|netlify|web|run|railway|ngrok-free)\.app)$/;
// Java packages and bundle ids are domains backwards: `com.example.app`.
const PACKAGE = /^(?:com|org|net|io|javax?|android|system|this|self)\./;
const NAMESPACE = /^(?:javax?|android|system)\.net$/;
// `Trojan.Win32.Agent.de` has two capitalised parts, and `myBox.top` is in camel case.
const CAPITALISED_PARTS = /^[A-Z].*\.[A-Z].*\./;
const CAMEL_CASE = /(?:^|\.)[a-z]+[A-Z]/;

// Also matches an object name in the plural or with a digit at the end.
export const isObject = (label: string): boolean =>
  isObjectName(label) ||
  ((label.endsWith('s') || isDigit(label.charCodeAt(label.length - 1))) && isObjectName(label.slice(0, -1)));

/**
 * Whether the name starts and ends with programming words, like `user.name`. Only a key for hosts, such as `domain=`,
 * overrides this.
 */
export const isMemberAccess = (written: string, kind: TldKind): boolean =>
  kind === 'field' && isObject(written.slice(0, written.indexOf('.')).toLowerCase());

/**
 * DNS ignores case, so people write a host all in one case. Type names, sentences and malware detection names use mixed
 * case.
 */
function classifyCase(written: string, kind: TldKind): HostLikelihood | undefined {
  // `System.Net`, `Json.NET` and `ASP.NET` are namespaces and products.
  if (kind === 'classic')
    return /^[A-Z].*\.Net$|^(?:[^.]{1,3}|[^.]*[^.A-Z\d-][^.]*)\.NET$/.test(written) ? 'no' : undefined;
  if (written === written.toUpperCase()) return undefined;
  if (/\p{Lu}[^.]*$/u.test(written)) return 'no';
  return CAPITALISED_PARTS.test(written) || (kind !== 'country' && CAMEL_CASE.test(written)) ? 'unlikely' : undefined;
}

/** Classifies the registered label, which is the one directly before the TLD. Most names have only this label. */
function classifyLabel(label: string, kind: TldKind): HostLikelihood {
  // A registered name cannot contain an underscore.
  if (kind === 'file' || label.includes('_')) return 'unlikely';
  if (kind === 'shared') return 'possible';
  // An identifier cannot contain a hyphen.
  if (label.includes('-')) return 'host';
  // `i.top` is code, and `3.de` is a numbered heading with a missing space.
  const isTooShort = label.length < 3 && (isDigit(label.charCodeAt(0)) || (kind === 'word' && label.length === 1));
  return kind === 'field' || isTooShort || isObject(label) ? 'possible' : 'host';
}

/** `name` is `written` in lower case. */
export function classifyShape(written: string, name: string, kind: TldKind): HostLikelihood {
  const byCase = name === written ? undefined : classifyCase(written, kind);
  if (byCase) return byCase;
  if (kind === 'classic') return name.length < 12 && NAMESPACE.test(name) ? 'possible' : 'host';
  if (kind === 'script' || name.startsWith('xn--')) return 'host';
  // A systemd unit (`multi-user.target`) and a header's field name can also contain hyphens.
  if (kind === 'field' && /\.(?:target|name)$/.test(name)) return 'possible';
  const dot = name.indexOf('.');
  if (!name.includes('.', dot + 1)) return classifyLabel(name.slice(0, dot), kind);

  if (UNDER_REGISTRY.test(name)) return 'host';
  if (kind === 'file' || PACKAGE.test(name)) return 'unlikely';
  if (kind !== 'field' && SERVICE_LABEL.test(name)) return 'host';
  // Any word can be a subdomain, so only the registered label distinguishes `app.velk.top` from `app.window.top`.
  const labels = name.split('.');
  const likelihood = classifyLabel(labels.at(-2)!, kind);
  if (likelihood !== 'possible' || kind === 'shared') return likelihood;
  return name.includes('-') || (kind === 'country' && !isObject(labels[0]!)) ? 'host' : likelihood;
}
