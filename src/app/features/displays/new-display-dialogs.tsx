import { useLingui } from '@lingui/react/macro';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { AddedDisplay, NewDisplay } from '../../../domain/api/displays';
import type { OwnOrganisations } from '../../../domain/api/organisations';
import { groupPairingCode, readPairingCode } from '../../../domain/codes/displays';
import { isolateName } from '../../../i18n/isolate';
import { Button } from '../../../ui/button';
import { useFarmStore, useLanguage } from '../../../ui/farm-context';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { TextField } from '../../../ui/text-field';
import { useMay } from '../../base/access';
import { useApp } from '../../base/app-context';
import { ActionError } from '../../kit/actions/failure-notice';
import { useAction } from '../../kit/actions/use-action';
import { Dialog } from '../../kit/dialogs/dialog';
import { devicesFor } from '../../kit/fields/house-picker';
import { AddressField } from '../../kit/fields/server-address';
import { Form, FormActions } from '../../kit/forms/form';
import { SaveActions } from '../../kit/forms/settings-form';
import { type Identity, IdentityFields, isIdentityValid } from './identity-fields';
import { displayPath, displaysPath } from './use-displays';

interface DialogProps {
  /** Makes an office wall of this organisation, unless the person chooses otherwise. */
  organisationId?: string;
  onClose: () => void;
}

interface NewDisplayFormProps extends Pick<DialogProps, 'organisationId'> {
  label: string;
  failureTitle: string;
  /** What the children add to the request, or null while that is not valid. */
  readMore?: () => Partial<NewDisplay> | null;
  onAdded: (added: AddedDisplay) => void;
  onCancel: () => void;
  children: ReactNode;
}

/** A new display starts in its operator's language. */
function NewDisplayForm(props: NewDisplayFormProps): ReactElement {
  const { label, failureTitle, readMore = () => ({}), onAdded, onCancel, children } = props;
  const { t, i18n } = useLingui();
  const store = useFarmStore();
  const language = useLanguage();
  const action = useAction();
  const [identity, setIdentity] = useState<Identity>({ name: t`TV`, houses: null });
  const [organisationId, setOrganisationId] = useState(props.organisationId ?? '');
  const all = store.resource<OwnOrganisations>('/organisations').value.data?.organisations ?? [];
  const walls = all.flatMap(({ id, name: plain, role }) => {
    const name = isolateName(i18n, plain);
    return role === 'manager' ? { value: id, label: t`All farms of ${name}` } : [];
  });
  const farmName = store.summary.value.data?.farm.name ?? t`This farm`;
  const subjects = [...(useMay('manage') ? [{ value: '', label: farmName }] : []), ...walls];

  function add(): void {
    const more = readMore();
    if (!more || !isIdentityValid(identity)) return;
    const { name, houses } = identity;
    const devices = houses && devicesFor(store.summary.peek().data?.houses ?? [], houses);
    const body: NewDisplay = { name, devices, ...more, settings: { language } };
    void action.run(async () => {
      const added = await store.client.request<AddedDisplay>(displaysPath(organisationId), {
        method: 'POST',
        body,
      });
      await store.refresh();
      onAdded(added);
    });
  }

  return (
    <Form onSubmit={add}>
      {children}
      {walls.length > 0 && (
        <Select
          label={t`What it shows`}
          value={organisationId}
          options={subjects}
          onChange={(id) => {
            setOrganisationId(id);
            setIdentity({ ...identity, houses: null });
          }}
        />
      )}
      <IdentityFields value={identity} isWall={organisationId !== ''} onChange={setIdentity} />
      <ActionError action={action} title={failureTitle} />
      <SaveActions label={label} busy={action.busy} onCancel={onCancel} />
    </Form>
  );
}

export function LinkDialog({ organisationId, onClose }: DialogProps): ReactElement {
  const { t } = useLingui();
  const [token, setToken] = useState<string | null>(null);
  return (
    <Dialog title={t`Make a link`} onClose={onClose}>
      {token ? (
        <>
          <AddressField
            label={t`Link for the player`}
            text={(server) => `${server}/kiosk#token=${token}`}
          />
          <Notice tone="warn">
            {t`It is shown only once. Anyone who has it can see these houses until you revoke it.`}
          </Notice>
          <FormActions>
            <Button variant="primary" onClick={onClose}>{t`Done`}</Button>
          </FormActions>
        </>
      ) : (
        <NewDisplayForm
          organisationId={organisationId}
          label={t`Make the link`}
          failureTitle={t`The link was not made`}
          onAdded={(added) => setToken(added.token)}
          onCancel={onClose}
        >
          <p>{t`For a TV or a signage player that forgets its pairing when it is switched off. Set the link as its start page.`}</p>
        </NewDisplayForm>
      )}
    </Dialog>
  );
}

interface PairDialogProps extends DialogProps {
  /** From the screen's QR code, or empty. */
  scanned: string;
}

export function PairDialog({ scanned, organisationId, onClose }: PairDialogProps): ReactElement {
  const { t } = useLingui();
  const { toasts } = useApp();
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState(readPairingCode(scanned) ? groupPairingCode(scanned) : '');
  const [isInvalid, setInvalid] = useState(false);
  const code = readPairingCode(typed);

  return (
    <Dialog title={t`Pair a TV`} onClose={onClose}>
      <NewDisplayForm
        organisationId={organisationId}
        label={t`Pair`}
        failureTitle={t`The TV was not paired`}
        readMore={() => {
          setInvalid(code === null);
          return code === null ? null : { code };
        }}
        onAdded={({ display }) => {
          toasts.add(t`The TV is paired`, 'success');
          navigate(displayPath(display), { replace: true });
        }}
        onCancel={onClose}
      >
        <TextField
          className="pair-code"
          label={t`Code on the TV`}
          hint={t`Enter only a code that you see on your own screen.`}
          error={isInvalid && code === null && t`The code has eight digits.`}
          inputMode="numeric"
          autoComplete="off"
          dir="ltr"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </NewDisplayForm>
    </Dialog>
  );
}
