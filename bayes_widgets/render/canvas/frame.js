/** Unpacks a frame: zlib around a JSON header and the arrays that it points to. */

/** Packed coordinates are this many steps across a plot. */
export const STEPS = 8192;
/** The packed coordinate that lifts the pen. */
export const GAP = -32768;

/**
 * @param {BufferSource} packed
 * @returns {Promise<import("./types").Frame>}
 */
export async function decode(packed) {
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(packed);
  writer.close();
  // A Response or a Blob would gather these too, but by way of several turns of a busy page's event loop.
  /** @type {Uint8Array[]} */
  const chunks = [];
  const reader = stream.readable.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value);
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  const { buffer } = whole;
  const start = 4 + new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4));
  return JSON.parse(header, (_, value) => {
    if (!value?.array) return value;
    const bytes = buffer.slice(start + value.from, start + value.to);
    const array = value.array === "int16" ? new Int16Array(bytes) : new Uint8Array(bytes);
    for (let i = 1; i < array.length; i++) array[i] += array[i - 1]; // sent as differences
    return array;
  });
}
