import { useLingui } from '@lingui/react/macro';
import { FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { FileImport } from './file-import';
import { PastImports } from './past-imports';
import './import-panel.css';

/**
 * Takes files dropped anywhere on the page, since a near miss would make the browser open them.
 * Gives whether some are over it now.
 */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return isOver;
}

interface FileDropProps {
  isOver: boolean;
  takesFocus: boolean;
  onFiles(files: File[]): void;
}

function FileDrop({ isOver, takesFocus, onFiles }: FileDropProps): ReactElement {
  const { t } = useLingui();
  const input = useRef<HTMLInputElement>(null);
  return (
    <div className="import-drop" data-over={isOver || undefined}>
      <FileUp className="import-drop-icon" />
      <p>{t`Drop a CSV, TSV or Excel (xlsx) file here`}</p>
      <Button
        autoFocus={takesFocus}
        onClick={() => input.current?.click()}
      >{t`Choose a file`}</Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        aria-label={t`File of readings`}
        onChange={({ target }) => onFiles([...(target.files ?? [])])}
      />
    </div>
  );
}

/** Loads a logger's file as a device's history. The file is read here, and only readings are sent. */
export function ImportPanel({ deviceId }: { deviceId: string }): ReactElement {
  const { t } = useLingui();
  // The first is open and the rest wait. `turn` counts those put away, after which focus comes back.
  const [{ files, turn }, setQueue] = useState({ files: [] as File[], turn: 0 });
  const [isSending, setIsSending] = useState(false);
  const [undos, setUndos] = useState(0);
  const [file, ...waiting] = files;

  /** They take the open file's place, unless it is being sent. */
  function take(added: File[]): void {
    if (added.length === 0) return;
    if (isSending) setQueue({ files: [...files, ...added], turn });
    else setQueue({ files: [...added, ...waiting], turn: turn + 1 });
  }

  const isOver = useDrop(take);
  const title = t`Import history`;
  return (
    <Card
      className="import-panel"
      aria-label={title}
      title={title}
      subtitle={t`Past readings from a logger or a spreadsheet. They raise no alarms, and overwrite nothing.`}
    >
      <div className="import-parts">
        {file ? (
          <FileImport
            key={turn}
            deviceId={deviceId}
            file={file}
            next={waiting[0]}
            undos={undos}
            onBusy={setIsSending}
            onClose={() => setQueue({ files: waiting, turn: turn + 1 })}
          />
        ) : (
          <FileDrop isOver={isOver} takesFocus={turn > 0} onFiles={take} />
        )}
        <PastImports
          deviceId={deviceId}
          isSending={isSending}
          onUndone={() => setUndos(undos + 1)}
        />
      </div>
    </Card>
  );
}
