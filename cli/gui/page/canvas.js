// One board of the editor. It turns the pointer and the keyboard into gestures.

import {ARROW_KEYS, sameCell} from './cells.js';
import {addShape} from './dom.js';
import {Rink} from './rink.js';
import {Scene} from './scene.js';
import {square} from './shapes.js';

/** @typedef {import('./api.js').Cell} Cell */

/**
 * @typedef {object} GestureListener
 * @property {(path: Cell[]) => void} preview The gesture has come through these cells so far.
 * @property {() => void} finish
 * @property {() => boolean} isOneTouch Whether one press of a key is a whole gesture.
 */

export class Canvas {
  /**
   * @param {SVGSVGElement} svg
   * @param {'start' | 'end'} side
   * @param {GestureListener} listener
   */
  constructor(svg, side, listener) {
    this.listener = listener;
    this.rink = new Rink(svg, () => this.scene.redraw());
    /** @type {Scene} */
    this.scene = new Scene(this.rink, side === 'start' ? 'ends' : 'bits');
    this.marks = addShape(this.rink.content, 'path', {class: 'marks overlay'});
    this.cursor = {x: 0, y: 0};
    /** @type {Cell[]} Empty between gestures. */
    this.path = [];

    svg.onpointerdown = (event) => this.startStroke(event);
    svg.onpointermove = (event) => {
      if (svg.hasPointerCapture(event.pointerId)) this.moveTo(this.rink.cellAt(event.x, event.y));
    };
    svg.onpointerup = svg.onpointercancel = svg.onblur = () => this.finish();
    svg.onkeydown = (event) => this.press(event);
  }

  /** @param {[number, number][]} cells */
  mark(cells) {
    this.marks.setAttribute('d', cells.map(([x, y]) => square(x, y)).join(''));
  }

  /** Ends the gesture, if there is one. */
  finish() {
    if (this.path.length === 0) return;
    this.path = [];
    this.listener.finish();
  }

  /**
   * @private
   * @param {PointerEvent} event
   */
  startStroke(event) {
    const cell = this.rink.cellAt(event.x, event.y);
    if (event.button !== 0 || !this.rink.contains(cell)) return;
    this.rink.svg.focus({preventScroll: true});  // Ends a gesture on the other board.
    this.finish();
    this.rink.svg.setPointerCapture(event.pointerId);
    this.cursor = cell;
    this.begin();
  }

  /** @private */
  begin() {
    this.path = [this.cursor];
    this.listener.preview(this.path);
  }

  /**
   * @private
   * @param {Cell} cell It may lie off the board.
   */
  moveTo(cell) {
    if (sameCell(cell, this.cursor)) return;
    this.cursor = cell;
    if (this.path.length === 0) return;
    this.path.push(cell);
    this.listener.preview(this.path);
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
    this.moveTo({
      x: Math.min(Math.max(this.cursor.x + dx, 0), this.rink.width - 1),
      y: Math.min(Math.max(this.cursor.y + dy, 0), this.rink.height - 1),
    });
    this.rink.pointAt(this.cursor);
    if (heading) return;
    const begun = this.path.length > 0;
    if (!begun) this.begin();
    if (begun || this.listener.isOneTouch()) this.finish();
  }
}
