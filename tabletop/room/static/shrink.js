// Shrink the projector's text until it fits. room.css scales each [data-fit] box by its --fit.

{
  const SMALLEST = 0.2, HALVINGS = 6;

  const shrink = (box) => {
    const fits = () => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
    box.style.removeProperty("--fit");
    if (fits()) return;
    let small = SMALLEST, large = 1;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (small + large) / 2;
      box.style.setProperty("--fit", middle);
      if (fits()) small = middle;
      else large = middle;
    }
    box.style.setProperty("--fit", small);
  };

  // This hears each frame before it is painted, and a resize too, as fit.js then sets a style.
  const watcher = new MutationObserver(() => {
    document.querySelectorAll("[data-fit]").forEach(shrink);
    watcher.takeRecords(); // its own changes
  });
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
}
