import { refang } from './refang';
import { withRealScheme } from './scheme';
import { urlValue } from './url-value';
import { WRAPPER_LABELS, WRAPPERS, type Wrapper } from './wrapper-list';

const MAX_DEPTH = 8;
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
    // A broken percent escape or broken base64: the link was cut short or tampered with.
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
