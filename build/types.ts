// Writes dist/types/, the declarations that the package ships.
import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

rmSync('dist/types', { recursive: true, force: true });
execSync('tsc --project build/tsconfig.types.json', { stdio: 'inherit' });
// They describe CommonJS files, while the package as a whole is "type": "module".
writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
