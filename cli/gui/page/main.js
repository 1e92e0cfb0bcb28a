// Starts the page, and switches between the game and the editor.

import * as api from './api.js';
import {button, find, showProblem} from './dom.js';
import {Editor} from './editor.js';
import {acceptFiles} from './files.js';
import {Game} from './game.js';
import {Keyboard} from './keyboard.js';
import {ARROW} from './shapes.js';

// In the address, so that a reload comes back to the same screen.
const EDITOR_HASH = '#edit';

function drawLegend() {
  find('legend-astray', SVGPathElement).setAttribute('d', ARROW.astray);
  find('legend-placed', SVGPathElement).setAttribute('d', ARROW.placed);
}

/**
 * @param {KeyboardEvent} event
 * @returns {'undo' | 'redo' | null}
 */
function historyKey({key, altKey, ctrlKey, metaKey, shiftKey}) {
  if (altKey || !(ctrlKey || metaKey)) return null;
  if (key.toLowerCase() === 'z') return shiftKey ? 'redo' : 'undo';
  return key === 'y' ? 'redo' : null;
}

class Page {
  /** @param {import('./api.js').State} state */
  constructor(state) {
    this.game = new Game(state);
    this.keyboard = new Keyboard(this.game);
    this.editor = new Editor(this.game, (start, end) => this.play(start, end));

    button('show-game').onclick = () => this.showScreen('game');
    button('show-editor').onclick = () => this.showScreen('editor');
    button('quit').onclick = () => this.quit();
    window.onfocus = () => this.game.refresh();
    document.onkeydown = (event) => {
      if (this.press(event)) event.preventDefault();
    };
    acceptFiles((opened) => this.open(opened));
    this.showScreen(location.hash === EDITOR_HASH ? 'editor' : 'game');
  }

  /** @param {'game' | 'editor'} shown */
  showScreen(shown) {
    showProblem();
    if (shown === 'editor') this.game.pause();
    for (const screen of ['game', 'editor']) {
      find(screen, HTMLElement).hidden = screen !== shown;
      button(`show-${screen}`).setAttribute('aria-pressed', String(screen === shown));
    }
    history.replaceState(null, '', location.search + (shown === 'editor' ? EDITOR_HASH : ''));
    if (shown === 'game' && this.editor.shown) this.game.refresh();
    this.editor.setShown(shown === 'editor');
  }

  /**
   * @param {import('./api.js').Rows} start
   * @param {import('./api.js').Rows} end
   */
  async play(start, end) {
    this.showScreen('game');
    await this.game.act(() => api.load(start, end));
    this.editor.history.store();
  }

  /**
   * Boards go to the editor, and a pair of them to the game too if that is where they are wanted.
   * @param {import('./files.js').Opened} opened
   */
  async open({boards, moves, picture}) {
    if (picture) {
      this.showScreen('editor');
      await this.editor.pictureBar.open(picture);
      return;
    }
    const {start, end} = boards;
    if (start || end) this.editor.open(boards);
    if (start && end && (moves || !this.editor.shown)) {
      await this.play(start, end);
    } else if (start || end) {
      this.showScreen('editor');
    }
    if (!moves) return;
    this.showScreen('game');
    await this.game.watch(() => api.watch(moves));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key means something here.
   */
  press(event) {
    const action = historyKey(event);
    if (!action) return !this.editor.shown && this.keyboard.press(event);
    button(this.editor.shown ? `edit-${action}` : action).click();
    return true;
  }

  quit() {
    this.game.pause();
    this.editor.judge.rest();
    api.quit().then(() => showProblem('ice-gui has ended. You can close this page.'), showProblem);
  }
}

drawLegend();
api.state().then((state) => new Page(state), showProblem);
