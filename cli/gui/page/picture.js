// The editor's bar that turns a picture into a board, as `ice show --threshold` does.

import * as api from './api.js';
import {button, find, plural, setText, showProblem} from './dom.js';
import {decodeBase64} from './packing.js';

/** @typedef {import('./api.js').Rows} Rows */
/** @typedef {import('./files.js').Picture} Picture */
/** @typedef {{width: number, height: number, levels: Uint8Array}} Greys */

// In cells. A board of this size still shows a picture, and can be played without zooming.
const PRESET_SIDE = 48;

const WHITE = 255;

/** @type {(id: string) => HTMLInputElement} */
const input = (id) => find(`picture-${id}`, HTMLInputElement);

/**
 * @param {Greys} greys
 * @param {number} percent
 * @param {boolean} inverted
 * @param {number} margin
 * @returns {Rows}
 */
function boardOf({width, height, levels}, percent, inverted, margin) {
  const limit = Math.max(1, percent * WHITE / 100);
  const side = '.'.repeat(margin);
  const rows = Array.from({length: height}, (_, y) => {
    const row = levels.subarray(y * width, (y + 1) * width);
    const marks = Array.from(row, (level) => ((level < limit) !== inverted ? '#' : '.'));
    return side + marks.join('') + side;
  });
  const blank = Array(margin).fill('.'.repeat(width + 2 * margin));
  return [...blank, ...rows, ...blank];
}

export class PictureBar {
  /**
   * @param {{side: number, cells: number}} largest
   * @param {(side: Picture['side'], board: Rows, settled: boolean) => void} onBoard It is not
   *     settled while the slider is held.
   */
  constructor(largest, onBoard) {
    this.largest = largest;
    this.onBoard = onBoard;
    /** @type {Picture | null} */
    this.picture = null;
    /** @type {Greys | null} */
    this.greys = null;

    input('threshold').oninput = () => this.apply(false);
    input('threshold').onchange = input('invert').onchange = () => this.apply(true);
    input('width').onchange = () => this.setWidth(input('width').valueAsNumber);
    input('height').onchange = input('margin').onchange = () => this.rescale();
    button('picture-done').onclick = () => this.close();
  }

  /** @param {Picture} picture */
  open(picture) {
    this.picture = picture;
    this.greys = null;
    setText('picture-name', picture.upload.name);
    find('picture', HTMLElement).hidden = false;
    const {width, height, block} = picture;
    const pixelsPerCell = Math.max(block, Math.max(width, height) / PRESET_SIDE);
    return this.setWidth(Math.round(width / pixelsPerCell));
  }

  close() {
    this.picture = null;
    find('picture', HTMLElement).hidden = true;
  }

  /**
   * The height follows, so that the picture keeps its shape.
   * @private
   * @param {number} width
   */
  async setWidth(width) {
    const {picture} = this;
    if (!picture) return;
    input('width').valueAsNumber = Math.max(1, width);
    input('height').valueAsNumber = Math.max(1, Math.round(width * picture.height / picture.width));
    await this.rescale();
  }

  /** @private */
  async rescale() {
    const {picture, largest} = this;
    const fields = ['width', 'height', 'margin'].map(input);
    if (!picture || !fields.every((field) => field.reportValidity())) return;
    const [width, height, margin] = fields.map((field) => field.valueAsNumber);
    const sides = [width + 2 * margin, height + 2 * margin];
    if (Math.max(...sides) > largest.side || sides[0] * sides[1] > largest.cells) {
      showProblem(`With its margin, a board has at most ${plural(largest.cells, 'cell')}, ` +
        `and ${largest.side} on a side.`);
      this.greys = null;
      return;
    }
    try {
      const {greys} = await api.greys(picture.upload, width, height);
      if (picture !== this.picture) return;
      this.greys = {width, height, levels: decodeBase64(greys)};
      showProblem();
      this.apply(true);
    } catch (error) {
      showProblem(error);
    }
  }

  /**
   * @private
   * @param {boolean} settled
   */
  apply(settled) {
    const percent = input('threshold').valueAsNumber;
    setText('picture-percent', `${percent}%`);
    if (!this.picture || !this.greys || !input('margin').checkValidity()) return;
    const margin = input('margin').valueAsNumber;
    const board = boardOf(this.greys, percent, input('invert').checked, margin);
    this.onBoard(this.picture.side, board, settled);
  }
}
