// Frame stepping, slow motion and outlines for each clip. Without this the clips still play.

// Seeking to a frame's very first instant may show the one before it.
const INSIDE_FRAME_S = 0.002;
const LEAD_IN_S = 1;

for (const figure of document.querySelectorAll("[data-timeline]")) {
  const { times, touch, marks } = JSON.parse(figure.dataset.timeline);
  const [video, canvas, clock] = ["video", "svg", "output"].map((name) => figure.querySelector(name));
  const control = (name) => figure.querySelector(`[name="${name}"]`);
  const frameAt = (t) => Math.max(0, times.findLastIndex((time) => time <= t + INSIDE_FRAME_S / 2));

  const show = (frame) => {
    video.pause();
    video.currentTime = times[Math.min(Math.max(frame, 0), times.length - 1)] + INSIDE_FRAME_S;
  };

  const draw = () => {
    const frame = frameAt(video.currentTime);
    const t = times[frame];
    control("frame").value = frame;
    const shapes = marks.findLast((mark) => mark.t <= t + INSIDE_FRAME_S)?.shapes ?? [];
    canvas.replaceChildren(
      ...shapes.map(([kind, points]) => {
        const polygon = document.createElementNS(canvas.namespaceURI, "polygon");
        polygon.setAttribute("class", kind);
        polygon.setAttribute("points", points.join(" "));
        return polygon;
      }),
    );
    clock.value = `${t < touch ? "−" : "+"}${Math.round(Math.abs(t - touch) * 1000)} ms`;
  };

  const follow = () => {
    draw();
    if (!video.paused) requestAnimationFrame(follow);
  };

  const open = () => show(frameAt(touch - LEAD_IN_S));

  video.controls = false; // The browser's own would lie over the nearest player's cards.
  control("play").onclick = video.onclick = () => (video.paused ? video.play() : video.pause());
  control("frame").oninput = ({ target }) => show(target.valueAsNumber);
  control("back").onclick = () => show(frameAt(video.currentTime) - 1);
  control("forward").onclick = () => show(frameAt(video.currentTime) + 1);
  control("to touch").onclick = () => show(times.filter((time) => time < touch).length);
  control("slow").onchange = ({ target }) => (video.playbackRate = target.checked ? 0.2 : 1);
  video.onplay = follow;
  video.onseeked = draw;
  if (video.readyState) open();
  else video.onloadedmetadata = open;
  for (const hidden of figure.querySelectorAll("[hidden]")) hidden.hidden = false;
}
