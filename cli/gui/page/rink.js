// What the game and the editor both draw on: ice, a grid, coordinates, a cursor, and a zoom.

import {addShape, setAttributes} from './dom.js';
import {square} from './shapes.js';

/** @typedef {import('./api.js').Cell} Cell */

// In pixels.
const MARGIN = 22;
const CORNER_RADIUS = 10;
const RULER_FONT = 11;
const RULER_SPACING = 22;
const SMALLEST_CELL = 2;
const LARGEST_CELL = 500;
const LARGEST_FITTED_CELL = 128;
const DETAILED_CELL = 20;

const ZOOM_STEP = 1.4;
const WHEEL_PER_ZOOM_STEP = 100;

/** One shape for each bit of a board, as a path a row, so that a move redraws two rows at most. */
export class Layer {
  /**
   * @param {Element} parent
   * @param {string} className
   * @param {import('./shapes.js').Outline} outline
   */
  constructor(parent, className, outline) {
    this.group = addShape(parent, 'g', {class: className});
    this.outline = outline;
    /** @type {string[]} */
    this.rows = [];
  }

  /** @param {string[]} rows */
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

export class Rink {
  /**
   * @param {SVGSVGElement} svg Its parent scrolls.
   * @param {number} smallestFitted Below this cell size the board scrolls instead of shrinking.
   * @param {() => void} onView Called when other cells may have come into view.
   */
  constructor(svg, smallestFitted, onView = () => undefined) {
    this.svg = svg;
    this.viewport = /** @type {HTMLElement} */ (svg.parentElement);
    this.smallestFitted = smallestFitted;
    this.onView = onView;
    this.width = 0;
    this.height = 0;
    this.pixels = 1;
    this.chosenPixels = 0;
    this.ice = addShape(svg, 'rect', {class: 'ice'});
    this.grid = addShape(svg, 'path', {class: 'grid'});
    this.ruler = addShape(svg, 'g', {'class': 'ruler', 'aria-hidden': 'true'});
    this.content = addShape(svg, 'g');
    this.cursor = addShape(svg, 'path', {class: 'cursor overlay'});

    new ResizeObserver(() => this.layOut()).observe(this.viewport, {box: 'border-box'});
    this.viewport.addEventListener('scroll', onView);
    this.viewport.addEventListener('wheel', (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(-event.deltaY / WHEEL_PER_ZOOM_STEP, event);
    });
    svg.addEventListener('pointerdown', () => svg.classList.remove('keyboard'));
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  setSize(width, height) {
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    let lines = '';
    for (let x = 1; x < width; ++x) lines += `M${x} 0v${height}`;
    for (let y = 1; y < height; ++y) lines += `M0 ${y}h${width}`;
    this.grid.setAttribute('d', lines);
    this.layOut();
  }

  /** @param {number} pixels The side of a cell, or 0 to follow the window. */
  setPixels(pixels) {
    this.chosenPixels = pixels && Math.min(Math.max(pixels, SMALLEST_CELL), LARGEST_CELL);
    this.layOut();
  }

  /** Shows the whole board, however small its cells get. */
  fit() {
    this.smallestFitted = SMALLEST_CELL;
    this.setPixels(0);
  }

  /**
   * @param {number} steps Negative to zoom out.
   * @param {{x: number, y: number}} [anchor] The point of the window that stays; else the middle.
   */
  zoom(steps, anchor) {
    const view = this.viewport.getBoundingClientRect();
    const {x, y} = anchor || {x: view.x + view.width / 2, y: view.y + view.height / 2};
    const before = this.svg.getBoundingClientRect();
    this.setPixels(this.pixels * ZOOM_STEP ** steps);
    const after = this.svg.getBoundingClientRect();
    this.viewport.scrollBy(after.x + (x - before.x) * after.width / before.width - x,
        after.y + (y - before.y) * after.height / before.height - y);
  }

  /** @private */
  layOut() {
    if (this.width === 0) return;
    const fitting = Math.floor(Math.min(LARGEST_FITTED_CELL,
        (this.viewport.offsetWidth - 2 * MARGIN - 1) / this.width,
        (this.viewport.offsetHeight - 2 * MARGIN - 1) / this.height));
    this.pixels = this.chosenPixels || Math.max(fitting, this.smallestFitted);
    const margin = MARGIN / this.pixels;
    setAttributes(this.svg, {
      width: this.width * this.pixels + 2 * MARGIN,
      height: this.height * this.pixels + 2 * MARGIN,
      viewBox: `${-margin} ${-margin} ${this.width + 2 * margin} ${this.height + 2 * margin}`,
    });
    const rx = Math.min(0.16, CORNER_RADIUS / this.pixels);
    setAttributes(this.ice, {width: this.width, height: this.height, rx});
    this.svg.classList.toggle('small', this.pixels < DETAILED_CELL);
    this.drawRuler();
    this.onView();
  }

  /** @private */
  drawRuler() {
    const {pixels, ruler} = this;
    const every = [1, 2, 5, 10].find((cells) => cells * pixels >= RULER_SPACING) || 20;
    ruler.replaceChildren();
    // In pixels, because browsers round up fonts as small as a fraction of a cell.
    setAttributes(ruler, {'transform': `scale(${1 / pixels})`, 'font-size': RULER_FONT});
    for (let x = 0; x < this.width; x += every) {
      addShape(ruler, 'text', {x: (x + 0.5) * pixels, y: -MARGIN / 2}).textContent = String(x);
    }
    for (let y = 0; y < this.height; y += every) {
      addShape(ruler, 'text', {x: -MARGIN / 2, y: (y + 0.5) * pixels}).textContent = String(y);
    }
  }

  /**
   * The cell at a point of the window. It may lie off the board.
   * @param {number} clientX
   * @param {number} clientY
   * @returns {Cell}
   */
  cellAt(clientX, clientY) {
    const {left, top} = this.svg.getBoundingClientRect();
    return {
      x: Math.floor((clientX - left - MARGIN) / this.pixels),
      y: Math.floor((clientY - top - MARGIN) / this.pixels),
    };
  }

  /** @param {Cell} cell */
  contains({x, y}) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** @returns {(cell: Cell) => boolean} Whether a cell is in view, or next to one that is. */
  visibility() {
    const {left, top, right, bottom} = this.viewport.getBoundingClientRect();
    const first = this.cellAt(left, top);
    const last = this.cellAt(right, bottom);
    return ({x, y}) => x >= first.x - 1 && x <= last.x + 1 && y >= first.y - 1 && y <= last.y + 1;
  }

  /**
   * Shows the keyboard's cursor and scrolls to it.
   * @param {Cell} cell
   */
  pointAt({x, y}) {
    this.cursor.setAttribute('d', square(x, y));
    this.svg.classList.add('keyboard');
    this.svg.focus({preventScroll: true});
    this.cursor.scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
}
