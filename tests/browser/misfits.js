// Text on show that is cut off, spills out of its box, or is broken inside a word.
() => {
  const SCROLLS = "#players, .norm-sheet .scroll"; // sideways, in any language
  const faults = [];
  const scope = document.querySelector("dialog[open], :popover-open") ?? document.body;
  const shown = (each) => each.checkVisibility({ visibilityProperty: true }) && !unseen(each);
  const unseen = (each) => each && (getComputedStyle(each).clipPath !== "none" || unseen(each.parentElement));
  const boxOf = (each) => (/^(inline|contents)$/.test(getComputedStyle(each).display) ? boxOf(each.parentElement) : each);

  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { data, parentElement: parent } = walker.currentNode;
    // A file's own headings and samples may be of any length, and end in an ellipsis.
    if (parent.closest("svg, select, textarea, code, .pickers") || !shown(parent)) continue;
    const box = (parent.closest("button, label") ?? boxOf(parent)).getBoundingClientRect();
    for (const { 0: word, index } of data.matchAll(/[\p{L}\d]+/gu)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      const [first, second] = range.getClientRects();
      if (second?.top > first?.top) faults.push(`broken: ${word}`);
      else if (first?.right > box.right + 1 || first?.left < box.left - 1) faults.push(`spills: ${word}`);
    }
  }

  for (const each of [scope, ...scope.querySelectorAll(":not(input, select, textarea, svg *, .pickers *)")]) {
    const hides = getComputedStyle(each).overflowX !== "visible" && !each.matches(SCROLLS);
    if (hides && shown(each) && each.scrollWidth > each.clientWidth + 2)
      faults.push(`cut off: ${each.innerText.slice(0, 60)}`);
  }

  for (const tabs of scope.querySelectorAll(".tabs")) {
    const tops = [...tabs.children].filter(shown).map((each) => each.offsetTop);
    if (new Set(tops).size > 1) faults.push(`on two lines: ${tabs.innerText}`);
  }

  // The two lists that are left out hold the names of events.
  const pen = document.createElement("canvas").getContext("2d");
  for (const each of scope.querySelectorAll("input:placeholder-shown, select:not(#outcome > *, #game-event)")) {
    const isList = each.matches("select");
    const text = isList ? (each.selectedOptions[0]?.text ?? "") : each.placeholder;
    const { paddingLeft, paddingRight } = getComputedStyle(each);
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(each, isList ? null : "::placeholder");
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = isList ? 20 : 0;
    const room = each.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight) - arrow;
    if (shown(each) && pen.measureText(text).width > room) faults.push(`cut off in its field: ${text}`);
  }

  for (const chart of scope.querySelectorAll("svg.chart")) {
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")].map((each) => [each.textContent, each.getBoundingClientRect()]);
    for (const [place, [text, one]] of labels.entries()) {
      const meets = ([, other]) => Math.abs(one.top - other.top) < 6 && one.left < other.right && other.left < one.right;
      if (one.left < frame.left - 1 || one.right > frame.right + 1 || labels.slice(0, place).some(meets))
        faults.push(`no room in its chart: ${text}`);
    }
  }
  return faults;
};
