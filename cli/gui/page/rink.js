// What the game and the editor both draw on: ice, a grid, coordinates, a cursor, and a zoom.

import {addShape, setAttributes} from './dom.js';
import {square} from './shapes.js';

/** @typedef {import('./api.js').Cell} Cell */

// In pixels.
const MARGIN = 22;
const CORNER_RADIUS = 10;
const RULER_FONT = 11;
const RULER_SPACING = 22;
const SMALLEST_FITTED_CELL = 0.2;
const SMALLEST_CELL = 2;
const LARGEST_CELL = 500;
const LARGEST_FITTED_CELL = 128;
const DETAILED_CELL = 20;

const RULER_STEPS = [1, 2, 5, 10, 20, 50, 100, 200];
const ZOOM_STEP = 1.4;
const WHEEL_PER_ZOOM_STEP = 100;

export class Rink {
  /**
   * @param {SVGSVGElement} svg Its parent scrolls.
   * @param {() => void} onZoom Called when the size of a cell may have changed.
   */
  constructor(svg, onZoom) {
    this.svg = svg;
    this.viewport = /** @type {HTMLElement} */ (svg.parentElement);
    this.onZoom = onZoom;
    // It lies under the SVG, exactly on the ice.
    this.bitmap = this.viewport.insertBefore(document.createElement('canvas'), svg);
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
    const smallest = Math.min(SMALLEST_CELL, this.fitting());
    this.chosenPixels = pixels && Math.min(Math.max(pixels, smallest), LARGEST_CELL);
    this.layOut();
  }

  /** Shows the whole board, however small its cells get. */
  fit() {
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

  /**
   * The size of a cell at which the whole board is in view. Whole pixels keep the cells even, which
   * is worth the lost room unless there are only one or two.
   * @private
   */
  fitting() {
    const exact = Math.min(LARGEST_FITTED_CELL,
        (this.viewport.offsetWidth - 2 * MARGIN - 1) / this.width,
        (this.viewport.offsetHeight - 2 * MARGIN - 1) / this.height);
    return exact >= SMALLEST_CELL ? Math.floor(exact) : Math.max(exact, SMALLEST_FITTED_CELL);
  }

  /** @private */
  layOut() {
    if (this.width === 0) return;
    this.pixels = this.chosenPixels || this.fitting();
    const margin = MARGIN / this.pixels;
    setAttributes(this.svg, {
      width: this.width * this.pixels + 2 * MARGIN,
      height: this.height * this.pixels + 2 * MARGIN,
      viewBox: `${-margin} ${-margin} ${this.width + 2 * margin} ${this.height + 2 * margin}`,
    });
    Object.assign(this.bitmap.style, {
      width: `${this.width * this.pixels}px`,
      height: `${this.height * this.pixels}px`,
      padding: `${MARGIN}px`,
    });
    const rx = Math.min(0.16, CORNER_RADIUS / this.pixels);
    setAttributes(this.ice, {width: this.width, height: this.height, rx});
    this.svg.classList.toggle('small', this.pixels < DETAILED_CELL);
    this.drawRuler();
    this.onZoom();
  }

  /** @private */
  drawRuler() {
    const {pixels, ruler} = this;
    const spacing = Math.max(this.width, this.height) > 100 ? 1.5 * RULER_SPACING : RULER_SPACING;
    const every = RULER_STEPS.find((cells) => cells * pixels >= spacing) || 500;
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
