import { reportBuildError } from './error.ts';
import { buildProject } from './project.ts';

await buildProject(process.cwd()).catch(reportBuildError);
