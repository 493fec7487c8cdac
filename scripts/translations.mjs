import { relative } from 'node:path';
import { getCatalogs } from '@lingui/cli/api';
import { getConfig } from '@lingui/conf';

const placeholdersOf = (text) => [...text.matchAll(/\{(\w+)[,}]/g)].map((match) => match[1]);

function translationFault(source, translation, locale) {
  if (!translation) return 'is not translated';

  const known = placeholdersOf(source);
  const invented = placeholdersOf(translation).find((name) => !known.includes(name));
  if (invented) return `uses {${invented}}, which the message does not have`;

  const plurals = translation.match(/,\s*plural\s*,/g)?.length ?? 0;
  const { pluralCategories } = new Intl.PluralRules(locale).resolvedOptions();
  const countOf = (form) => translation.match(new RegExp(`\\b${form}\\s*\\{`, 'g'))?.length ?? 0;
  const lacking = pluralCategories.filter((form) => countOf(form) < plurals);
  return lacking.length > 0 ? `lacks the plural forms: ${lacking.join(', ')}` : null;
}

/** A line for each way in which the catalogs under `root` differ from the code. Writes nothing. */
export async function translationProblems(root) {
  const config = getConfig({ cwd: root });
  const problems = [];
  for (const catalog of await getCatalogs(config)) {
    const used = await catalog.collect();
    if (!used) throw new Error(`The messages of ${catalog.path} could not be extracted.`);

    for (const locale of config.locales) {
      const saved = (await catalog.read(locale)) ?? {};
      const file = relative(root, catalog.getFilename(locale));
      const report = (text, fault) => fault && problems.push(`${file}: "${text}" ${fault}`);
      for (const [id, { message = id }] of Object.entries(used)) {
        if (!saved[id] || saved[id].obsolete) {
          report(message, 'is not extracted (npm run translations)');
        } else if (locale !== config.sourceLocale) {
          report(message, translationFault(message, saved[id].translation, locale));
        }
      }
      for (const [id, { message = id }] of Object.entries(saved)) {
        if (!used[id]) report(message, 'is no longer used (npm run translations)');
      }
    }
  }
  return problems;
}
