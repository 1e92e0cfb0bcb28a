// Outlines as SVG path data. A length is in cells.

/** @typedef {(x: number, y: number) => string} Outline */

export const BIT_RADIUS = 0.34;

/** @type {(sign: 1 | -1) => string} */
const halfTurn = (sign) => `a${BIT_RADIUS} ${BIT_RADIUS} 0 0 0 ${2 * sign * BIT_RADIUS} 0`;

/** @type {Outline} */
export const circle = (x, y) => `M${x}.5 ${y}.5m${-BIT_RADIUS} 0${halfTurn(1)}${halfTurn(-1)}z`;

/** @type {Outline} */
export const square = (x, y) =>
  `M${x}.17 ${y}.05h.66q.12 0 .12 .12v.66q0 .12-.12 .12h-.66q-.12 0-.12-.12v-.66q0-.12 .12-.12z`;

// An arrow points east from a bit at the origin. It lies in the near quarter of the next cell,
// which is empty if the move is legal, so arrows never overlap.
export const ARROW = {
  astray: 'M.54-.22L.85 0L.54 .22z',
  placed: 'M.61-.22L.83 0L.61 .22L.53 .14L.67 0L.53-.14z',
  reach: 'M.3-.3L.5-.5L1 0L.5 .5L.3 .3z',
};
