// The parts of the model that this page's scripts of data have brought.

/** @import { Book, Modifier } from "./types.js" */

/** @type {Book} */
export const book = {
  items: Object.assign({}, ...effectsBooks.map((part) => part.items)),
  kinds: Object.assign({}, ...effectsBooks.map((part) => part.kinds)),
  attributes: Object.assign({}, ...effectsBooks.map((part) => part.attributes)),
};

/** @type {(id: string) => Modifier} */
export const modifierOf = (id) => /** @type {Modifier} */ (book.items[id]);
