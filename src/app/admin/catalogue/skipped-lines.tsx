import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import { Table } from '../../../ui/table';
import type { SkippedLine, SkipReason } from './read-serial-list';

const SHOWN_CHARACTERS = 60;

const REASONS: Record<SkipReason, MessageDescriptor> = {
  above_header: msg`It is above the header.`,
  bad_quotes: msg`A quotation mark is not closed.`,
  bad_encoding: msg`Some letters cannot be read. Save the file as CSV UTF-8.`,
  no_serial: msg`The serial is missing.`,
  no_model: msg`The model is missing.`,
  rounded_serial: msg`A spreadsheet has rounded the serial. Format its column as text.`,
  broken_serial: msg`The serial's cell has several lines. Give each device a row of its own.`,
  repeated: msg`An earlier line has the same serial.`,
  serial_exists: msg`This serial is already in the catalogue.`,
  invalid_input: msg`A value is over 100 characters, or is not text.`,
};

export function SkippedLines({ lines }: { lines: readonly SkippedLine[] }): ReactElement | null {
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
