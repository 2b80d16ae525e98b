// Sends files to the server in pieces. They are not keys, so their bytes arrive unchanged and
// never run as commands. upload.go has the messages.

import { link } from "./play-link.js";

// A piece is small, so that the server keeps hearing from the page on a slow link.
const pieceBytes = 12 << 10;

// readFiles reads a list of { name, blob }. It stops one byte past the limit, which is enough for
// the server to refuse them. It fails if a file has been changed or deleted since it was chosen.
export async function readFiles(files, limit) {
  const read = [];
  let room = limit + 1;
  for (const { name, blob } of files) {
    const start = blob.size > room ? blob.slice(0, room) : blob;
    const bytes = new Uint8Array(await start.arrayBuffer().catch(() => {
      throw new Error(`${name} cannot be read. If it has changed since you chose it, choose it again.`);
    }));
    room -= bytes.length;
    read.push({ name, bytes });
  }
  return read;
}

// upload sends what readFiles returned, and then end. It returns false if the link is down.
export function upload(files, end) {
  const pieces = [];
  for (const { name, bytes } of files) {
    pieces.push({ file: name });
    for (let at = 0; at < bytes.length; at += pieceBytes) {
      pieces.push({ data: btoa(String.fromCharCode(...bytes.subarray(at, at + pieceBytes))) });
    }
  }
  return [...pieces, { end }].every((piece) => link.tell({ upload: piece }));
}
