// A whole list of slides, with a place in it. The server has checked them, so going to any step is
// only a matter of lifting bits and putting them down.

import {decodeBase64} from './api.js';

/** @typedef {import('./api.js').Rows} Rows */
/** @typedef {import('./api.js').Slide} Slide */

const BIT = '#'.charCodeAt(0);
const ICE = '.'.charCodeAt(0);

export class Recording {
  /**
   * @param {Rows} start
   * @param {string} packedSlides As PackSlides() in cli/gui/json.h makes them.
   */
  constructor(start, packedSlides) {
    this.width = start[0].length;
    this.height = start.length;
    this.cells = new TextEncoder().encode(start.join(''));
    this.slides = new DataView(decodeBase64(packedSlides).buffer);
    this.length = this.slides.byteLength / 4;
    this.step = 0;
  }

  /** @param {number} step It is kept within the list. */
  seek(step) {
    const goal = Math.min(Math.max(step, 0), this.length);
    for (; this.step < goal; ++this.step) {
      this.cells[this.origin(this.step)] = ICE;
      this.cells[this.destination(this.step)] = BIT;
    }
    for (; this.step > goal; --this.step) {
      this.cells[this.destination(this.step - 1)] = ICE;
      this.cells[this.origin(this.step - 1)] = BIT;
    }
  }

  /** @returns {Rows} */
  position() {
    const text = new TextDecoder().decode(this.cells);
    const {width, height} = this;
    return Array.from({length: height}, (_, y) => text.slice(y * width, (y + 1) * width));
  }

  /**
   * The last slides that were made, oldest first.
   * @param {number} most
   */
  recent(most) {
    const first = Math.max(0, this.step - most);
    return Array.from({length: this.step - first}, (_, i) => this.slide(first + i));
  }

  /**
   * @private
   * @param {number} index
   * @returns {Slide}
   */
  slide(index) {
    const [[x, y], [toX, toY]] = [this.origin(index), this.destination(index)]
        .map((cell) => [cell % this.width, Math.floor(cell / this.width)]);
    if (y === toY) return [x, y, x < toX ? 'E' : 'W', toX, toY];
    return [x, y, y < toY ? 'S' : 'N', toX, toY];
  }

  /**
   * @private
   * @param {number} index
   */
  origin(index) {
    return this.slides.getUint16(4 * index, true);
  }

  /**
   * @private
   * @param {number} index
   */
  destination(index) {
    return this.slides.getUint16(4 * index + 2, true);
  }
}
