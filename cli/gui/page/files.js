// Files that are opened, dropped or pasted. The server reads them, just as `ice` would.

import * as api from './api.js';
import {button, find, showProblem} from './dom.js';

/** @typedef {import('./api.js').Rows} Rows */
/** @typedef {import('./api.js').Upload} Upload */
/** @typedef {'start' | 'end'} Side */
/** @typedef {{upload: Upload, side: Side, width: number, height: number, block: number}} Picture */
/** @typedef {{boards: {start?: Rows, end?: Rows}, moves?: Upload, picture?: Picture}} Opened */

const LARGEST_FILE_MIB = 16;

// In pixels: several for each cell of the largest board.
const LONGEST_CONVERTED_SIDE = 2048;

/**
 * The server reads few kinds of image, so the browser turns the others into PNG.
 * @param {File} file
 * @returns {Promise<File>} The same file, if it needs no converting or the browser cannot read it.
 */
async function inReadableFormat(file) {
  if (!/^image\/(avif|bmp|gif|jpeg|svg\+xml|webp)$/.test(file.type)) return file;
  const image = Object.assign(new Image(), {src: URL.createObjectURL(file)});
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_CONVERTED_SIDE / Math.max(image.width, image.height));
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const canvas = Object.assign(document.createElement('canvas'), {width, height});
    canvas.getContext('2d')?.drawImage(image, 0, 0, width, height);
    /** @type {Blob | null} */
    const png = await new Promise((resolve) => canvas.toBlob(resolve));
    return png ? new File([png], file.name, {type: png.type}) : file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * @param {File} file
 * @returns {Promise<Upload>}
 */
function uploadOf(file) {
  if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
    throw new Error(`${file.name} is over ${LARGEST_FILE_MIB} MiB, which is too large to open.`);
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({name: file.name, base64: String(reader.result).split(',')[1] || ''});
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** @type {(name: string) => number} Positive for a name that sounds like an end. */
const endness = (name) =>
  Number(/(?<![a-z])(end|goal|target)/i.test(name)) - Number(/start|begin/i.test(name));

/**
 * @param {File[]} files
 * @param {Side} [side] Where a single board goes; otherwise its name tells.
 * @returns {Promise<Opened>}
 */
async function readFiles(files, side) {
  const read = await Promise.all(files.map(async (original) => {
    const file = await inReadableFormat(original);
    const upload = await uploadOf(file);
    return {upload, isPng: file.type === 'image/png', contents: await api.read(upload)};
  }));
  if (read.length === 1) {
    const [{upload, isPng, contents}] = read;
    if (contents.kind === 'picture' || (contents.kind === 'board' && isPng && contents.block > 1)) {
      const likelySide = endness(upload.name) < 0 ? 'start' : 'end';
      return {boards: {}, picture: {...contents, upload, side: side || likelySide}};
    }
  }
  const lists = read.filter(({contents}) => contents.kind === 'moves');
  const boards = read.flatMap(({upload: {name}, contents}) => {
    if (contents.kind === 'picture') throw new Error(`${contents.problem}. Or open it alone.`);
    return contents.kind === 'board' ? [{name, board: contents.board}] : [];
  }).sort((a, b) => endness(a.name) - endness(b.name));
  if (boards.length > 2 || lists.length > 1) {
    throw new Error('Open at most two boards and one list of moves at a time.');
  }
  const moves = lists[0]?.upload;
  const [first, second] = boards;
  if (!first) return {boards: {}, moves};
  if (!second) {
    return {boards: {[side || (endness(first.name) > 0 ? 'end' : 'start')]: first.board}, moves};
  }
  const sizes = boards.map(({board}) => `${board[0].length}x${board.length}`);
  if (sizes[0] !== sizes[1]) {
    throw new Error('The boards differ in size: ' +
      `${first.name} is ${sizes[0]} and ${second.name} is ${sizes[1]}.`);
  }
  return {boards: {start: first.board, end: second.board}, moves};
}

/**
 * Text art may hold both boards, as `ice show START END` prints them.
 * @param {DataTransfer | null} transfer
 */
function filesOf(transfer) {
  if (!transfer) return [];
  if (transfer.files.length > 0) return Array.from(transfer.files);
  const text = transfer.getData('text/plain');
  const pieces = /^[#.\s]*$/.test(text) ? text.split(/\n\s*\n/) : [text];
  return pieces.filter((piece) => piece.trim()).map((piece) => new File([piece], 'The text'));
}

/**
 * @param {EventTarget | null} target
 * @returns {Side | undefined} The editor's board that it belongs to.
 */
function sideOf(target) {
  const section = target instanceof Element ? target.closest('[data-side]') : null;
  return /** @type {Side | undefined} */ (section?.getAttribute('data-side'));
}

/** @param {(opened: Opened) => Promise<void>} onOpen */
export function acceptFiles(onOpen) {
  /** @type {(files: File[], side?: Side) => void} */
  const open = (files, side) => {
    if (files.length > 0) readFiles(files, side).then(onOpen).catch(showProblem);
  };

  const chooser = find('files', HTMLInputElement);
  /** @type {(side?: Side) => void} */
  const chooseFor = (side) => {
    chooser.onchange = () => {
      open(Array.from(chooser.files || []), side);
      chooser.value = '';  // The same file may be chosen again.
    };
  };
  chooseFor();
  for (const side of /** @type {const} */ ([undefined, 'start', 'end'])) {
    button(side ? `open-${side}` : 'open').onclick = () => {
      chooseFor(side);
      chooser.click();
    };
  }

  const {classList} = document.body;
  document.ondragover = (event) => {
    event.preventDefault();
    classList.add('dropping');
  };
  document.ondragleave = () => classList.remove('dropping');
  document.ondrop = (event) => {
    event.preventDefault();
    classList.remove('dropping');
    open(filesOf(event.dataTransfer), sideOf(event.target));
  };
  document.addEventListener('paste', (event) => {
    if (document.activeElement?.matches('input[type="number"]')) return;
    open(filesOf(event.clipboardData), sideOf(document.activeElement));
  });
}
