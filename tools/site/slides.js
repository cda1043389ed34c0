/* global Reveal, RevealNotes */
"use strict";

/** Scale the slide's idea to the room that it has: up for a little code, down for a lot. */
function fit() {
  const room = Reveal.getCurrentSlide().querySelector(".idea");
  const idea = room.firstElementChild;
  const picture = idea.querySelector("img");
  const isTall = picture?.naturalWidth < 1.5 * picture?.naturalHeight;
  idea.classList.toggle("tall", isTall || idea.querySelector("iframe") !== null);
  const hasProse = idea.querySelector("p, li");
  const scale = Math.min(
    hasProse ? 1 : 1.4,
    room.clientHeight / idea.scrollHeight,
    room.clientWidth / idea.scrollWidth,
  );
  idea.style.scale = scale;
}

window.MathJax = {
  startup: { pageReady: () => window.MathJax.startup.defaultPageReady().then(start) },
  // Hidden slides cannot be measured, so MathJax must not try to match their type.
  chtml: { matchFontHeight: false },
};

async function start() {
  Reveal.on("slidechanged", fit);
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    display: "flex",
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    plugins: [RevealNotes],
  });
  await document.fonts.ready;
  fit();
}
