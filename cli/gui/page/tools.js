// The editor's tools. Each turns a board and a gesture on it into a new board.

import {has, withCells} from './cells.js';

/** @typedef {import('./api.js').Cell} Cell */
/** @typedef {import('./api.js').Rows} Rows */

/**
 * `path` holds the cells that the gesture has come through. One that begins on a bit erases.
 * @typedef {(rows: Rows, path: Cell[]) => Rows} Tool
 */

/** @type {(from: number, to: number) => number[]} */
const span = (from, to) =>
  Array.from({length: Math.abs(to - from) + 1}, (_, i) => Math.min(from, to) + i);

/** @type {(path: Cell[]) => [Cell, Cell]} */
const endsOf = (path) => [path[0], path[path.length - 1]];

/** @type {(from: Cell, to: Cell) => Cell[]} */
function cellsBetween(from, to) {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  return span(0, length).map((i) => ({
    x: Math.round(from.x + (to.x - from.x) * i / length),
    y: Math.round(from.y + (to.y - from.y) * i / length),
  }));
}

/** @type {(shape: (path: Cell[]) => Cell[]) => Tool} */
const painting = (shape) => (rows, path) => withCells(rows, shape(path), !has(rows, path[0]));

/** @type {(filled: boolean) => Tool} */
const box = (filled) => painting((path) => {
  const [a, b] = endsOf(path);
  const cells = span(a.y, b.y).flatMap((y) => span(a.x, b.x).map((x) => ({x, y})));
  return cells.filter(({x, y}) => filled || x === a.x || x === b.x || y === a.y || y === b.y);
});

/**
 * What leaves at one edge comes back at the other, so no bit is lost.
 * @type {Tool}
 */
function shift(rows, path) {
  const [from, to] = endsOf(path);
  /** @type {(distance: number, length: number) => number} */
  const cutFor = (distance, length) => (length - distance % length) % length;
  const [x, y] = [cutFor(to.x - from.x, rows[0].length), cutFor(to.y - from.y, rows.length)];
  return [...rows.slice(y), ...rows.slice(0, y)].map((row) => row.slice(x) + row.slice(0, x));
}

export const TOOLS = {
  // It paints the cells on the way too, which a quick hand skips.
  pen: painting((path) => path.flatMap((cell, i) => cellsBetween(path[i - 1] || cell, cell))),
  line: painting((path) => cellsBetween(...endsOf(path))),
  rectangle: box(false),
  filledRectangle: box(true),
  shift,
};
