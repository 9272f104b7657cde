/** Lets the keyboard scroll whatever is too wide for the page, and stops at nothing else. */

const MAY_SCROLL = "table, pre, .math.block, div:has(> img), div:has(> picture)";

export function offerScrolling(page: HTMLElement): void {
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const element of page.querySelectorAll(MAY_SCROLL)) sizes.observe(element);
}
