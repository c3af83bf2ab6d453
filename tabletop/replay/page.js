// Without scripts the page shows the last picture and the whole log. This adds the slider.
const part = (id) => document.getElementById(id);
const { pieces, frames } = JSON.parse(part("data").textContent);
const entries = [...part("log").children];
const last = frames.length - 1;
let now = 0;
let timer = null;

function spelt(number) {
  const piece = pieces[number];
  return typeof piece === "string" ? piece : piece.map(spelt).join("");
}

function show(moment) {
  now = Math.max(0, Math.min(last, moment));
  const [picture, seen, prompt] = frames[now];
  const seenBefore = now ? frames[now - 1][1] : 0;
  part("picture").innerHTML = spelt(picture);
  part("prompt").textContent = prompt;
  part("slider").value = now;
  part("count").textContent = `${now + 1} of ${last + 1}`;
  entries.forEach((entry, index) => {
    entry.hidden = index >= seen;
    entry.className = index >= seenBefore ? "new" : "";
  });
  part("log").scrollTop = part("log").scrollHeight;
  if (now === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  part("play").textContent = "Play";
}

function play() {
  if (now === last) show(0);
  timer = setInterval(() => show(now + 1), 800);
  part("play").textContent = "Pause";
}

function jump(moment) {
  pause();
  show(moment);
}

part("back").onclick = () => jump(now - 1);
part("next").onclick = () => jump(now + 1);
part("play").onclick = () => (timer ? pause() : play());
part("slider").max = last;
part("slider").oninput = (event) => jump(Number(event.target.value));
document.onkeydown = (event) => {
  const moment = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
  if (moment === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  jump(moment);
};
part("controls").hidden = false;
show(0);
