import { build } from 'esbuild';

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
    target: ['chrome111', 'firefox121', 'safari16.4'],
    charset: 'utf8',
  });
  return `@layer oasis-games {\n${outputFiles[0]?.text.replace(/;$/gm, ' !important;')}}\n`;
}
