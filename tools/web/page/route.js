// The page's address: "#VIEW?FIELDS".
import { encode } from "./api.js";

export function currentAddress() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)$/) ?? [];
  return { view: view || "play", fields: new URLSearchParams(query) };
}

/** @param {string} view @param {import("./api.js").Fields} fields */
export const link = (view, fields) => `#${view}?${encode(fields)}`;

/** Notes what a view now shows, unless the user has left it. @param {string} view @param {import("./api.js").Fields} fields */
export function noteAddress(view, fields) {
  const hash = link(view, fields);
  if (currentAddress().view === view && location.hash !== hash) history.replaceState(null, "", hash);
}
