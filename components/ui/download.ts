/** Long enough for the browser to have begun reading it. */
const KEPT_MS = 60_000;

export function download(name: string, ending: string, type: string, content: string | Blob): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  const stem =
    name
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 80) || 'ioc-loupe';
  Object.assign(document.createElement('a'), { href, download: `${stem}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
