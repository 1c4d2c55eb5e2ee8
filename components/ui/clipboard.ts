/** With `html`, a program that takes rich text gets that, and any other the plain text. */
export type Copied = { text: string; html?: string };

/** Pages on plain HTTP, and most frames, have no clipboard API. */
function copyByCommand({ text, html }: Copied): boolean {
  const fill = (event: ClipboardEvent) => {
    event.stopImmediatePropagation();
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
    if (html) event.clipboardData?.setData('text/html', html);
  };
  addEventListener('copy', fill, true);
  const isCopied = document.execCommand('copy');
  removeEventListener('copy', fill, true);
  return isCopied;
}

const blob = (content: string, type: string) => ({ [type]: new Blob([content], { type }) });

export async function copy(copied: Copied): Promise<boolean> {
  const { text, html } = copied;
  try {
    if (html)
      await navigator.clipboard.write([new ClipboardItem({ ...blob(text, 'text/plain'), ...blob(html, 'text/html') })]);
    else await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(copied);
  }
}
