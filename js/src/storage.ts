/** A private window or a sandboxed frame may refuse storage, even to look at it. */
export function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
