// Fetches the engine's files. It is gzipped by hand, since not every host would do that.

/** @param {URL} address */
export async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The host answered ${response.status}.`);
  return response;
}

const gzipMark = 0x1f;

/**
 * Compiles a program while it arrives.
 * @param {URL} address
 * @param {(bytes: number) => void} onProgress
 */
export async function compile(address, onProgress) {
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ ((await download(address)).body).getReader();
  let [part, bytes] = [await reader.read(), 0];
  // Some hosts label a .gz file so that the browser has unpacked it already.
  const packed = part.value?.[0] === gzipMark;
  const arriving = new ReadableStream({
    async pull(stream) {
      if (part.done) return stream.close();
      onProgress((bytes += part.value.length));
      stream.enqueue(part.value);
      part = await reader.read();
    },
  });
  // eslint-disable-next-line floor/js -- published.js tells a browser that lacks it
  const program = packed ? arriving.pipeThrough(new DecompressionStream('gzip')) : arriving;
  return WebAssembly.compileStreaming(new Response(program, { headers: { 'Content-Type': 'application/wasm' } }));
}
