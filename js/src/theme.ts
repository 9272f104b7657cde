/** Follows the notebook's theme, which need not be the system's. */

function isDark(element: Element): boolean {
  const { dataset, classList } = document.body;
  if (dataset.jpThemeLight) return dataset.jpThemeLight === "false";
  const named = dataset.theme ?? document.documentElement.getAttribute("theme"); // marimo, Colab
  if (named) return named === "dark";
  return classList.contains("vscode-dark") || getComputedStyle(element).colorScheme === "dark";
}

export function followTheme(host: HTMLElement, frame: HTMLElement, signal: AbortSignal): void {
  const apply = () => frame.classList.toggle("dark", isDark(host));
  const changes = new MutationObserver(apply);
  for (const element of [document.documentElement, document.body]) {
    changes.observe(element, { attributes: true });
  }
  // An inherited colour scheme can be read only once the host is on the page and has a size.
  const attached = new ResizeObserver(apply);
  attached.observe(host);
  signal.addEventListener("abort", () => {
    changes.disconnect();
    attached.disconnect();
  });
  apply();
}
