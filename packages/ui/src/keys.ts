/** 1 for the arrow key that points on in the element's text, and −1 for the one that points back. */
export function stepOf(key: string, element: Element): number | undefined {
  if (key !== "ArrowLeft" && key !== "ArrowRight") return undefined;
  return (key === "ArrowLeft") === (getComputedStyle(element).direction === "rtl") ? 1 : -1;
}
