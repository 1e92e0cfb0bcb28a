// The bits and the end squares on a rink: as shapes, or as one pixel for each cell where shapes
// would be too small to see or too many to redraw in time.

import {bitAt} from './cells.js';
import {addShape} from './dom.js';
import {circle, square} from './shapes.js';

/** @typedef {import('./api.js').Rows} Rows */

// In pixels.
const SMALLEST_CELL_WITH_SHAPES = 6;

// Browsers redraw this many cells as shapes within a frame.
const MOST_CELLS_IN_A_HURRY = 48 * 48;

// For a bare cell, an end, a bit, and a bit on an end; by which of the two is drawn faintly.
const PALETTES = {
  none: [0xfbfdff, 0x10151f, 0x6aa7ff, 0x1b62d6],
  ends: [0xfbfdff, 0xdfe1e4, 0x2b7fff, 0x2b7fff],
  bits: [0xfbfdff, 0x10151f, 0xe2eeff, 0x10151f],
};

/** One shape for each bit of a board, as a path a row, so that a move redraws two rows at most. */
class Layer {
  /**
   * @param {Element} parent
   * @param {string} className
   * @param {import('./shapes.js').Outline} outline
   */
  constructor(parent, className, outline) {
    this.group = addShape(parent, 'g', {class: className});
    this.outline = outline;
    /** @type {Rows} */
    this.rows = [];
  }

  /** @param {Rows} rows */
  draw(rows) {
    const paths = this.group.children;
    while (paths.length > rows.length) paths[rows.length].remove();
    rows.forEach((row, y) => {
      if (row === this.rows[y]) return;
      const outlines = [...row].map((mark, x) => (mark === '#' ? this.outline(x, y) : ''));
      (paths[y] || addShape(this.group, 'path')).setAttribute('d', outlines.join(''));
    });
    this.rows = rows;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Rows} bits
 * @param {Rows} ends
 * @param {number[]} palette
 */
function paint(canvas, bits, ends, palette) {
  const image = new ImageData(bits[0].length, bits.length);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = new Uint32Array(palette.length);
  palette.forEach((rgb, i) => new DataView(colours.buffer).setUint32(4 * i, rgb << 8 | 0xff));
  const {width} = image;
  bits.forEach((row, y) => {
    const endRow = ends[y];
    for (let x = 0; x < width; ++x) {
      pixels[y * width + x] = colours[2 * bitAt(row, x) + bitAt(endRow, x)];
    }
  });
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

export class Scene {
  /**
   * @param {import('./rink.js').Rink} rink
   * @param {keyof typeof PALETTES} faint
   */
  constructor(rink, faint) {
    this.rink = rink;
    this.palette = PALETTES[faint];
    const {content} = rink;
    this.endLayer = new Layer(content, faint === 'ends' ? 'ends shadow' : 'ends', square);
    this.underBits = addShape(content, 'g');
    this.bitLayer = new Layer(content, faint === 'bits' ? 'bits shadow' : 'bits', circle);
    if (faint === 'bits') content.append(this.endLayer.group);
    /** @type {{bits: Rows, ends: Rows, hurried: boolean} | null} */
    this.shown = null;
  }

  /**
   * @param {Rows} bits
   * @param {Rows} ends
   * @param {boolean} hurried Whether very different positions will follow quickly.
   */
  draw(bits, ends, hurried = false) {
    this.shown = {bits, ends, hurried};
    this.rink.setSize(ends[0].length, ends.length);
    this.redraw();
  }

  /** Call it when the size of a cell may have changed. */
  redraw() {
    if (!this.shown) return;
    const {bits, ends, hurried} = this.shown;
    const {rink} = this;
    const coarse = rink.pixels < SMALLEST_CELL_WITH_SHAPES ||
      (hurried && rink.width * rink.height > MOST_CELLS_IN_A_HURRY);
    rink.viewport.classList.toggle('coarse', coarse);
    this.bitLayer.draw(coarse ? [] : bits);
    this.endLayer.draw(coarse ? [] : ends);
    if (coarse) paint(rink.bitmap, bits, ends, this.palette);
  }
}
