// The editor's drawings, for undo and redo. They are kept in the browser, so they outlive the page.

/** @typedef {import('./api.js').Rows} Rows */

/**
 * The boards may be larger than the size shown, so that shrinking by mistake loses nothing.
 * @typedef {{start: Rows, end: Rows, width: number, height: number}} Drawing
 */

const STORAGE_KEY = 'ice-drawings-1';
const MOST_DRAWINGS = 500;

// Well inside any browser's quota, and quick to write after each stroke.
const MOST_STORED_CELLS = 1 << 20;

/** @type {(a: Drawing, b: Drawing) => boolean} */
const sameDrawing = (a, b) => a.width === b.width && a.height === b.height &&
  String(a.start) === String(b.start) && String(a.end) === String(b.end);

/** @returns {{game: string, drawings: Drawing[], index: number} | null} */
function loadStored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) || 'null');
  } catch {
    return null;  // The user has switched storage off.
  }
}

export class DrawingHistory {
  /**
   * A stored drawing comes back. If it was made beside another game, it is one undo away.
   * @param {() => Drawing} gamePuzzle
   */
  constructor(gamePuzzle) {
    this.gamePuzzle = gamePuzzle;
    const stored = loadStored();
    this.drawings = stored ? stored.drawings : [gamePuzzle()];
    this.index = stored ? stored.index : 0;
    if (stored && stored.game !== JSON.stringify(gamePuzzle())) this.add(gamePuzzle());
  }

  get current() {
    return this.drawings[this.index];
  }

  /** @param {1 | -1} offset */
  canGo(offset) {
    return this.drawings[this.index + offset] !== undefined;
  }

  /** @param {1 | -1} offset */
  go(offset) {
    if (this.canGo(offset)) this.index += offset;
    this.store();
  }

  /** @param {Drawing} drawing */
  add(drawing) {
    if (sameDrawing(drawing, this.current)) return;
    this.drawings = [...this.drawings.slice(0, this.index + 1), drawing].slice(-MOST_DRAWINGS);
    this.index = this.drawings.length - 1;
    this.store();
  }

  /** Keeps the current drawing, and as many on each side of it as fit. */
  store() {
    const cells = this.drawings.map(({start, end}) => [...start, ...end].join('').length);
    const reach = Math.floor(MOST_STORED_CELLS / 2 / Math.max(1, ...cells));
    const first = Math.max(0, this.index - reach);
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({
        game: JSON.stringify(this.gamePuzzle()),
        drawings: this.drawings.slice(first, this.index + reach + 1),
        index: this.index - first,
      }));
    } catch {
      // Without storage the drawings last as long as the page.
    }
  }
}
