import { protectMarks } from './refang';

/** The canonical form of a refanged http, https or ftp URL. */
export function urlValue(url: string): string | undefined {
  let href: string;
  try {
    href = new URL(url.replace(/&(?:amp;)+/g, '&')).href;
  } catch {
    return undefined;
  }
  return /^(?:https?|ftp):/.test(href) ? protectMarks(href) : undefined;
}
