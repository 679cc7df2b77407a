// On a phone, getting the opponents, their moves and one's own cards all into sight.

const GAP = 6;

export function fitOnScreen(root) {
  const [play, prompt] = [root.querySelector(".play"), root.querySelector(".prompt")];
  if (!play) return scrollTo(0, 0);
  if (getComputedStyle(prompt).position !== "sticky") return;
  for (const step of ["tight", "tighter"]) {
    if (play.offsetHeight + GAP > innerHeight) play.classList.add(step);
  }
  scrollBy(0, play.getBoundingClientRect().bottom + GAP - innerHeight);
}
