// Calls the server.

/** @typedef {Record<string, string>} Fields */

/** @param {string} url @param {RequestInit} options */
async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is `wildzero web` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} path @param {Fields} fields */
export function get(path, fields = {}) {
  return call(`api/${path}?${new URLSearchParams(fields)}`, {});
}

/** @param {string} path @param {Fields} fields */
export function post(path, fields) {
  return call(`api/${path}`, { method: "POST", body: new URLSearchParams(fields) });
}
