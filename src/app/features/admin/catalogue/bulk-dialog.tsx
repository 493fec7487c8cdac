import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import { FileUp } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import type { BulkResults } from '../../../../domain/api/catalogue';
import { DEFAULT_MANUFACTURER } from '../../../../domain/devices/devices';
import { LogError } from '../../../../logs/files/problems';
import type { ApiClient } from '../../../../store/http/api-client';
import { Button } from '../../../../ui/button';
import { useFarmStore } from '../../../../ui/farm-context';
import { Notice } from '../../../../ui/notice';
import { Table } from '../../../../ui/table';
import { ActionError } from '../../../kit/actions/failure-notice';
import { BULK_SUCCESS_SECONDS, useAction, useAnnounce } from '../../../kit/actions/use-action';
import { Dialog } from '../../../kit/dialogs/dialog';
import { TextArea } from '../../../kit/fields/text-area';
import { Form, FormActions } from '../../../kit/forms/form';
import { SaveActions } from '../../../kit/forms/settings-form';
import { CATALOGUE_PATH } from './catalogue-path';
import {
  readListFile,
  readSerialList,
  type SerialList,
  type SkippedLine,
  type SkipReason,
} from './read-serial-list';

const SHOWN_CHARACTERS = 60;

const REASONS: Record<SkipReason, MessageDescriptor> = {
  above_header: msg`It is above the header.`,
  bad_quotes: msg`A quotation mark is not closed.`,
  bad_encoding: msg`Some letters cannot be read. Save the file as CSV UTF-8.`,
  no_serial_column: msg`The header does not say which column has the serial. Name it device_serial.`,
  no_model_column: msg`The header does not say which column has the model. Name it device_model.`,
  no_serial: msg`The serial is missing.`,
  no_model: msg`The model is missing.`,
  rounded_serial: msg`A spreadsheet has rounded the serial. Format its column as text.`,
  broken_serial: msg`The serial's cell has several lines. Give each device a row of its own.`,
  repeated: msg`An earlier line has the same serial.`,
  serial_exists: msg`This serial is already in the catalogue.`,
  invalid_input: msg`A value is over 100 characters, or is not text.`,
};

function SkippedLines({ lines }: { lines: readonly SkippedLine[] }): ReactElement | null {
  const { t, i18n } = useLingui();
  if (lines.length === 0) return null;
  return (
    <div className="skipped-lines">
      <Table label={t`Skipped lines`}>
        <thead>
          <tr>
            <th scope="col">{t`Line`}</th>
            <th scope="col">{t`Why it was skipped`}</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ line, text, reason }) => (
            <tr key={line}>
              <th scope="row">{line}</th>
              <td>
                <div>{i18n._(REASONS[reason])}</div>
                <bdi className="field-note">{text.slice(0, SHOWN_CHARACTERS)}</bdi>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

/** Well under the server's limits on entries and on a body's size. */
const ROWS_A_CALL = 1000;

interface BulkOutcome {
  added: number;
  skipped: number;
  lines: SkippedLine[];
}

/** Adds the list's rows, and joins the lines that the server skips to those skipped in reading. */
async function uploadSerialList(client: ApiClient, list: SerialList): Promise<BulkOutcome> {
  const outcome = { added: 0, skipped: list.skipped.length, lines: [...list.skipped] };
  for (let at = 0; at < list.rows.length; at += ROWS_A_CALL) {
    const rows = list.rows.slice(at, at + ROWS_A_CALL);
    const devices = rows.map(({ device }) => ({ ...device, manufacturer: DEFAULT_MANUFACTURER }));
    const { results } = await client.request<{ results: Partial<BulkResults> }>(
      `${CATALOGUE_PATH}/bulk`,
      { method: 'POST', body: { devices } },
    );
    outcome.added += results.added ?? 0;
    outcome.skipped += results.skipped ?? 0;
    for (const { index, code } of results.errors ?? []) {
      const row = rows[index];
      if (row) outcome.lines.push({ line: row.line, text: row.text, reason: code });
    }
  }
  outcome.lines.sort((a, b) => a.line - b.line);
  return outcome;
}

const EXAMPLE = 'device_serial,device_model,batch_number\nFC-000123,FC-4,2026-03';

interface Report {
  tone: 'high' | 'warn';
  message: string;
  lines?: readonly SkippedLine[];
}

export function BulkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { t } = useLingui();
  const store = useFarmStore();
  const announce = useAnnounce();
  const action = useAction();
  const picker = useRef<HTMLInputElement>(null);
  const [csv, setCsv] = useState('');
  const [report, setReport] = useState<Report | null>(null);

  function edit(text: string): void {
    setCsv(text);
    setReport(null);
  }

  async function choose(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    const read = await readListFile(file).catch((error: unknown) => error);
    // Lets the same file be chosen again, once it is mended.
    input.value = '';
    if (typeof read === 'string') return edit(read);
    const message =
      read instanceof LogError && read.code === 'unknown_encoding'
        ? t`The file's text encoding cannot be read. Save it as CSV UTF-8.`
        : t`Choose a CSV file under 5 MB. Save a workbook as CSV first.`;
    setReport({ tone: 'high', message });
  }

  async function upload(): Promise<void> {
    const list = readSerialList(csv);
    if (list.rows.length === 0) {
      const message = t`Please provide valid device data`;
      return setReport({ tone: 'high', message, lines: list.skipped });
    }
    const { added, skipped, lines } = await uploadSerialList(store.client, list);
    const message = t`Bulk upload completed! Added: ${added}, Skipped: ${skipped}`;
    if (lines.length > 0) {
      setReport({ tone: 'warn', message, lines });
      return store.refresh();
    }
    announce(message, BULK_SUCCESS_SECONDS);
    onClose();
  }

  return (
    <Dialog title={t`Bulk Upload`} onClose={onClose}>
      <Form onSubmit={() => action.run(upload)}>
        <TextArea
          label={t`CSV data`}
          hint={t`One device a line: serial, model, batch. The header and the batch are optional.`}
          placeholder={EXAMPLE}
          rows={6}
          dir="ltr"
          spellCheck={false}
          value={csv}
          onChange={(event) => edit(event.target.value)}
        />
        {/* The browser's own button would not follow the page's language. */}
        <Button icon={FileUp} onClick={() => picker.current?.click()}>{t`Or choose a file`}</Button>
        <input
          ref={picker}
          type="file"
          hidden
          accept=".csv,.tsv,.txt,text/csv,text/plain"
          onChange={(event) => choose(event.target)}
        />
        {report && <Notice tone={report.tone} role="alert" title={report.message} />}
        <SkippedLines lines={report?.lines ?? []} />
        <ActionError action={action} title={t`Failed to bulk upload devices`} />
        {report?.tone === 'warn' ? (
          <FormActions>
            <Button variant="primary" onClick={onClose}>{t`Done`}</Button>
          </FormActions>
        ) : (
          <SaveActions label={t`Upload`} busy={action.busy} onCancel={onClose} />
        )}
      </Form>
    </Dialog>
  );
}
