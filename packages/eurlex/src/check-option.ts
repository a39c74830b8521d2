import { InputError } from "@nomen/core";

export function checkWholeNumber(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least)) return;
  throw new InputError("BAD_SETTING", `${name} must be a whole number from ${least}, not ${value}`);
}

export function checkRange(name: string, value: number | undefined, least: number, most: number): void {
  if (value === undefined || (value >= least && value <= most)) return;
  throw new InputError("BAD_SETTING", `${name} must be from ${least} to ${most}, not ${value}`);
}
