// The editor screen. Its draft stays in the page until it is played or saved.

import * as api from './api.js';
import {Canvas} from './canvas.js';
import {bitsOf, resized, withCell} from './cells.js';
import {button, find, plural, setText, showProblem} from './dom.js';

/** @typedef {import('./api.js').Rows} Rows */
/** @typedef {'start' | 'end'} Side */

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = `data:image/x-portable-bitmap,${encodeURIComponent(text)}`;
  Object.assign(document.createElement('a'), {href, download: name}).click();
}

export class Editor {
  /**
   * @param {import('./game.js').Game} game
   * @param {(start: Rows, end: Rows) => void} onPlay
   */
  constructor(game, onPlay) {
    this.largest = game.state.largest;
    // The draft may be larger than the size shown, so that shrinking by mistake loses nothing.
    this.draft = {start: game.state.start, end: game.state.end};
    this.width = this.draft.start[0].length;
    this.height = this.draft.start.length;
    this.canvases = {start: this.addCanvas('start'), end: this.addCanvas('end')};
    this.widthInput = find('width', HTMLInputElement);
    this.heightInput = find('height', HTMLInputElement);

    this.widthInput.onchange = this.heightInput.onchange = () => this.resize();
    button('clear').onclick = () => this.replace([], []);
    button('swap').onclick = () => this.replace(this.draft.end, this.draft.start);
    button('copy-start').onclick = () => this.replace(this.draft.start, this.draft.start);
    button('copy-position').onclick = () => {
      const {start, position} = game.state;
      [this.width, this.height] = [start[0].length, start.length];
      this.replace(start, position);
    };
    button('save-start').onclick = () => this.save('start');
    button('save-end').onclick = () => this.save('end');
    button('try').onclick = () => onPlay(this.board('start'), this.board('end'));
    this.draw();
  }

  /**
   * @private
   * @param {Side} side
   */
  addCanvas(side) {
    return new Canvas(find(`${side}-canvas`, SVGSVGElement), side, (cells, on) => {
      const rows = this.draft[side];
      const width = Math.max(this.width, ...rows.map((row) => row.length));
      const padded = resized(rows, width, Math.max(this.height, rows.length));
      this.draft[side] = cells.reduce((board, cell) => withCell(board, cell, on), padded);
      this.draw();
    });
  }

  /**
   * @private
   * @param {Side} side
   */
  board(side) {
    return resized(this.draft[side], this.width, this.height);
  }

  /**
   * @private
   * @param {Rows} start
   * @param {Rows} end
   */
  replace(start, end) {
    this.draft = {start, end};
    this.draw();
  }

  /** @private */
  resize() {
    const sides = [this.widthInput.valueAsNumber, this.heightInput.valueAsNumber];
    const {side, cells} = this.largest;
    const sidesFit = sides.every((n) => Number.isInteger(n) && n >= 1 && n <= side);
    if (sidesFit && sides[0] * sides[1] <= cells) {
      [this.width, this.height] = sides;
      showProblem();
    } else {
      showProblem(`A board has sides from 1 to ${side}, and at most ${plural(cells, 'cell')}.`);
    }
    this.draw();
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
    const [start, end] = [this.board('start'), this.board('end')];
    this.widthInput.valueAsNumber = this.width;
    this.heightInput.valueAsNumber = this.height;
    find('canvases', HTMLElement).classList.toggle('beside', this.width < 1.5 * this.height);
    this.canvases.start.draw(start, end);
    this.canvases.end.draw(end, start);

    const [bits, ends] = [bitsOf(start).length, bitsOf(end).length];
    setText('start-bits', plural(bits, 'bit'));
    setText('end-bits', plural(ends, 'bit'));
    setText('balance', bits === ends ?
      'The boards have equally many bits.' :
      `The ${bits < ends ? 'start' : 'end'} is ${plural(Math.abs(bits - ends), 'bit')} short.`);
  }
}
