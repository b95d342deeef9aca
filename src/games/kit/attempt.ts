/** Undefined if it throws, as a browser's storage does when it is off or full, or an Oasis that has changed. */
export function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
