type Props = { encoding: string; text: string; source?: string };

export function DecodedText({ encoding, text, source }: Props) {
  return (
    <figure class="decoded">
      <figcaption class="muted">
        Decoded from {encoding}
        {source && ` in ${source}`}
      </figcaption>
      {/* It can scroll, so the keyboard must reach it. A character that turns the text around is shown as a sign. */}
      <pre class="mono" tabIndex={0}>
        {text.replace(/[\u202a-\u202e\u2066-\u2069]/g, '\ufffd')}
      </pre>
    </figure>
  );
}
