// The editor screen. Its drawing stays in the browser until it is played or saved.

import * as api from './api.js';
import {Canvas} from './canvas.js';
import {countBits, resized} from './cells.js';
import {button, find, plural, setText, showProblem} from './dom.js';
import {DrawingHistory} from './history.js';
import {Judge} from './judge.js';
import {PictureBar} from './picture.js';
import {TOOLS} from './tools.js';

/** @typedef {import('./api.js').Rows} Rows */
/** @typedef {import('./history.js').Drawing} Drawing */
/** @typedef {'start' | 'end'} Side */

const TOOL_NAMES = /** @type {const} */ (['pen', 'line', 'rectangle', 'shift']);

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = `data:image/x-portable-bitmap,${encodeURIComponent(text)}`;
  Object.assign(document.createElement('a'), {href, download: name}).click();
}

/** @type {(rows: Rows) => {width: number, height: number}} */
const sizeOf = (rows) => ({width: rows[0].length, height: rows.length});

/** @type {(drawing: Drawing, side: Side) => Rows} */
const shownOf = (drawing, side) => resized(drawing[side], drawing.width, drawing.height);

/**
 * Replaces the top left of `whole`, and keeps the cells that are out of sight.
 * @type {(whole: Rows, shown: Rows) => Rows}
 */
const withShown = (whole, shown) => [
  ...shown.map((row, y) => row + (whole[y] || '').slice(row.length)),
  ...whole.slice(shown.length),
];

export class Editor {
  /**
   * @param {import('./game.js').Game} game
   * @param {(start: Rows, end: Rows) => void} onPlay
   */
  constructor(game, onPlay) {
    this.largest = game.state.largest;
    this.history = new DrawingHistory(() => {
      const {start, end} = game.state;
      return {start, end, ...sizeOf(start)};
    });
    this.drawing = this.history.current;  // Runs ahead of the history during a gesture.
    /** @type {typeof TOOL_NAMES[number]} */
    this.tool = 'pen';
    this.shown = false;
    this.canvases = {start: this.addCanvas('start'), end: this.addCanvas('end')};
    this.judge = new Judge((cells) => Object.values(this.canvases).forEach((c) => c.mark(cells)));
    this.pictureBar = new PictureBar(this.largest, (side, board, settled) => {
      this.drawing = {...this.drawing, [side]: board, ...sizeOf(board)};
      if (settled) this.history.add(this.drawing);
      this.draw();
    });
    this.widthInput = find('width', HTMLInputElement);
    this.heightInput = find('height', HTMLInputElement);

    this.widthInput.onchange = this.heightInput.onchange = () => this.resize();
    for (const name of TOOL_NAMES) button(`tool-${name}`).onclick = () => this.choose(name);
    button('edit-undo').onclick = () => this.travel(-1);
    button('edit-redo').onclick = () => this.travel(1);
    button('scatter').onclick = () => this.scatter();
    button('clear').onclick = () => this.change({start: [], end: []});
    button('swap').onclick = () => this.change({start: this.drawing.end, end: this.drawing.start});
    button('copy-start').onclick = () => this.change({end: this.drawing.start});
    button('copy-position').onclick = () =>
      this.open({start: game.state.start, end: game.state.position});
    button('save-start').onclick = () => this.save('start');
    button('save-end').onclick = () => this.save('end');
    button('try').onclick = () => onPlay(this.board('start'), this.board('end'));
  }

  /** @param {boolean} shown The solver looks at the drawing only while it is. */
  setShown(shown) {
    this.shown = shown;
    this.judge.rest();
    this.draw();
  }

  /** @param {{start?: Rows, end?: Rows}} boards At least one. The drawing takes their size. */
  open(boards) {
    this.change({...boards, ...sizeOf(Object.values(boards)[0])});
  }

  /**
   * @private
   * @param {Side} side
   */
  addCanvas(side) {
    return new Canvas(find(`${side}-canvas`, SVGSVGElement), side, {
      preview: (path) => {
        const filled = this.tool === 'rectangle' && find('fill', HTMLInputElement).checked;
        const before = this.history.current;
        const shown = TOOLS[filled ? 'filledRectangle' : this.tool](shownOf(before, side), path);
        this.drawing = {...before, [side]: withShown(before[side], shown)};
        this.draw();
      },
      finish: () => this.change({}),
      isOneTouch: () => this.tool === 'pen',
    });
  }

  /**
   * @private
   * @param {Side} side
   */
  board(side) {
    return shownOf(this.drawing, side);
  }

  /**
   * @private
   * @param {typeof TOOL_NAMES[number]} tool
   */
  choose(tool) {
    this.tool = tool;
    for (const name of TOOL_NAMES) {
      button(`tool-${name}`).setAttribute('aria-pressed', String(name === tool));
    }
    find('fill-label', HTMLElement).hidden = tool !== 'rectangle';
  }

  /**
   * One step of the history.
   * @private
   * @param {Partial<Drawing>} changes
   */
  change(changes) {
    this.pictureBar.close();
    this.drawing = {...this.drawing, ...changes};
    this.history.add(this.drawing);
    this.draw();
  }

  /**
   * @private
   * @param {1 | -1} offset
   */
  travel(offset) {
    this.pictureBar.close();
    Object.values(this.canvases).forEach((canvas) => canvas.finish());
    this.history.go(offset);
    this.drawing = this.history.current;
    this.draw();
  }

  /** @private */
  async scatter() {
    const {drawing} = this;
    showProblem();
    try {
      const {start} = await api.scatter(this.board('end'));
      if (drawing === this.drawing) this.change({start});
    } catch (error) {
      showProblem(error);
    }
  }

  /** @private */
  resize() {
    const [width, height] = [this.widthInput.valueAsNumber, this.heightInput.valueAsNumber];
    const {side, cells} = this.largest;
    const sidesFit = [width, height].every((n) => Number.isInteger(n) && n >= 1 && n <= side);
    if (sidesFit && width * height <= cells) {
      this.change({width, height});
      showProblem();
    } else {
      showProblem(`A board has sides from 1 to ${side}, and at most ${plural(cells, 'cell')}.`);
      this.draw();
    }
  }

  /**
   * @private
   * @param {Side} side
   */
  save(side) {
    api.pbm(this.board(side)).then(({pbm}) => download(`${side}.pbm`, pbm), showProblem);
  }

  /** @private */
  draw() {
    if (!this.shown) return;
    const {width, height} = this.drawing;
    const [start, end] = [this.board('start'), this.board('end')];
    this.widthInput.valueAsNumber = width;
    this.heightInput.valueAsNumber = height;
    find('canvases', HTMLElement).classList.toggle('beside', width < 1.5 * height);
    for (const {scene} of Object.values(this.canvases)) scene.draw(start, end);
    setText('start-bits', plural(countBits(start), 'bit'));
    setText('end-bits', plural(countBits(end), 'bit'));
    button('edit-undo').disabled = !this.history.canGo(-1);
    button('edit-redo').disabled = !this.history.canGo(1);
    this.judge.consider(start, end);
  }
}
