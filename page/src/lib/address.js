// Addresses within the page: #/VIEW/NAME?QUERY.

/**
 * @typedef {{ view: string, name: string, query: URLSearchParams }} Address
 * @typedef {(address: Address, life: AbortSignal) => Promise<HTMLElement>} View
 */

/** The address of the view that is open. The browser's runs ahead of it until `hashchange` comes. */
let opened = "";

/** Reads the address, for a view that is about to open. @returns {Address} */
export function readAddress() {
  opened = location.hash;
  const [, view = "", name = "", query = ""] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view, name: new URLSearchParams(`n=${name}`).get("n") ?? "", query: new URLSearchParams(query) };
}

/**
 * @param {string} view
 * @param {string} name
 * @param {Record<string, string | null | undefined>} [query] Empty values are left out.
 */
export function addressOf(view, name, query = {}) {
  const pairs = Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []));
  const text = new URLSearchParams(pairs).toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
  return `#/${view}/${encodeURIComponent(name)}${text && "?"}${text}`;
}

/** Opens an address, even if it is the present one. @param {string} address */
export function visit(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Changes the address of the present view, unless the user is on the way to another. @param {string} address */
export function rename(address) {
  if (location.hash !== opened || address === opened) return;
  history.replaceState(null, "", address);
  opened = location.hash;
}
