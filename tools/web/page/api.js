// Calls the server.

/** @typedef {Record<string, string | number>} Fields */

const PATIENCE_MILLISECONDS = 60_000;
const MOST_BYTES = 1 << 20;

export class ApiError extends Error {
  /** @param {string} message @param {number} status Of HTTP, or 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Whether the same request may yet succeed. @param {unknown} error */
export const isPassing = (error) => error instanceof ApiError && (error.status === 0 || error.status >= 500);

/** @param {string} name @param {Blob} content */
export function checkSize(name, content) {
  if (content.size > MOST_BYTES) throw new Error(`${name} is longer than the limit of 1 MB.`);
}

/** @param {Fields} fields */
export const encode = (fields) => new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));

/** @param {string} url @param {RequestInit} options */
export async function fetchText(url, options = {}) {
  let response, text;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
    text = await response.text();
  } catch {
    throw new ApiError("The server does not answer. Is `wildzero web` still running?", 0);
  }
  if (response.ok) return text;
  throw new ApiError(text, response.status);
}

/** @param {string} path @param {Fields} fields */
export async function get(path, fields = {}) {
  return JSON.parse(await fetchText(`api/${path}?${encode(fields)}`));
}

/** @param {string} path @param {Fields} fields */
export async function post(path, fields) {
  for (const value of Object.values(fields)) checkSize("The text", new Blob([String(value)]));
  return JSON.parse(await fetchText(`api/${path}`, { method: "POST", body: encode(fields) }));
}
