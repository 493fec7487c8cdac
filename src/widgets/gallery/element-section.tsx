import { useLingui } from '@lingui/react/macro';
import { createElement, type ReactElement, type ReactNode, useState } from 'react';
import type { FarmHouse } from '../../store/client-types';
import { Select } from '../../ui/select';
import { Tabs } from '../../ui/tabs';
import {
  type Attributes,
  type Snippet,
  type SnippetFormat,
  writeSnippet,
} from '../snippets/snippet';
import {
  AttributeFields,
  firstAttributes,
  needsHouse,
  WIDGET_NAMES,
} from '../snippets/widget-choices';
import { isInline, type WidgetTag } from '../views/element-table';
import { type DescribedElement, describeElement, EVENTS, SLOTS } from './element-docs';
import { CodeBlock, Prose, Section, Terms } from './page-parts';

export const inWords = (words: Record<string, string>): [string, ReactNode][] =>
  Object.entries(words).map(([name, text]) => [name, <Prose key={name} text={text} />]);

export function Reference({ element }: { element: DescribedElement }): ReactElement {
  const { t } = useLingui();
  const attributes = element.attributes.map(({ name, type, description }): [string, ReactNode] => [
    name,
    <>
      <Prose text={description} />{' '}
      {type.includes('|') && <code dir="ltr">{type.replace(/'/g, '')}</code>}
    </>,
  ]);
  const events = Object.fromEntries(element.events.map((name) => [name, EVENTS[name]]));
  return (
    <div className="gallery-reference">
      <div>
        <Terms title={t`Attributes`} terms={attributes} />
        <Terms title={t`Events`} terms={inWords(events)} />
        <Terms title={t`Slots`} terms={element.isCard ? inWords(SLOTS) : []} />
      </div>
      <Terms
        title={element.isCard ? t`Parts, besides those of every card` : t`Parts`}
        terms={inWords(element.parts)}
      />
    </div>
  );
}

interface StageProps {
  tag: WidgetTag;
  attributes: Attributes;
  /** What stands before a small widget in its line. */
  lead: string;
}

function Stage({ tag, attributes, lead }: StageProps): ReactElement {
  const widget = createElement(tag, attributes);
  if (!isInline(tag)) return widget;
  return (
    <>
      <p>
        <bdi>{lead}</bdi>: {widget}
      </p>
      <p className="gallery-stage-large">{widget}</p>
    </>
  );
}

interface ElementSectionProps {
  tag: WidgetTag;
  /** Null until a token has given them. */
  houses: FarmHouse[] | null;
  farmName: string;
  common: Omit<Snippet, 'tag' | 'elements'>;
}

/** One element, live, with its attributes to try, the code for what was chosen, and its reference. */
export function ElementSection(props: ElementSectionProps): ReactElement {
  const { tag, houses, farmName, common } = props;
  const { t, i18n } = useLingui();
  const [own, setOwn] = useState(() => firstAttributes(tag));
  const [chosenId, setChosenId] = useState('');
  const [format, setFormat] = useState<SnippetFormat>('html');
  const element = describeElement(tag);
  const mustChoose = needsHouse(tag, own);
  const house = houses?.find(({ id }) => id === chosenId) ?? (mustChoose ? houses?.[0] : undefined);
  const attributes = { houseId: house?.id ?? (mustChoose ? 'HOUSE_ID' : undefined), ...own };
  const options = [
    ...(mustChoose ? [] : [{ value: '', label: t`All houses` }]),
    ...(houses ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ];
  const title = (
    <>
      {i18n._(WIDGET_NAMES[tag])} <code dir="ltr">{`<${tag}>`}</code>
    </>
  );
  return (
    <Section id={tag} title={title}>
      <p>
        <Prose text={element.description} />
      </p>
      <div className="gallery-try">
        <div className="gallery-stage">
          {houses ? (
            <Stage tag={tag} attributes={attributes} lead={house?.name ?? farmName} />
          ) : (
            <p className="gallery-muted">{t`With a token at the top of this page, it shows here live.`}</p>
          )}
        </div>
        <div className="gallery-fields">
          {houses && (
            <Select
              label={t`House`}
              value={house?.id ?? ''}
              options={options}
              onChange={setChosenId}
            />
          )}
          <AttributeFields tag={tag} value={own} onChange={setOwn} />
        </div>
        <Tabs<SnippetFormat>
          label={t`Code`}
          tabs={[
            { value: 'html', label: 'HTML' },
            { value: 'frame', label: t`Frame` },
            { value: 'react', label: 'React' },
            { value: 'vue', label: 'Vue' },
          ]}
          value={format}
          onChange={setFormat}
        >
          <CodeBlock text={writeSnippet(format, { ...common, tag, elements: [attributes] })} />
        </Tabs>
      </div>
      <Reference element={element} />
    </Section>
  );
}
