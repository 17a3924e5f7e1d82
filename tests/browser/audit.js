// What a person needs of a table at any size. Each function returns a list of faults.
window.audit = (() => {
  const CONTROLS = ":is([data-move], [data-draft]):not(dialog *, #hints *)";
  const LEAST_PX = 20;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const frame = () => new Promise(requestAnimationFrame);
  const SHARES = [0.5, 0.3, 0.7, 0.15, 0.85];

  function canHit(element, fits = (found) => element.contains(found)) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const at = (x, y) => document.elementFromPoint(left + x * width, top + y * height);
    return width > 0 && SHARES.some((x) => SHARES.some((y) => at(x, y) && fits(at(x, y))));
  }

  function isWhole(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1 && canHit(element);
  }

  function essentials(asked = true) {
    const needed = [...(asked ? ["#prompt p"] : []), "#status", ".seat.own"];
    const faults = needed.filter((selector) => !isWhole(all(selector)[0])).map((each) => `${each} is not in sight`);
    if (document.body.scrollHeight > innerHeight + 1) faults.push("the page is too tall");
    if (document.body.scrollWidth > innerWidth + 1) faults.push("the page is too wide");
    return faults;
  }

  /** With only what a person has: tabs, folds, scrolling and the board's button for more. */
  async function reach(control) {
    const onControl = (found) => found.closest(CONTROLS) === control;
    const onBoard = control.closest("#board");
    const panel = control.closest("[data-panel]");
    const tab = all(`[data-tab="${onBoard ? "map" : panel?.dataset.panel}"]`)[0];
    if (tab?.checkVisibility() && (!control.checkVisibility() || (onBoard && all("#chat.shown").length))) tab.click();
    if (canHit(control, onControl)) return true;
    if (panel?.matches("details:not([open])")) panel.firstElementChild.click();
    if (!onBoard) control.scrollIntoView({ block: "nearest", inline: "nearest" });
    else all("#sheet > [open] > summary")[0]?.click();
    for (let tries = onBoard ? all(`#board ${CONTROLS}`).length + 1 : 0; tries > 0; tries--) {
      await frame();
      await frame();
      if (canHit(control, onControl) || all("#more")[0].hidden) break;
      all("#more")[0].click();
    }
    return canHit(control, onControl);
  }

  async function controls() {
    const faults = [];
    const effect = ({ dataset }) => [dataset.move, dataset.then, dataset.draft].join();
    const reached = new Set();
    const found = all(CONTROLS).sort((a, b) => !!a.closest("#board") - !!b.closest("#board"));
    for (const control of found) {
      if (reached.has(effect(control)) || !(await reach(control))) continue;
      const { width, height } = control.getBoundingClientRect();
      // On the board, a tap that narrowly misses goes to the nearest control.
      const least = control.closest("#board") ? LEAST_PX / 2 : LEAST_PX;
      if (Math.min(width, height) >= least) reached.add(effect(control));
    }
    for (const control of found) if (!reached.has(effect(control))) faults.push(`cannot hit ${control.ariaLabel}`);
    return faults.slice(0, 2);
  }

  /** Show a picture, as a table would. */
  async function show(picture) {
    const render = await import("/static/render.js");
    render.show(picture);
    await frame();
    render.attend(picture.attend);
    await frame();
  }

  return { essentials, controls, show };
})();
