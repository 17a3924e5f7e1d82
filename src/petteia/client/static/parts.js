/**
 * Parses a region's HTML, but for the parts that the page already shows.
 *
 * Parsing it all at each move takes time, and leaves a phone's memory full of discarded nodes.
 */

/** @typedef {Map<string, ChildNode[]>} Shown by a part's HTML, its nodes on the page */

const MARK = "part"; // the text of the comment that is put before each part, and after the last

export class Parts {
  /** @type {Map<Node, ChildNode[]>} each comment that stands in `wanted` for a part, and the part's nodes */
  standIns = new Map();
  /** @type {Set<Node>} all those nodes */
  kept = new Set();
  /** @type {Set<Node>} and the elements around them */
  aroundKept = new Set();
  /** @type {Map<Node, ChildNode>} each node of `wanted` that the patch has copied, and its copy on the page */
  matches = new Map();
  /** @type {Shown} */
  #nodes = new Map();

  /**
   * @param {Element} region
   * @param {string[]} html
   * @param {Shown} shown
   */
  constructor(region, html, shown = new Map()) {
    const known = html.map((part, place) => (html.indexOf(part) === place ? shown.get(part) : undefined));
    // A shallow twin parses the HTML in the right namespace, SVG or not.
    this.wanted = /** @type {Element} */ (region.cloneNode(false));
    this.wanted.innerHTML =
      html.map((part, place) => `<!--${MARK}-->${known[place] ? "" : part}`).join("") + `<!--${MARK}-->`;
    const marks = marksIn(this.wanted);
    html.forEach((part, place) => {
      const [mark, nodes] = [marks[place], known[place]];
      const own = nodes ?? between(mark, marks[place + 1]);
      if (own && !this.#nodes.has(part)) this.#nodes.set(part, own);
      if (nodes) this.#keep(mark, nodes);
    });
    for (const mark of marks) if (!this.standIns.has(mark)) mark.remove();
  }

  /**
   * @param {Comment} standIn
   * @param {ChildNode[]} nodes
   */
  #keep(standIn, nodes) {
    this.standIns.set(standIn, nodes);
    for (const node of nodes) this.kept.add(node);
    for (let outer = nodes[0]?.parentNode; outer; outer = outer.parentNode) this.aroundKept.add(outer);
  }

  /**
   * After the patch, fill the stand-ins that came onto the page inside new elements.
   * @returns {Shown}
   */
  finish() {
    for (const [standIn, nodes] of this.standIns) {
      if (standIn.isConnected) /** @type {Comment} */ (standIn).replaceWith(...nodes);
    }
    /** @type {Shown} */
    const shown = new Map();
    for (const [part, nodes] of this.#nodes) {
      const onPage = nodes.map((node) => this.matches.get(node) ?? node);
      if (onPage.every((node) => node.isConnected)) shown.set(part, onPage);
    }
    return shown;
  }
}

/** @param {Element} element */
function marksIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_COMMENT);
  const found = [];
  while (walker.nextNode())
    if (walker.currentNode.nodeValue === MARK) found.push(/** @type {Comment} */ (walker.currentNode));
  return found;
}

/**
 * The nodes between two marks. A part that only opens or closes an element has none of its own.
 * @param {Comment} start
 * @param {Comment} end
 */
function between(start, end) {
  if (start.parentNode !== end.parentNode) return undefined;
  const nodes = [];
  for (let node = start.nextSibling; node && node !== end; node = node.nextSibling) nodes.push(node);
  return nodes;
}
