/** A mistake in a game or its words. Printed as one line, without a stack. */
export class BuildError extends Error {
  constructor(subject: string, cause: string) {
    super(`${subject}: ${cause}`);
  }
}

export function reportBuildError(error: unknown): void {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
