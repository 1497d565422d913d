// A game whose name carries its definition, so that every address, session and stored game can: NAME~DATA.
// src/library/catalogue/packed.rs reads the same form, within the same limits.

const MOST_TEXT_BYTES = 64 << 10;
const MOST_DATA_BYTES = 16 << 10;

/** @param {string} name */
export const isPacked = (name) => /^[^~]*~[\w-]*$/.test(name);

/** The name that people see. @param {string} name */
export const shortName = (name) => (isPacked(name) ? name.split("~")[0] : name);

/**
 * @param {string} name
 * @param {string} text
 */
export async function pack(name, text) {
  if (!/^[\p{L}\p{N}_-]{1,40}$/u.test(name)) throw new Error("the name must be 1 to 40 letters, digits and hyphens");
  const plain = new Blob([text]);
  const tooLong = new Error("the definition is too long for a link: `anyboard serve -g FILE` plays a larger one");
  if (plain.size > MOST_TEXT_BYTES) throw tooLong;
  const deflated = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length > MOST_DATA_BYTES) throw tooLong;
  return `${name}~${data}`;
}

/** The text of the definition. @param {string} packed */
export async function unpack(packed) {
  const data = packed.split("~")[1];
  const chunks = [];
  let bytes = 0;
  try {
    const deflated = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const reader = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
    // A little data can stand for a great deal of text.
    for (let chunk; bytes <= MOST_TEXT_BYTES && (chunk = (await reader.read()).value); bytes += chunk.length) {
      chunks.push(chunk);
    }
  } catch {
    throw new Error("the definition in the link is damaged or cut short");
  }
  if (bytes > MOST_TEXT_BYTES) throw new Error(`a link carries a definition of at most ${MOST_TEXT_BYTES} bytes`);
  return new Blob(chunks).text();
}
