// The shelf's files, in IndexedDB. The program cannot wait for a promise, so it is given a number to ask again by.

/** @typedef {{ name: string, content: Uint8Array }} StoredFile */
/** @typedef {{ files: StoredFile[] | undefined } | { error: Error }} Answer */

const DATABASE = "uprising";
const FILES = "files";

/** @type {Promise<IDBDatabase> | undefined} */
let connection;
/** @type {Map<number, Answer>} */
const answers = new Map();
let lastRequest = 0;
/** Those of the next commit. @type {Map<string, Uint8Array | undefined>} */
let changes = new Map();
let hasAskedToPersist = false;

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      // A later release can then change the database while this tab is open.
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
  });
  return connection;
}

/**
 * Gives the number of the request at once.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => StoredFile[] | undefined} begin It gives a function that tells the result.
 */
function transact(mode, begin) {
  const request = ++lastRequest;
  const attempt = async () => {
    const transaction = (await connect()).transaction(FILES, mode);
    const result = begin(transaction.objectStore(FILES));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result();
  };
  attempt().then(
    (files) => answers.set(request, { files }),
    (cause) => {
      // Safari drops the connection of a tab that has been in the background.
      connection = undefined;
      const isFull = cause?.name === "QuotaExceededError";
      const why = isFull ? "the browser's storage is full" : "the browser refuses to store anything for the page";
      answers.set(request, { error: new Error(why, { cause }) });
    },
  );
  return request;
}

/** @param {string[]} names */
export function readFiles(names) {
  return transact("readonly", (store) => {
    const reads = names.map((name) => store.get(name));
    return () => names.map((name, index) => ({ name, content: reads[index].result })).filter(({ content }) => content);
  });
}

/** @param {string} folder */
export function readFolder(folder) {
  return transact("readonly", (store) => {
    const range = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
    const [names, contents] = [store.getAllKeys(range), store.getAll(range)];
    return () => names.result.map((name, index) => ({ name: `${name}`, content: contents.result[index] }));
  });
}

/**
 * @param {string} name
 * @param {Uint8Array | undefined} content Without it, the file is removed.
 */
export function addChange(name, content) {
  changes.set(name, content);
}

/**
 * Makes the changes that were added, unless the guarded file no longer holds what is expected.
 * @param {string | undefined} guarded
 * @param {Uint8Array | undefined} expected
 */
export function commitChanges(guarded, expected) {
  // Unless it is asked, a browser may clear a site that has not been visited for a week.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  const taken = changes;
  changes = new Map();
  return transact("readwrite", (store) => {
    let isMade = false;
    const found = store.get(guarded ?? "");
    found.onsuccess = () => {
      isMade = found.result?.join() === expected?.join();
      if (!isMade) return;
      for (const [name, content] of taken) {
        if (content) store.put(content, name);
        else store.delete(name);
      }
    };
    return () => (isMade ? [] : undefined);
  });
}

/** @param {number} request */
export function isAnswered(request) {
  return answers.has(request);
}

/** @param {number} request */
export function takeAnswer(request) {
  const answer = answers.get(request);
  answers.delete(request);
  if (answer && "error" in answer) throw answer.error;
  return answer?.files;
}
