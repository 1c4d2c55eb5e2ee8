// Runs on a thread of its own, so that reading 50 MB does not freeze the workbench.
import { takeFile, takeText } from './intake';
import type { Reading, Request } from './reading';

addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Request>) => {
  const reading: Reading = await ('file' in data ? takeFile(data.file) : takeText(data.text, data.source)).then(
    (intake) => ({ intake }),
    (error) => ({ error: error instanceof Error ? error.message : String(error) }),
  );
  // The PDF library also talks on this thread's own channel, so each answer has a port of its own.
  port?.postMessage(reading);
});
