/** What the browser keeps for us. */

const DATABASE = "slotwidget";
const TABLE = "kept";

/** A private window or a sandboxed frame may refuse storage, even to look at it. */
export function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Keeps some text in two places, and resolves to whether either took it. localStorage has it at
 * once, even if the tab is closing, but Moodle clears that at each login. IndexedDB survives.
 */
export async function keep(key: string, text: string): Promise<boolean> {
  const isInLocalStorage = stored(() => {
    localStorage.removeItem(key); // if there is no room, the old text must not hide the new
    localStorage.setItem(key, text);
    return true;
  });
  const written = await inDatabase("readwrite", (table) => table.put({ key, text }));
  return Boolean(isInLocalStorage || written);
}

/** Every kept text whose key starts with `prefix`, by its key. */
export async function recall(prefix: string): Promise<Map<string, string>> {
  const rows = await inDatabase<{ key: string; text: string }[]>("readonly", (table) =>
    table.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)),
  );
  const texts = new Map(rows?.map(({ key, text }) => [key, text]));
  for (const [key, text] of inLocalStorage(prefix)) texts.set(key, text);
  return texts;
}

export function inLocalStorage(prefix: string): [key: string, text: string][] {
  const entries = stored(() => Object.entries<string>(localStorage)) ?? [];
  return entries.filter(([key]) => key.startsWith(prefix));
}

/** A page's file name, which stays when Moodle moves it. /week2/index.html is /week2/. */
export function pageName(path: string): string {
  return path.replace(/.*\//, "").replace(/^index\.html?$/, "");
}

/** The result of one request, or nothing if the browser refuses. */
function inDatabase<T>(
  mode: IDBTransactionMode,
  ask: (table: IDBObjectStore) => IDBRequest<T>,
): Promise<T | undefined> {
  // It is opened each time, since Safari drops the connections of a tab in the background.
  const database = new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "key" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
  const run = (opened: IDBDatabase) =>
    new Promise<T>((resolve, reject) => {
      const transaction = opened.transaction(TABLE, mode);
      const request = ask(transaction.objectStore(TABLE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opened.close(); // which waits for the transaction
    });
  return database.then(run).catch(() => undefined);
}
