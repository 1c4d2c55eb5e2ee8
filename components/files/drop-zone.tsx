import { useEffect, useState } from 'preact/hooks';

/** Takes files from the picker, and those dropped or pasted anywhere on the page. */
export function DropZone({
  label = 'File',
  hint,
  onFiles,
}: {
  label?: string;
  hint: string;
  onFiles: (files: File[]) => void;
}) {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const life = new AbortController();
    const on = <Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type]) => void) =>
      addEventListener(type, hear, { signal: life.signal });
    // Without this the browser would open the dropped file.
    const take = (event: Event, files: FileList | undefined) => {
      if (!files?.length) return;
      event.preventDefault();
      onFiles([...files]);
    };
    on('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(true);
    });
    on('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false));
    on('drop', (event) => {
      setOver(false);
      take(event, event.dataTransfer?.files);
    });
    // Office programs put a picture of copied text on the clipboard beside the text, and the user means the text. A
    // picture that is copied in a browser comes with HTML too, but with no text.
    on('paste', (event) => {
      const data = event.clipboardData;
      if (!data?.types.includes('text/html') || !data.getData('text/plain').trim()) take(event, data?.files);
    });
    return () => life.abort();
  }, [onFiles]);

  function onPick(input: HTMLInputElement): void {
    onFiles([...(input.files ?? [])]);
    input.value = '';
  }
  return (
    <div class={isOver ? 'drop over' : 'drop'}>
      Drop or paste files, or <b>choose some</b>
      <small>{hint}</small>
      <input type="file" multiple aria-label={label} title="" onChange={(event) => onPick(event.currentTarget)} />
    </div>
  );
}
