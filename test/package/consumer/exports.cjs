// Prints the names that each export has under `require` and under `import`.
const { exports: paths } = require('oasis-games/package.json');

async function namesOf(path) {
  const name = `oasis-games${path.slice(1)}`;
  const imported = Object.keys(await import(name)).filter(
    (key) => !['default', 'module.exports'].includes(key),
  );
  return [path, { required: Object.keys(require(name)).sort(), imported: imported.sort() }];
}

const modules = Object.keys(paths).filter((path) => !path.endsWith('.json'));
Promise.all(modules.map(namesOf)).then((entries) => console.log(JSON.stringify(Object.fromEntries(entries))));
