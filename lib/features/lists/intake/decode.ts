// Bytes to text, for the encodings that Excel, Notepad and PowerShell write.
const SAMPLE_BYTES = 4096;

function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte-order mark, UTF-16 shows in the zero half of each ASCII character.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (half: number) => sample.filter((byte, at) => !byte && at % 2 === half).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) <= Math.max(sample.length / 16, Math.min(even, odd) * 4)) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

export function decode(bytes: Uint8Array): string {
  const utf16 = utf16Of(bytes);
  const text = new TextDecoder(utf16).decode(bytes);
  // UTF-8 with a damaged byte is still UTF-8, which its other characters show.
  if (utf16 || !text.includes('\ufffd') || /[\u0080-\ufffc]/.test(text)) return text;
  // Without `stream`, some versions of Node read this as Latin-1, which has no ellipsis and no curly quotes.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}
