/** Matches rules against what a person types, which may be a whole question. */

const STOP_WORDS = new Set(
  `a about am an and are at be by can could did do does for from get happen happens has have how i
  if in is it its may me much must my of on or our should that the there this to we what when where
  which who why will with work works you your`.split(/\s+/),
);
const EVERYWHERE = new Set(["gam", "rul"]); // stems that help to rank, but need not be there

/** @param {string} text as lower-case words with no accents, each after a space */
const folded = (text) =>
  ` ${text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()}`;

/** @param {string} word */
const stem = (word) => word.replace(/^(\p{L}{3,}?)(ies|ing|ed|es|e|s|y)$/u, "$1");

/** @param {Element} element its words, parted wherever its tags are */
function wordsIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode.nodeValue);
  return folded(texts.join(" "));
}

/** @param {string} text */
function termsOf(text) {
  const words = text
    .split(/\s+/)
    .map((word) => folded(word).trim())
    .filter(Boolean);
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return (telling.length ? telling : words).map(stem);
}

export class Query {
  /** @param {string} text */
  constructor(text) {
    this.terms = termsOf(text);
    const rare = this.terms.filter((term) => !EVERYWHERE.has(term));
    this.needed = rare.length ? rare : this.terms;
  }

  /**
   * Whether every term begins a word of the row or of its heading.
   * @param {Element} heading
   * @param {Element} row
   */
  matches(heading, row) {
    const words = wordsIn(heading) + wordsIn(row);
    return this.needed.every((term) => words.includes(` ${term}`));
  }

  /**
   * The share of a heading's words that were asked for, from 0 to 1.
   * @param {Element} heading
   */
  fit(heading) {
    const words = termsOf(heading.textContent ?? "");
    const asked = words.filter((word) => this.terms.some((term) => word.startsWith(term)));
    return asked.length / (words.length || 1);
  }
}
