import { useEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { HOUR_MS } from '@/lib/intel/durations';
import { counted } from '@/lib/intel/counted';
import { Failure } from '@/components/ui/failure';
import { FileEntry } from './file-entry';
import './files.css';
import { LARGEST_UPLOAD, type FileStatus } from '@/lib/features/files/file';
import { onFileNews, postFileNews } from '@/lib/features/files/channel';
import { send } from '@/lib/platform/messages/send';
import { useAttempt, useReply } from '@/components/ui/use-reply';
import { DropZone } from './drop-zone';

/** More files than this are not looked up before their cost has been said. */
const A_FEW = 5;
const MOST_AT_ONCE = 100;
const MOST_OUTSIDE_WORKBENCH = 5;

/** The popup and the options list only what is new, or not yet over. */
const isCurrent = ({ addedAt, stage }: FileStatus) =>
  Date.now() - addedAt < (['waiting', 'done', 'cancelled', 'unread'].includes(stage.name) ? 1 : 24) * HOUR_MS;

type Props = { place: 'popup' | 'options' | 'workbench'; isPrivate: boolean; onTaken?: () => void };

function useProgress(files: readonly FileStatus[]): Record<string, number> {
  const [shares, setShares] = useState<Record<string, number>>({});
  useEffect(
    () =>
      onFileNews((news) => news.type === 'progress' && setShares((before) => ({ ...before, [news.id]: news.share }))),
    [],
  );
  // The hashing's 100% must not pass for the upload's.
  useEffect(() => setShares({}), [files.map(({ stage }) => stage.name).join()]);
  return shares;
}

export function Files({ place, isPrivate, onTaken }: Props) {
  const listed = useReply(() => send({ type: 'files' }));
  const status = useReply(() => send({ type: 'status' })).value;
  const [unconfirmed, setUnconfirmed] = useState<File[]>([]);
  const { error, attempt } = useAttempt();
  const all = listed.value ?? [];
  const shares = useProgress(all);

  async function takeIn(files: File[]): Promise<void> {
    setUnconfirmed([]);
    for (const file of files) {
      const id = await send({ type: 'add-file', name: file.name, size: file.size, private: isPrivate });
      postFileNews({ type: 'file', id, file });
    }
    // Hashing so large a file takes longer than a popup stays open.
    if (place === 'popup' && files.some(({ size }) => size > LARGEST_UPLOAD))
      await browser.tabs.create({ url: '/workbench.html#/files' });
  }

  function onFiles(files: File[]): void {
    onTaken?.();
    attempt(() => {
      if (files.length > MOST_AT_ONCE)
        throw new Error(`That is ${files.length} files. Up to ${MOST_AT_ONCE} can be added at once.`);
      return files.length > A_FEW && !isPrivate ? setUnconfirmed(files) : takeIn(files);
    });
  }

  const shown = place === 'workbench' ? all : all.filter(isCurrent).slice(0, MOST_OUTSIDE_WORKBENCH);
  const isForbidden = status?.policy.forbidUploads;
  const service = status?.hasKey && status.address && !isForbidden ? new URL(status.address).host : undefined;
  return (
    <>
      {import.meta.env.FIREFOX && place === 'popup' ? (
        // Firefox closes a popup when a file picker opens, or when a file is fetched for dropping.
        <button
          type="button"
          class="drop"
          onClick={() =>
            attempt(() =>
              send({ type: 'open', destination: { page: 'files' }, private: isPrivate }).then(() => window.close()),
            )
          }
        >
          <b>Check or upload a file…</b>
          <small>Opens the workbench.</small>
        </button>
      ) : (
        <DropZone
          hint={
            isForbidden
              ? 'Only the hash is sent: your organisation forbids uploads.'
              : 'Only the hash is sent, until you agree to an upload.'
          }
          onFiles={onFiles}
        />
      )}
      <Failure error={error ?? listed.error} />
      {unconfirmed.length > 0 && (
        <div class="line">
          <button type="button" class="primary" onClick={() => attempt(() => takeIn(unconfirmed))}>
            Check {unconfirmed.length} files (up to {counted(unconfirmed.length, 'lookup')})
          </button>
          <button type="button" onClick={() => setUnconfirmed([])}>
            Cancel
          </button>
        </div>
      )}
      {shown.length > 0 && (
        <ul class="files">
          {shown.map((file) => (
            <FileEntry
              key={file.id}
              {...{ file, service }}
              sandboxes={status?.sandboxes ?? []}
              share={shares[file.id]}
              inWorkbench={place === 'workbench'}
              onUpload={(choice) =>
                attempt(() => send({ type: 'upload-file', id: file.id, ...choice, private: isPrivate }))
              }
              onList={() => attempt(() => send({ type: 'take-file', id: file.id }))}
              onCommand={(command) => attempt(() => send({ type: 'command-file', id: file.id, command }))}
            />
          ))}
        </ul>
      )}
      {shown.length < all.length && (
        <a href="/workbench.html#/files" target="_blank">
          All {counted(all.length, 'file')} in the workbench
        </a>
      )}
      {place === 'workbench' && listed.value?.length === 0 && (
        <p class="empty">No files yet. Each is listed here for 30 days, with its state and its verdict.</p>
      )}
    </>
  );
}
