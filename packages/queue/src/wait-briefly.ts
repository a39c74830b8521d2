const PATIENCE_MS = 3000;

/** For last words to a server that may be away. Whatever they fail to tidy, a lease or an owner's key will. */
export function waitBriefly(work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS);
    const finish = (): void => resolve(clearTimeout(timer));
    work.then(finish, finish);
  });
}
