import { build } from 'esbuild';
import { BROWSERS } from './browsers.ts';

/**
 * The stylesheet of the lobby, the shell and the hall. Oasis's themes style bare elements with
 * `!important`, and only an important declaration inside a cascade layer outranks those.
 */
export async function buildStylesheet(root: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['src/module/styles/index.css'],
    write: false,
    bundle: true,
    target: BROWSERS,
    charset: 'utf8',
  });
  return `@layer oasis-games {\n${outputFiles[0]?.text.replace(/;$/gm, ' !important;')}}\n`;
}
