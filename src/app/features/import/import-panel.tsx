import { useLingui } from '@lingui/react/macro';
import { FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { Button } from '../../../ui/button';
import { Card } from '../../../ui/card';
import { Notice } from '../../../ui/notice';
import { FileImport } from './file-import';
import './import-panel.css';

interface FileDropProps {
  takesFocus: boolean;
  onFile(file: File): void;
}

/** Takes a file dropped anywhere on the page, since a near miss would make the browser open it. */
function FileDrop({ takesFocus, onFile }: FileDropProps): ReactElement {
  const { t } = useLingui();
  const input = useRef<HTMLInputElement>(null);
  const [isOver, setIsOver] = useState(false);
  const [gotSeveral, setGotSeveral] = useState(false);

  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsOver(event.type === 'dragover');
      if (event.type !== 'drop') return;
      const [file, ...others] = event.dataTransfer.files;
      setGotSeveral(others.length > 0);
      if (file && others.length === 0) onFile(file);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFile]);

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
        aria-label={t`File of readings`}
        onChange={({ target }) => target.files?.[0] && onFile(target.files[0])}
      />
      {gotSeveral && <Notice tone="warn" role="alert">{t`Drop one file at a time.`}</Notice>}
    </div>
  );
}

/** Loads a logger's file as a device's history. The file is read here, and only readings are sent. */
export function ImportPanel({ deviceId }: { deviceId: string }): ReactElement {
  const { t } = useLingui();
  // Null, unlike undefined, is a file that was put away: the keyboard's focus then comes back.
  const [file, setFile] = useState<File | null>();
  const title = t`Import history`;
  return (
    <Card
      className="import-panel"
      aria-label={title}
      title={title}
      subtitle={t`Past readings from a logger or a spreadsheet. They raise no alarms, and overwrite nothing.`}
    >
      {file ? (
        <FileImport deviceId={deviceId} file={file} onClose={() => setFile(null)} />
      ) : (
        <FileDrop takesFocus={file === null} onFile={setFile} />
      )}
    </Card>
  );
}
