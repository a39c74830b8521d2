export const percent = (share: number): string => (100 * share).toFixed(1);
export const whole = (count: number): string => count.toLocaleString("en");
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${whole(count)} ${count === 1 ? one : many}`;
