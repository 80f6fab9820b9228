// The browser's storage, and which of the corpora in it this report is about.

const PREFIX = "compound-finder:";
const SAME_CORPUS_SHARE = 0.6;
const FEWEST_COMPARED = 3;
let storageFailed = false;

/** @template T @param {(storage: Storage) => T} action */
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    storageFailed = true;
    byId("warning").hidden = false;
    return undefined;
  }
}

// Now and then, Chromium gives a file that asks too early an empty storage that keeps nothing.
// Reading the cookies first makes the page wait for the browser.
try {
  void document.cookie;
} catch {
  // Storage is forbidden too then, which its first use reports.
}

const storedNames = (prefix) => (withStorage(Object.keys) ?? []).filter((name) => name.startsWith(prefix));

/** Null if there is no such item, or it is damaged. */
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

function store(name, value) {
  withStorage((storage) => (value ? storage.setItem(name, JSON.stringify(value)) : storage.removeItem(name)));
}

/** The estimated share of the smaller corpus's sentences that the other has too. @param {Sketch[]} sketches */
function overlap(...sketches) {
  const [smaller, larger] = sketches.sort((one, other) => one.sentences - other.sentences);
  // Past its last hash, a sketch that was cut short says nothing.
  const limit = larger.hashes.length < larger.sentences ? Math.max(...larger.hashes) : Infinity;
  const compared = smaller.hashes.filter((hash) => hash <= limit);
  if (!compared.length || compared.length < Math.min(FEWEST_COMPARED, smaller.sentences)) return 0;
  return compared.filter((hash) => larger.hashes.includes(hash)).length / compared.length;
}

/** Each sketch is registered, so that a corpus is still known after it has changed by many small steps. */
function registeredCorpus() {
  const { hashes, sentences } = data.sketch;
  const id = hashes.reduce((sum, hash) => (Math.imul(sum, 31) + hash) >>> 0, sentences).toString(36);
  const registry = `${PREFIX}sketch:`;
  const known = stored(registry + id);
  if (known?.corpus) return known.corpus;
  const alike = storedNames(registry).map(stored)
    .filter((other) => other?.hashes && overlap(other, data.sketch) >= SAME_CORPUS_SHARE)
    .map((other) => other.corpus);
  const work = new Map([...new Set(alike)].map((corpus) => [corpus, storedNames(`${PREFIX}${corpus}/`).length]));
  const corpus = [...work].sort((one, other) => other[1] - one[1])[0]?.[0] ?? id;
  store(registry + id, { corpus, hashes, sentences });
  return corpus;
}

const CORPUS = PREFIX + registeredCorpus();
