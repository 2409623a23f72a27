// A fight as a link or a file. Both hold a scenario's text, and nothing else.

import { html } from "./dom.js";

/** The 1 is the version: the text, deflated, in base 64. What follows a `#` is never sent to a server. */
const MARK = "#link=1.";

/** @param {BlobPart} contents @param {GenericTransformStream} stream @returns {Response} */
function through(contents, stream) {
  return new Response(new Blob([contents]).stream().pipeThrough(stream));
}

/** @param {string} text @returns {Promise<string>} */
export async function linkTo(text) {
  const bytes = new Uint8Array(await through(text, new CompressionStream("deflate")).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(MARK + digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** @param {string} hash @returns {Promise<string | null>} Null if it is no link to a fight. */
export async function textIn(hash) {
  if (!hash.startsWith("#link=")) return null;
  if (!hash.startsWith(MARK)) throw new Error("that link is from a later version of Beleaguer");
  try {
    const letters = atob(hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    return await through(bytes, new DecompressionStream("deflate")).text();
  } catch {
    throw new Error("that link has been cut short or changed. Ask for the fight as a file");
  }
}

/** @param {string} text @param {string} name Without its ending. */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  html("a", { href, download: `${name}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
