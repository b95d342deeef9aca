import { basename, dirname } from 'node:path';
import type { Plugin } from 'esbuild';
import { LANGUAGES } from '../src/games/kit/languages.ts';
import { packBundles } from '../src/games/kit/packing/shelf.ts';
import type { Bundle, Dictionary, Phrases } from './words.ts';

const WORDS_FILE = /generated[\\/]words[\\/][^\\/]+\.ts$/;

/** Stands in for the words among a page's `inputs`: English stays plain, and the rest is packed. */
export function packWords(inputs: string[], bundles: Dictionary['bundles']): Plugin {
  const names = inputs.filter((path) => WORDS_FILE.test(path)).map((path) => basename(path, '.ts'));
  const used = names.flatMap((name) => bundles.get(name) ?? []);
  const inOrder = ({ en }: Bundle, phrases?: Phrases): Phrases[string][] =>
    Object.keys(en).flatMap((key) => phrases?.[key] ?? []);
  const languages = LANGUAGES.filter(
    (language) => language !== 'en' && used.some((bundle) => bundle[language]),
  );
  const shelf = languages.map((language) => [
    language,
    packBundles(used.map((bundle) => inOrder(bundle, bundle[language]))),
  ]);

  return {
    name: 'packed-words',
    setup(build) {
      build.onResolve({ filter: /^shelf$/ }, ({ importer }) => ({
        path: 'shelf',
        namespace: 'shelf',
        pluginData: dirname(importer),
      }));
      build.onLoad({ filter: /./, namespace: 'shelf' }, ({ pluginData }) => ({
        resolveDir: pluginData,
        contents: `import { openShelf } from '../../games/kit/packing/shelf.ts';
          export const withTranslations = openShelf(${JSON.stringify(Object.fromEntries(shelf))});`,
      }));
      build.onLoad({ filter: WORDS_FILE }, ({ path }) => {
        const place = names.indexOf(basename(path, '.ts'));
        const english = used[place]?.en ?? {};
        const words = { keys: Object.keys(english), phrases: { en: Object.values(english) } };
        return {
          contents: `import { withTranslations } from 'shelf';
            export const words = withTranslations(${JSON.stringify(words)}, ${place});`,
        };
      });
    },
  };
}
