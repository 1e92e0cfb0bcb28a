// What the server sends as bytes, because JSON would be too slow for it.

/** @typedef {import('./api.js').Slide} Slide */

/** @param {string} text */
export function decodeBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** As PackSlides() in cli/gui/json.h makes them. A cell's number is y * width + x. */
export class PackedSlides {
  /**
   * @param {string} base64
   * @param {number} width
   */
  constructor(base64, width) {
    this.bytes = new DataView(decodeBase64(base64).buffer);
    this.width = width;
    this.length = this.bytes.byteLength / 4;
  }

  /** @param {number} index */
  origin(index) {
    return this.bytes.getUint16(4 * index, true);
  }

  /** @param {number} index */
  destination(index) {
    return this.bytes.getUint16(4 * index + 2, true);
  }

  /** @returns {Slide[]} */
  slice(begin = 0, end = this.length) {
    const {width} = this;
    return Array.from({length: end - begin}, (_, i) => {
      const from = this.origin(begin + i);
      const to = this.destination(begin + i);
      const x = from % width;
      const y = (from - x) / width;
      const toX = to % width;
      const toY = (to - toX) / width;
      if (y === toY) return [x, y, x < toX ? 'E' : 'W', toX, toY];
      return [x, y, y < toY ? 'S' : 'N', toX, toY];
    });
  }
}
