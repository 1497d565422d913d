// The files of an exported page.

const ROOT = new URL("..", import.meta.url);

/** @param {string} path */
export async function fetchFile(path) {
  const response = await fetch(new URL(path, ROOT)).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be fetched`);
  return response;
}

/** Also keeps it for offline use, as offline.js does with the files that every game needs. @param {string} path */
export async function fetchAndKeep(path) {
  const response = await fetchFile(path);
  const copy = response.clone();
  // Only a secure page has a cache, and that may be full.
  globalThis.caches
    ?.open(ROOT.href)
    .then((cache) => cache.put(new URL(path, ROOT), copy))
    .catch(() => {});
  return response;
}
