// On a phone, getting the opponents, their moves and one's own cards all into sight.

const GAP = 6;
const LEAST_NEWS = 44;

export function fitOnScreen(root) {
  const [play, prompt] = [root.querySelector(".play"), root.querySelector(".prompt")];
  if (!play) return scrollTo(0, 0);
  if (getComputedStyle(prompt).position !== "sticky") return;
  for (const step of ["tight", "tighter"]) {
    if (play.offsetHeight + GAP > innerHeight) play.classList.add(step);
  }
  const [news, excess] = [play.querySelector(".news"), play.offsetHeight + GAP - innerHeight];
  if (news && excess > 0) {
    news.style.maxHeight = `${Math.max(LEAST_NEWS, news.offsetHeight - excess)}px`;
    news.tabIndex = 0; // it now scrolls
  }
  scrollBy(0, play.getBoundingClientRect().bottom + GAP - innerHeight);
}
