// Sending a file of any size to the table.

import { call } from "./api.js";

const PIECE = 16_000_000;

/**
 * POST a file, in pieces if it is large. Resolves to the answer to the last piece.
 * @param {string} path
 * @param {File} file
 * @param {Record<string, string>} [query]
 * @param {(share: number) => void} [onProgress] Hears how much has been sent, from 0 to 1.
 * @returns {Promise<any>}
 */
export async function upload(path, file, query = {}, onProgress = undefined) {
  const asked = new URLSearchParams({ ...query, name: file.name });
  if (file.size <= PIECE) return call("POST", `${path}?${asked}`, file);
  asked.set("size", String(file.size));
  let answer;
  for (let offset = 0; offset < file.size; offset += PIECE) {
    onProgress?.(offset / file.size);
    asked.set("offset", String(offset));
    answer = await call("POST", `${path}?${asked}`, file.slice(offset, offset + PIECE));
  }
  return answer;
}
