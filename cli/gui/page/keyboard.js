// Plays the game from the keyboard.

import {ARROW_KEYS, destinationOf, nearestAhead, originOf, sameCell} from './cells.js';
import {button, setText} from './dom.js';

/** @typedef {import('./api.js').Cell} Cell */

/** @type {Record<string, string | undefined>} */
const BUTTON_KEYS = {
  'u': 'undo',
  'y': 'redo',
  'r': 'reset',
  'w': 'watch',
  'h': 'hint',
  'n': 'step',
  'p': 'playback',
  '+': 'zoom-in',
  '=': 'zoom-in',
  '-': 'zoom-out',
  '0': 'zoom-fit',
};

export class Keyboard {
  /** @param {import('./game.js').Game} game */
  constructor(game) {
    this.game = game;
    /** @type {Cell | null} */
    this.chosen = null;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key means something here.
   */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return false;
    const heading = ARROW_KEYS[event.key];
    // The player's slider and its list of speeds use the arrow keys themselves.
    if (heading && event.target instanceof Element && event.target.matches('input, select')) {
      return false;
    }
    const buttonId = BUTTON_KEYS[event.key.toLowerCase()];
    const {hinted} = this.game.view;
    if (buttonId) {
      button(buttonId).click();
    } else if (heading && event.shiftKey) {
      this.slideChosen(heading.direction);
    } else if (heading) {
      this.choose((bits, from) => nearestAhead(bits, from, heading));
    } else if (event.key === '.' || event.key === ',') {
      this.chooseInOrder(event.key === '.' ? 1 : -1);
    } else if (event.key === 'Enter' && hinted && !(event.target instanceof HTMLButtonElement)) {
      this.slide(hinted);
    } else {
      return false;
    }
    return true;
  }

  /**
   * @private
   * @param {(bits: Cell[], from: Cell) => Cell} pick Given the bits that can move.
   */
  choose(pick) {
    const {legal} = this.game.state;
    const bits = legal.map(originOf)
        .filter((cell, i, all) => i === 0 || !sameCell(cell, all[i - 1]));
    if (bits.length === 0) return;
    const {chosen} = this;
    const cell = chosen && this.game.view.rink.contains(chosen) ? pick(bits, chosen) : bits[0];
    this.pointAt(cell);
    const ways = legal.filter((slide) => sameCell(originOf(slide), cell)).map((slide) => slide[2]);
    setText('announcement', `${cell.x} ${cell.y} can slide ${ways.join(', ') || 'nowhere'}`);
  }

  /**
   * @private
   * @param {1 | -1} offset In reading order.
   */
  chooseInOrder(offset) {
    this.choose((bits, from) => {
      const index = bits.findIndex((cell) => sameCell(cell, from));
      return bits[(index + offset + bits.length) % bits.length];
    });
  }

  /**
   * @private
   * @param {import('./api.js').Direction} direction
   */
  slideChosen(direction) {
    const {chosen} = this;
    const slide = chosen && this.game.state.legal.find(
        (legal) => legal[2] === direction && sameCell(originOf(legal), chosen));
    if (slide) this.slide(slide);
  }

  /**
   * @private
   * @param {import('./api.js').Slide} slide
   */
  slide(slide) {
    this.game.move(slide);
    this.pointAt(destinationOf(slide));
    setText('announcement', `Slid to ${slide[3]} ${slide[4]}`);
  }

  /**
   * @private
   * @param {Cell} cell
   */
  pointAt(cell) {
    this.chosen = cell;
    this.game.view.rink.pointAt(cell);
  }
}
