// Cells, boards and slides as the server sends them. No rule of the game lives here.

/** @typedef {import('./api.js').Cell} Cell */
/** @typedef {import('./api.js').Rows} Rows */
/** @typedef {import('./api.js').Slide} Slide */
/** @typedef {{direction: import('./api.js').Direction, dx: number, dy: number}} Heading */

/** @type {Record<string, Heading | undefined>} */
export const ARROW_KEYS = {
  ArrowUp: {direction: 'N', dx: 0, dy: -1},
  ArrowRight: {direction: 'E', dx: 1, dy: 0},
  ArrowDown: {direction: 'S', dx: 0, dy: 1},
  ArrowLeft: {direction: 'W', dx: -1, dy: 0},
};

/** @type {(slide: Slide) => Cell} */
export const originOf = (slide) => ({x: slide[0], y: slide[1]});

/** @type {(slide: Slide) => Cell} */
export const destinationOf = (slide) => ({x: slide[3], y: slide[4]});

/** @type {(slide: Slide) => string} */
export const formatMove = (slide) => slide.slice(0, 3).join(' ');

/** @type {(a: Cell, b: Cell) => boolean} */
export const sameCell = (a, b) => a.x === b.x && a.y === b.y;

/** @type {(rows: Rows, cell: Cell) => boolean} */
export const has = (rows, {x, y}) => y < rows.length && rows[y][x] === '#';

/**
 * 1 or 0, with no branch to mispredict on a noisy board: the code of '#' is odd, and of '.' even.
 * @type {(row: string, x: number) => number}
 */
export const bitAt = (row, x) => row.charCodeAt(x) & 1;

/**
 * @param {Rows} rows
 * @param {Cell[]} cells Those off the board are left out.
 * @param {boolean} on
 * @returns {Rows}
 */
export function withCells(rows, cells, on) {
  const marks = rows.map((row) => [...row]);
  for (const {x, y} of cells) {
    if (marks[y] && marks[y][x]) marks[y][x] = on ? '#' : '.';
  }
  return marks.map((row) => row.join(''));
}

/**
 * Crops or pads on the right and at the bottom.
 * @param {Rows} rows
 * @param {number} width
 * @param {number} height
 * @returns {Rows}
 */
export function resized(rows, width, height) {
  return Array.from({length: height}, (_, y) => (rows[y] || '').padEnd(width, '.').slice(0, width));
}

/**
 * @param {Rows} rows
 * @param {Rows} within Only the cells that are set here too are counted.
 */
export function countBits(rows, within = rows) {
  let count = 0;
  rows.forEach((row, y) => {
    const other = within[y];
    for (let x = 0; x < row.length; ++x) count += bitAt(row, x) & bitAt(other, x);
  });
  return count;
}

/**
 * The closest of `cells` that lies ahead, preferring those straight ahead.
 * @param {Cell[]} cells
 * @param {Cell} from
 * @param {Heading} heading
 */
export function nearestAhead(cells, from, {dx, dy}) {
  let best = from;
  let bestCost = Infinity;
  for (const cell of cells) {
    const ahead = (cell.x - from.x) * dx + (cell.y - from.y) * dy;
    const aside = Math.abs((cell.x - from.x) * dy + (cell.y - from.y) * dx);
    const cost = ahead + 2 * aside;
    if (ahead > 0 && cost < bestCost) [best, bestCost] = [cell, cost];
  }
  return best;
}
