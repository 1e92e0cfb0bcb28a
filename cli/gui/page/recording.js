// A whole list of slides, with a place in it. The server has checked them, so going to any step is
// only a matter of lifting bits and putting them down.

import {PackedSlides} from './packing.js';

/** @typedef {import('./api.js').Rows} Rows */

const BIT = '#'.charCodeAt(0);
const ICE = '.'.charCodeAt(0);

export class Recording {
  /**
   * @param {Rows} start
   * @param {string} packedSlides
   */
  constructor(start, packedSlides) {
    this.width = start[0].length;
    this.height = start.length;
    this.cells = new TextEncoder().encode(start.join(''));
    this.slides = new PackedSlides(packedSlides, this.width);
    this.length = this.slides.length;
    this.step = 0;
  }

  /** @param {number} step It is kept within the list. */
  seek(step) {
    const goal = Math.min(Math.max(step, 0), this.length);
    for (; this.step < goal; ++this.step) {
      this.cells[this.slides.origin(this.step)] = ICE;
      this.cells[this.slides.destination(this.step)] = BIT;
    }
    for (; this.step > goal; --this.step) {
      this.cells[this.slides.destination(this.step - 1)] = ICE;
      this.cells[this.slides.origin(this.step - 1)] = BIT;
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
    return this.slides.slice(Math.max(0, this.step - most), this.step);
  }
}
