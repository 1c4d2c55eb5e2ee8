function encodingOf([first, second]: number[]): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/**
 * Decodes a stream of UTF-8, or of UTF-16 with a byte order mark, as PowerShell saves it. Call it without bytes to end
 * the stream.
 */
export function createTextDecoder(): (bytes?: Uint8Array) => string {
  let decoder: TextDecoder | undefined;
  let head: number[] = [];
  return (bytes) => {
    const options = { stream: bytes !== undefined };
    if (decoder) return decoder.decode(bytes, options);
    const mark = [...head, ...(bytes?.subarray(0, 2) ?? [])];
    if (bytes && mark.length < 2) {
      head = mark;
      return '';
    }
    decoder = new TextDecoder(encodingOf(mark));
    return decoder.decode(Uint8Array.from(head), { stream: true }) + decoder.decode(bytes, options);
  };
}
