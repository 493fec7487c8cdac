import { useLingui } from '@lingui/react/macro';
import { type ReactElement, useState } from 'react';
import { Card } from '../../ui/card';
import { FileDrop } from './file-drop';
import { FileImport } from './file-import';
import './import-panel.css';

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
