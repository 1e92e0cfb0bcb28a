// One board of the editor, drawn on with the pointer or the keyboard.

import {ARROW_KEYS, has} from './cells.js';
import {Layer, Rink} from './rink.js';
import {circle, square} from './shapes.js';

/** @typedef {import('./api.js').Cell} Cell */
/** @typedef {import('./api.js').Rows} Rows */

// In pixels.
const SMALLEST_FITTED_CELL = 7;

export class Canvas {
  /**
   * @param {SVGSVGElement} svg
   * @param {'start' | 'end'} side
   * @param {(cells: Cell[], on: boolean) => void} onPaint
   */
  constructor(svg, side, onPaint) {
    this.onPaint = onPaint;
    this.rink = new Rink(svg, SMALLEST_FITTED_CELL);
    const {content} = this.rink;
    this.other = side === 'start' ?
      new Layer(content, 'ends shadow', square) : new Layer(content, 'bits shadow', circle);
    this.own = side === 'start' ?
      new Layer(content, 'bits', circle) : new Layer(content, 'ends', square);
    this.cursor = {x: 0, y: 0};
    this.ink = true;

    svg.onpointerdown = (event) => this.startStroke(event);
    svg.onpointermove = (event) => {
      if (svg.hasPointerCapture(event.pointerId)) this.strokeTo(this.rink.cellAt(event.x, event.y));
    };
    svg.onkeydown = (event) => this.press(event);
  }

  /**
   * @param {Rows} own
   * @param {Rows} other Shown faintly.
   */
  draw(own, other) {
    this.rink.setSize(own[0].length, own.length);
    this.own.draw(own);
    this.other.draw(other);
  }

  /**
   * A stroke that starts on a bit erases.
   * @private
   * @param {PointerEvent} event
   */
  startStroke(event) {
    const cell = this.rink.cellAt(event.x, event.y);
    if (event.button !== 0 || !this.rink.contains(cell)) return;
    this.rink.svg.setPointerCapture(event.pointerId);
    this.cursor = cell;
    this.flip();
  }

  /**
   * Paints the cells on the way too, which a quick hand skips.
   * @private
   * @param {Cell} to
   */
  strokeTo(to) {
    const from = this.cursor;
    const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    const way = Array.from({length}, (_, i) => ({
      x: Math.round(from.x + (to.x - from.x) * (i + 1) / length),
      y: Math.round(from.y + (to.y - from.y) * (i + 1) / length),
    }));
    this.cursor = to;
    if (length > 0) this.onPaint(way.filter((cell) => this.rink.contains(cell)), this.ink);
  }

  /** @private */
  flip() {
    this.ink = !has(this.own.rows, this.cursor);
    this.onPaint([this.cursor], this.ink);
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  press(event) {
    const heading = ARROW_KEYS[event.key];
    if (!heading && event.key !== ' ' && event.key !== 'Enter') return;
    event.preventDefault();
    const {dx, dy} = heading || {dx: 0, dy: 0};
    this.cursor = {
      x: Math.min(Math.max(this.cursor.x + dx, 0), this.rink.width - 1),
      y: Math.min(Math.max(this.cursor.y + dy, 0), this.rink.height - 1),
    };
    this.rink.pointAt(this.cursor);
    if (!heading) this.flip();
  }
}
