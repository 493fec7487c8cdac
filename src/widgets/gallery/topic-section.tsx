import { useLingui } from '@lingui/react/macro';
import type { ReactElement } from 'react';
import clientTypes from '../../store/client-types.ts?raw';
import tokens from '../../ui/tokens.css?raw';
import { CARD_PARTS, spellOutTypes, variablesIn } from './element-docs';
import { inWords } from './element-section';
import type { Block, Sample, Topic } from './guide';
import { CodeBlock, Prose, Section, Terms } from './page-parts';

function Styling(): ReactElement {
  const { t } = useLingui();
  return (
    <div className="gallery-reference">
      <Terms
        title={t`Variables, as the light theme has them`}
        terms={variablesIn(tokens).map((variable) => [
          variable.name,
          <code key={variable.name} dir="ltr">
            {variable.default}
          </code>,
        ])}
      />
      <Terms title={t`Parts of every card`} terms={inWords(CARD_PARTS)} />
    </div>
  );
}

function BlockView({ block, sample }: { block: Block; sample: Sample }): ReactElement {
  if (typeof block === 'function') return <CodeBlock text={block(sample)} />;
  if (typeof block === 'object') {
    return block.table === 'types' ? <CodeBlock text={spellOutTypes(clientTypes)} /> : <Styling />;
  }
  return (
    <p>
      <Prose text={block} />
    </p>
  );
}

export function TopicSection({ topic, sample }: { topic: Topic; sample: Sample }): ReactElement {
  const { i18n } = useLingui();
  return (
    <Section id={topic.id} title={i18n._(topic.title)}>
      {topic.blocks.map((block, place) => (
        <BlockView key={place} block={block} sample={sample} />
      ))}
    </Section>
  );
}
